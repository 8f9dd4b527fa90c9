from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import tuisig
from tests.helpers import assert_mean, assert_same_mean, block_of, final, links_of
from tests.models.naming.slow import SlowNaming

ZEALOTS = {"zealots": {"language": [1], "learns": False, "share": 0.2}, "others": {"language": [0]}}
# d only hears, and e only speaks.
CALLS = {("a", "b"): 6, ("a", "c"): 1, ("b", "a"): 2, ("b", "c"): 1, ("c", "a"): 1, ("c", "d"): 3, ("e", "a"): 0.5}


def naming(**keys):
    return tuisig.load({"model": "naming", **keys})


@pytest.fixture
def calls(cwd):
    (cwd / "calls.csv").write_text("from,to,weight\n" + "".join(f"{a},{b},{w}\n" for (a, b), w in CALLS.items()))
    return {"network": "file", "edges": "calls.csv"}


def links_of_calls(weighted, directed):
    links = Counter()
    for ends, weight in CALLS.items():
        one, other = ("abcde".index(name) for name in ends)
        for link in [(one, other)] if directed else [(one, other), (other, one)]:
            links[link] = links[link] + weight if weighted else 1
    return links


def slow_twin(block, links=None, seed=0):
    start, p = block.snapshot(), block.parameters
    learns = [p.all_groups[group].learns for group in start.groups]
    inventories = [inventory.tolist() for inventory in start.inventories.values()]
    return SlowNaming(inventories, links or dict.fromkeys(links_of(block), 1), learns, p.turnover, seed)


@pytest.mark.parametrize(
    "keys",
    [
        {"agents": 2, "stop": "consensus"},
        {"agents": 12, "stop": "consensus"},
        {"agents": 9, "network": "lattice", "degree": 4, "stop": "consensus"},
        {"agents": 8, "network": "islands", "stop": "consensus"},
        {"agents": 20, "network": "scale_free", "degree": 2, "turnover": 0.3},
        {"agents": 10, "groups": ZEALOTS, "stop": "consensus"},
        {"agents": 10, "groups": ZEALOTS, "turnover": 0.2},
        # Inventories of several chunks, and some that must grow.
        {"agents": 9, "groups": {f"g{i}": {"agents": 1, "language": [*range(i * 50, i * 55 + 10)]} for i in range(8)}},
        {"agents": 5, "groups": {"mute": {"agents": 3, "learns": False}}},
        {"agents": 6, "groups": {"bilingual": {"agents": 2, "language": [7, 3], "learns": False}}},
    ],
)
def test_every_step_does_what_the_slow_game_does(keys):
    block = block_of(naming(max_steps=300, **keys))
    slow = slow_twin(block)
    while not block.finished:
        block.advance(1)
        snapshot = block.snapshot()
        talk, hers = snapshot.talk, slow.inventories[snapshot.talk.speaker]
        assert talk.hearer in slow.hearers[talk.speaker] and talk.was_invented == (not hers)
        assert talk.word in hers if hers else talk.word == next(slow.new_words)
        assert talk.was_known == slow.talk(talk.speaker, talk.hearer, talk.word)
        if talk.replaced >= 0:
            assert slow.turnover and slow.learns[talk.replaced]
            slow.replace(talk.replaced)
        assert [inventory.tolist() for inventory in snapshot.inventories.values()] == slow.inventories
        assert (
            snapshot.measures.items() >= {**slow.measures(), "success_rate": round(slow.wins / slow.steps, 11)}.items()
        )
        assert snapshot.converged == ("stop" in keys and slow.has_consensus)
        assert snapshot.languages.ravel().tolist() == [i[0] if len(i) == 1 else -1 for i in slow.inventories]
        assert snapshot.status.tolist() == [min(len(inventory), 2) for inventory in slow.inventories]
        holders = Counter(word for inventory in slow.inventories for word in inventory)
        assert list(zip(snapshot.words, snapshot.holders, strict=True)) == sorted(holders.items())
        usage = [sum(1 / len(i) for i in slow.inventories if word in i) for word in snapshot.words]
        np.testing.assert_allclose(snapshot.usage * len(slow.inventories), usage)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_speakers_are_uniform_and_hearers_go_by_weight(calls, weighted, directed):
    block = block_of(naming(weighted=weighted, directed=directed, **calls), range(20_000))
    block.advance(1)
    links = links_of_calls(weighted, directed)
    met = Counter(zip(block.progress["speaker"].tolist(), block.progress["hearer"].tolist(), strict=True))
    assert met.keys() == links.keys()
    totals = Counter()
    for (speaker, _), weight in links.items():
        totals[speaker] += weight
    expected = [20_000 / len(totals) * weight / totals[speaker] for (speaker, _), weight in links.items()]
    assert chisquare([met[link] for link in links], expected).pvalue > 1e-4


