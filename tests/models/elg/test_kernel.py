"""The ELG kernel against the slow model and exact results."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.helpers import assert_mean, assert_same_mean, block_of, elg, final, links_of
from tests.models.elg.slow import SlowElg, fitnesses, normalised, teacher_chances

NETWORKS = [{}, {"network": "ring", "degree": 4}, {"network": "scale_free", "degree": 4}]


def information(speaks):
    with_silence = np.column_stack([speaks, 1 - speaks.sum(axis=1).round(9)])
    return stats.entropy(with_silence.mean(axis=0), base=2) - stats.entropy(with_silence, base=2, axis=1).mean()


@given(
    st.sampled_from(NETWORKS),
    st.fixed_dictionaries(
        {
            "objects": st.integers(1, 10),
            "signals": st.integers(1, 18),
            "k_learn": st.sampled_from([1, 3, 49]),
            "teachers": st.integers(1, 3),
            "p_mutation": st.sampled_from([0, 0.01, 1]),
            "sampling": st.sampled_from(["bernoulli", "multinomial"]),
            "payoff": st.sampled_from(["symmetric", "speaker"]),
            "update": st.sampled_from(["lesson", "generation"]),
            "seed": st.integers(0, 99),
        }
    ),
    st.integers(0, 700),
)
def test_running_sums_give_every_agents_true_fitness(network, keys, steps):
    block = block_of(elg(agents=9, **network, **keys))
    block.advance(steps)
    snapshot = block.snapshot()
    matrices, speaking = snapshot.association, normalised(snapshot.association, 2)
    fitness = fitnesses(matrices, links_of(block), keys["payoff"])
    assert snapshot.fitness == pytest.approx(fitness, abs=1e-9)
    assert snapshot.mean_speaking == pytest.approx(speaking.mean(axis=0), abs=1e-9)
    assert snapshot.mean_hearing == pytest.approx(normalised(matrices, 1).mean(axis=0), abs=1e-9)
    assert snapshot.mean_association == pytest.approx(matrices.mean(axis=0))
    languages = len(np.unique(speaking.round(9), axis=0))
    rounds = steps * keys["k_learn"] * keys["teachers"] * (9 if keys["update"] == "generation" else 1)
    expected = {
        "fitness": fitness.mean(),
        "best_fitness": fitness.max(),
        "optimal": int(fitness.mean() >= block.parameters.target - 1e-9),
        "languages": languages,
        "absorbed": int(languages == 1 and np.isin(speaking, [0, 1]).all()),
        "information": np.mean([information(speaks) for speaks in speaking]),
        "ostensions": rounds * keys["objects"] * (keys["signals"] if keys["sampling"] == "bernoulli" else 1),
    }
    assert {name: snapshot.measures[name] for name in expected} == pytest.approx(expected, abs=1e-7)


def lessons_from(block, count):
    """Snapshots after one more lesson from the same state, each with other random numbers."""
    state = block.save()
    for key in range(count):
        block.restore(state)
        block.arrays.runs["key"], block.arrays.runs["quiet"] = key * 7919, -np.log((key * 0.6180339887 + 0.31) % 1)
        block.advance(1)
        yield block.snapshot()


@pytest.mark.parametrize("network", NETWORKS[::2], ids=["complete", "scale-free"])
@pytest.mark.parametrize("selection", ["roulette", "uniform", "tournament", "rank"])
@pytest.mark.parametrize(("payoff", "steps"), [("symmetric", 25), ("speaker", 12)])
def test_teachers_are_drawn_with_the_exact_chances(network, selection, payoff, steps):
    block = block_of(elg(agents=7, objects=3, selection=selection, payoff=payoff, **network))
    block.advance(steps)
    links = links_of(block)
    fitness, expected = fitnesses(block.snapshot().association, links, payoff), np.zeros((7, 7))
    for student in range(7):
        candidates = [student, *(b for a, b in links if a == student)]
        expected[student, candidates] = teacher_chances(fitness[candidates], selection) / 7
    counts = np.zeros((7, 7))
    for snapshot in lessons_from(block, 3000):
        counts[snapshot.lesson.student, snapshot.lesson.teachers[0]] += 1
    assert not counts[expected == 0].any()
    assert stats.chisquare(counts[expected > 0], 3000 * expected[expected > 0]).pvalue > 1e-4


@pytest.mark.parametrize("sampling", ["bernoulli", "multinomial"])
@pytest.mark.parametrize(("signals", "steps"), [(3, 0), (11, 4), (3, 60)])
def test_a_lesson_has_the_exact_mean_and_variance_in_every_cell(sampling, signals, steps):
    k, noise = 3, 0.04
    block = block_of(elg(agents=4, objects=2, signals=signals, k_learn=k, p_mutation=noise, sampling=sampling))
    block.advance(steps)
    speaking, errors, variances = block.snapshot().speaking, [], []
    for snapshot in lessons_from(block, 2500):
        taught = speaking[snapshot.lesson.teachers[0]]
        chance = (1 - noise) * taught + noise / signals
        mean, variance = (chance, chance * (1 - chance))
        if sampling == "bernoulli":
            mean, variance = taught + noise, taught * (1 - taught) + noise * (1 - noise)
        errors.append(snapshot.association[snapshot.lesson.student] - k * mean)
        variances.append(k * variance)
    assert np.abs(np.sum(errors, axis=0) / np.sqrt(np.sum(variances, axis=0))).max() < 4.5
    assert_mean((np.square(errors) - variances).sum(axis=(1, 2)), 0)


VARIANTS = {
    "plain": {"k_learn": 2, "p_mutation": 0.01},
    "several teachers": {"teachers": 3, "sampling": "multinomial", "p_mutation": 0.05, "payoff": "speaker"},
    "retain last": {"k_learn": 3, "teachers": 2, "retain": "last", "selection": "tournament"},
    "generations": {"update": "generation", "sampling": "multinomial", "k_learn": 2, "max_steps": 6},
    "genes": {"k_learn": 0, "p_mutation": 0.05, "evolve": ["k_learn", "teachers", "p_mutation"], "evolve_rate": 0.6},
    "ring": {"network": "ring", "degree": 2, "selection": "rank", "k_learn": 2},
}


@pytest.mark.parametrize("keys", VARIANTS.values(), ids=VARIANTS)
def test_whole_runs_are_distributed_as_in_the_slow_model(keys):
    experiment = elg(**{"agents": 6, "objects": 3, "max_steps": 40} | keys)
    p, links, slow = experiment.cases[0].parameters, links_of(block_of(experiment)), []
    for seed in range(250):
        slow.append(game := SlowElg(p, links, seed))
        for _ in range(p.max_steps):
            game.step()
    ours = final(experiment, 5000)
    assert_same_mean(ours["fitness"], [game.fitness().mean() for game in slow])
    assert_same_mean(ours["best_fitness"], [game.fitness().max() for game in slow])
    assert_same_mean(
        ours["languages"], [len(np.unique(normalised(game.matrices, 2).round(9), axis=0)) for game in slow]
    )
    assert_same_mean(ours["ostensions"], [game.ostensions for game in slow])
    for gene in p.evolve:
        assert_same_mean(ours[f"mean_{gene}"], [np.mean([genes[gene] for genes in game.genes]) for game in slow])


@pytest.mark.parametrize("network", NETWORKS, ids=["complete", "ring", "scale-free"])
@pytest.mark.parametrize(("stop", "column"), [("fitness", "optimal"), ("absorbed", "absorbed")])
def test_a_run_stops_at_the_first_test_that_its_measure_passes(network, stop, column):
    keys = {
        "agents": 12,
        "objects": 3,
        "k_learn": 2,
        "p_mutation": 0.003,
        "payoff": "speaker",
        "target": 2.6,
        **network,
    }
    stopping, going = block_of(elg(stop=stop, max_steps=10**6, **keys)), block_of(elg(max_steps=10**6, **keys))
    stopping.advance(10**6)
    while not going.snapshot(()).measures[column]:
        going.advance(10)
    assert stopping.converged[0] and stopping.steps[0] == going.step


def test_a_student_who_does_not_learn_keeps_its_matrix():
    block = block_of(elg(k_learn=0, evolve="k_learn", evolve_rate=0))
    before = block.snapshot().association
    block.advance(1000)
    assert (block.snapshot().association == before).all()


def test_changes_reach_every_agent():
    block = block_of(elg(k_learn=1, sampling="multinomial", changes=[{"at": 50, "set": {"k_learn": 3, "teachers": 2}}]))
    block.advance(5000)
    assert (block.snapshot().association.sum(axis=2) == 6).all()


@pytest.mark.parametrize("update", ["lesson", "generation"])
def test_neutral_drift_ends_in_a_uniformly_random_language(update):
    runs = final(elg(agents=10, selection="uniform", sampling="multinomial", update=update, stop="absorbed"), 20_000)
    assert runs["converged"].all()
    assert_mean(runs["fitness"], 5 * (1 - 0.8**5))
    assert_mean(runs["optimal"], 120 / 5**5)
