import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tuisig.population.weighted_draws import alias_table, draw_link


@given(st.lists(st.lists(st.floats(1e-9, 1e9), max_size=12), min_size=1, max_size=4))
def test_each_link_gets_exactly_its_share_of_its_stretch(stretches):
    weights, starts = np.concatenate(stretches), np.cumsum([0, *map(len, stretches)])
    aliases = alias_table(weights, starts)
    own = np.minimum(aliases["own"], 1)
    columns = own + np.bincount(aliases["other"], 1 - own, len(weights))
    expected = [weight / sum(stretch) * len(stretch) for stretch in stretches for weight in stretch]
    np.testing.assert_allclose(columns, expected, atol=1e-12)


def test_evenly_spread_chances_draw_links_in_proportion():
    aliases = alias_table(np.array([9.0, 1, 5, 2, 2]), np.array([0, 1, 5]))
    drawn = [draw_link.py_func(aliases.view(np.recarray), 1, 4, (i + 0.5) / 200) for i in range(200)]
    assert np.bincount(drawn).tolist() == [0, 20, 100, 40, 40]
