from collections import Counter

import numpy as np
import pytest
from matplotlib.collections import LineCollection, PathCollection

import tuisig
from tests.helpers import elg
from tuisig.analysis import maps


def drawn(axes, kind):
    return [collection for collection in axes.collections if isinstance(collection, kind)]


def test_each_map_has_its_run_s_links_and_languages():
    results = tuisig.run(elg(network="scale_free", agents=30, degree=4, objects=2, max_steps=100, runs=2))
    for run, axes in enumerate(results.figure("map").axes):
        (dots,), (lines,) = drawn(axes, PathCollection), drawn(axes, LineCollection)
        graph, languages = results.network(0, run), results.languages["language"][results.languages["run"] == run]
        name_at = dict(zip(map(tuple, dots.get_offsets().tolist()), graph, strict=True))
        links = {frozenset(name_at[tuple(end)] for end in line) for line in lines.get_segments()}
        assert links == set(map(frozenset, graph.edges))
        assert dots.get_sizes().argmax() == np.argmax([degree for _, degree in graph.degree])

        legend, speakers = axes.get_legend(), Counter(languages)
        assert len(speakers) > 1
        for text, patch in zip(legend.get_texts()[:6], legend.get_patches(), strict=False):
            language, share = text.get_text().split(": ")
            language = "? ?" if language == "none" else language
            assert np.array_equal((dots.get_facecolors() == patch.get_facecolor()).all(axis=1), languages == language)
            assert float(share.rstrip("%")) == pytest.approx(100 * speakers[language] / 30, abs=0.1)


def test_a_lattice_is_a_picture_and_islands_have_the_bridges_of_their_end():
    cases = [{"network": "lattice"}, {"network": "islands", "changes": [{"at": 5, "set": {"bridges": 3}}]}, {}]
    results = tuisig.run(elg(agents=16, objects=2, max_steps=10, cases=cases))
    drawing = maps.figures(results)["map"]()
    lattice, islands = drawing.figure.axes
    colours = map(tuple, lattice.images[0].get_array().reshape(16, 3).tolist())
    languages = results.languages["language"][:16]
    assert len(set(zip(colours, languages, strict=True))) == len(set(languages)) > 1
    assert len(drawn(islands, LineCollection)[0].get_segments()) == 3
    assert "2 of the 3 cases" in drawing.caption


@pytest.mark.parametrize("keys", [{}, {"network": "ring", "record_runs": 0}])
def test_there_is_no_map_without_a_network_or_a_recorded_run(keys):
    assert maps.figures(tuisig.run(elg(max_steps=1, **keys))) == {}


def test_all_groups_but_the_largest_are_marked():
    groups = {"elders": {"agents": 3, "place": "hubs"}}
    results = tuisig.run(elg(network="scale_free", agents=30, degree=4, max_steps=1, groups=groups))
    figure = results.figure("map")
    dots, marks = drawn(figure.axes[0], PathCollection)
    assert np.array_equal(marks.get_offsets(), dots.get_offsets()[results.languages["group"] == "elders"])
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["elders"]
