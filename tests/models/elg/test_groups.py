"""Groups and turnover in the ELG, against the slow model and exact results."""

import numpy as np
import pytest
from scipy import stats

from tests.helpers import assert_mean, assert_same_mean, block_of, elg, final, links_of
from tests.models.elg.slow import SlowElg, fitnesses
from tuisig.errors import InputError

ZEALOTS = {"agents": 2, "language": [0, 1, 2], "learns": False}


def test_two_groups_that_never_learn_understand_only_their_own():
    fixed = {"conviction": 1, "learns": False}
    groups = {"few": {"agents": 3, "language": [0, 1, 2], **fixed}, "many": {"language": "mi zo ku", **fixed}}
    block = block_of(elg(agents=10, objects=3, p_mutation=0.1, groups=groups))
    block.advance(500)
    measures = block.snapshot().measures
    assert measures["fitness"] == pytest.approx(3 * (3 * 2 + 7 * 6) / (10 * 9))
    assert (measures["spread_few"], measures["spread_many"], measures["languages"]) == (0.3, 0.7, 2)


@pytest.mark.parametrize("conviction", [0.8, 1, 5e-324])
def test_conviction_is_the_share_of_each_row_on_the_language(conviction):
    group = {"agents": 2, "place": "first", "language": [10, 3], "conviction": conviction}
    block = block_of(elg(agents=4, objects=2, signals=11, k_learn=3, groups={"founders": group}))
    snapshot, expected = block.snapshot(), np.full((2, 2, 11), (1 - conviction) / 10)
    expected[:, [0, 1], [10, 3]] = conviction
    assert snapshot.speaking[:2] == pytest.approx(expected)
    assert stats.kstest(snapshot.association[2:].ravel(), "uniform").pvalue > 1e-4
    assert snapshot.fitness == pytest.approx(fitnesses(snapshot.association, links_of(block), "symmetric"))


@pytest.mark.parametrize("update", ["lesson", "generation"])
def test_only_agents_who_learn_ever_change(update):
    groups = {"fixed": {"agents": 3, "place": "first", "learns": False}}
    keys = {"evolve": "k_learn", "evolve_rate": 1, "turnover": 0.3, "update": update, "groups": groups}
    block = block_of(elg(agents=6, network="ring", degree=2, **keys))
    before = block.snapshot()
    block.advance(2000)
    after = block.snapshot()
    assert [*(after.association == before.association).all(axis=(1, 2))] == [True] * 3 + [False] * 3
    assert (after.genes["k_learn"][:3] == 1).all() and after.measures["veterans"] == 3
    assert after.fitness == pytest.approx(fitnesses(after.association, links_of(block), "symmetric"))


def test_a_group_can_start_to_learn_during_a_run():
    changes = [{"at": 300, "set": {"zealots.learns": True}}]
    block = block_of(elg(agents=4, objects=3, groups={"zealots": ZEALOTS | {"place": "first"}}, changes=changes))
    before = block.snapshot().association[:2]
    block.advance(300)
    assert (block.snapshot().association[:2] == before).all()
    block.advance(300)
    assert (block.snapshot().association[:2] != before).any(axis=(1, 2)).all()


def test_under_blind_copying_a_language_wins_as_often_as_it_is_spoken():
    groups = {"few": {"agents": 3, "language": [0, 1], "conviction": 1}, "many": {"language": [1, 0], "conviction": 1}}
    runs = final(elg(agents=10, objects=2, selection="uniform", stop="absorbed", groups=groups), 3000)
    assert runs["converged"].all()
    assert_mean(runs["spread_few"], 0.3)


def test_turnover_goes_on_at_its_rate_while_lessons_are_idle():
    groups = {"zealots": ZEALOTS | {"conviction": 1}, "settled": {"language": [0, 1, 2], "conviction": 1}}
    runs = final(elg(agents=10, objects=3, k_learn=4, turnover=0.002, max_steps=2000, groups=groups), 2000)
    assert_mean(runs["veterans"], 2 + 8 * (1 - 0.002 / 8) ** 2000)


def test_slices_change_nothing_under_turnover():
    experiment = elg(agents=8, objects=3, turnover=0.01, groups={"zealots": ZEALOTS | {"conviction": 1}})
    whole, sliced = block_of(experiment, range(3)), block_of(experiment, range(2, 3))
    whole.advance(1500)
    for _ in range(1500):
        sliced.advance(1)
    np.testing.assert_equal(vars(whole.snapshot(run=2)), vars(sliced.snapshot()))


VARIANTS = {
    "zealots": {"groups": {"zealots": ZEALOTS | {"conviction": 0.8}}, "k_learn": 2},
    "turnover of genes on a ring": {
        "groups": {"zealots": ZEALOTS, "settled": {"agents": 3, "language": [1, 2, 0]}},
        "turnover": 0.2,
        "network": "ring",
        "degree": 2,
        "evolve": "k_learn",
        "evolve_rate": 0.8,
        "k_learn": 2,
    },
}


@pytest.mark.parametrize("keys", VARIANTS.values(), ids=VARIANTS)
def test_whole_runs_are_distributed_as_in_the_slow_model(keys):
    experiment = elg(agents=6, objects=3, max_steps=25, **keys)
    p, links = experiment.cases[0].parameters, links_of(block_of(experiment))
    slow = [SlowElg(p, links, seed) for seed in range(200)]
    for game in slow:
        for _ in range(p.max_steps):
            game.step()
    ours = final(experiment, 3000)
    assert_same_mean(ours["fitness"], [game.fitness().mean() for game in slow])
    assert_same_mean(ours["spread_zealots"], [game.spread((0, 1, 2)) for game in slow])
    assert_same_mean(ours["mean_k_learn"], [np.mean([genes["k_learn"] for genes in game.genes]) for game in slow])
    assert_same_mean(ours["ostensions"], [game.ostensions for game in slow])
    if p.turnover:
        assert_same_mean(ours["veterans"], [len(game.veterans) for game in slow])


@pytest.mark.parametrize(
    ("language", "message"), [([0, 1], "needs 3 words, one per object"), ([0, 1, 3], "signals are 0 to 2, or ku to zo")]
)
def test_a_language_that_does_not_fit_is_refused(language, message):
    with pytest.raises(InputError, match=message):
        elg(objects=3, groups={"founders": {"language": language}})


def test_the_founders_language_outlives_them_unless_turnover_is_fast():
    runs = final("outliving", 10)
    is_slow = runs["turnover"] <= 0.3
    assert (runs["veterans"] == 0).mean() > 0.9
    assert runs["spread_founders"][is_slow].min() > 0.4 and runs["spread_founders"][~is_slow].mean() < 0.05


def test_turnover_that_is_switched_on_by_an_edit_gives_the_run_of_the_saved_file():
    unbroken = block_of(elg(agents=8, changes=[{"at": 100, "set": {"turnover": 0.1}}]))
    edited = block_of(elg(agents=8))
    edited.advance(100)
    edited.revise(unbroken.case)
    edited.advance(100)
    unbroken.advance(200)
    assert edited.snapshot().measures == unbroken.snapshot().measures