def test_a_speaker_says_each_of_her_words_alike():
    block = block_of(naming(agents=2, groups={"all": {"language": [*range(20)]}}), range(10_000))
    block.advance(1)
    assert chisquare(np.bincount(block.progress["word"], minlength=20)).pvalue > 1e-4


@pytest.mark.parametrize("kind", ["turnover", "zealots", "calls"])
def test_whole_runs_agree_with_the_slow_game(calls, kind):
    keys = {
        "turnover": {"agents": 8, "turnover": 0.15},
        "zealots": {"agents": 10, "groups": ZEALOTS, "turnover": 0.05},
        "calls": calls | {"weighted": True, "directed": True},
    }[kind]
    experiment, slow = naming(max_steps=40, **keys), []
    block = block_of(experiment)
    for seed in range(600):
        game = slow_twin(block, links_of_calls(True, True) if kind == "calls" else None, seed)
        for _ in range(40):
            game.step()
        slow.append(game.measures())
    ours = final(experiment, 5000)
    for name in slow[0]:
        assert_same_mean(ours[name], [measures[name] for measures in slow])


@pytest.mark.parametrize(
    ("keys", "runs", "steps", "peak"),
    [
        ({"agents": 100}, 10_000, (2495, 4), (401.2, 0.2)),
        ({"agents": 1000}, 400, (49_510, 160), (10_709, 9)),
        ({"agents": 256, "network": "lattice", "degree": 4}, 500, (84_800, 1000), (436.5, 0.4)),
    ],
)
def test_time_to_consensus_and_peak_are_those_of_an_independent_program(keys, runs, steps, peak):
    results = final(naming(stop="consensus", max_steps=10**8, **keys), runs)
    assert results["converged"].all() and (results["total_words"] == keys["agents"]).all()
    assert_mean(results["steps"], *steps)
    assert_mean(results["peak_words"], *peak)


def test_a_committed_minority_tips_the_rest_above_a_tenth():
    def tipping(share, runs):
        keys = {"agents": 10_000, "stop": "consensus", "max_steps": 5_000_000, "zealots.share": share}
        return final(naming(groups=ZEALOTS, **keys), runs)

    assert tipping(0.095, 10)["converged"].mean() < 0.2
    for share, steps in (0.105, (690_000, 13_000)), (0.12, (421_000, 3300)):
        results = tipping(share, 30)
        assert (results["spread_zealots"] == 1).all()
        assert_mean(results["steps"], *steps)


@pytest.mark.parametrize(
    "keys",
    [{"agents": 1500}, {"agents": 6000, "network": "small_world", "turnover": 0.01}, {"agents": 40, "groups": ZEALOTS}],
)
def test_slices_blocks_and_checkpoints_change_no_run(keys):
    experiment = naming(max_steps=40_000, stop="consensus", **keys)
    together = block_of(experiment, range(3))
    together.advance(40_000)
    alone = block_of(experiment, range(2, 3))
    for steps in 1, 255, 9000, 7, 40_000:
        alone.advance(steps)
        checkpoint, alone = alone.save(), block_of(experiment, range(2, 3))
        alone.restore(checkpoint)
    ours, theirs = alone.snapshot(), together.snapshot(run=2)
    assert (ours.step, ours.measures, ours.talk) == (theirs.step, theirs.measures, theirs.talk)
    assert all(np.array_equal(ours.inventories[agent], theirs.inventories[agent]) for agent in ours.inventories)


def test_the_committed_may_start_to_learn():
    keys = {"agents": 50, "groups": ZEALOTS, "zealots.share": 0.02, "stop": "consensus"}
    results = final(naming(changes=[{"at": 100, "set": {"zealots.learns": True}}], **keys), 50)
    assert (results["steps"] > 100).all() and results["spread_others"].mean() > 0.9


def test_a_run_that_is_out_of_words_says_so():
    block = block_of(naming(turnover=1))
    block.progress["next_word"] = 2**31 - 600
    with pytest.raises(tuisig.TuisigError, match="2 billion words"):
        block.advance(10_000)


def test_an_inventory_holds_a_word_once():
    with pytest.raises(tuisig.InputError, match="each word once"):
        naming(groups={"twice": {"language": [3, 3]}})


def test_a_batch_records_who_speaks_what_and_since_when():
    experiment = naming(agents=10, groups=ZEALOTS, stop="consensus", runs=3)
    results = tuisig.run(experiment)
    table, last_steps = results.languages, results.runs["steps"]
    assert set(table["language"]) == {"mi"} and set(table["status"]) == {"settled"}
    assert (table["since"][table["group"] == "zealots"] == 0).all()
    assert table["since"].reshape(3, 10).max(axis=1).tolist() == last_steps.tolist()
    assert results.series["spread_zealots"][results.series["step"] == 0].tolist() == [0.2] * 3
