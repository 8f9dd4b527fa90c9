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
    assert (snapshot.languages == np.where(matrices.any(axis=2), matrices.argmax(axis=2), -1)).all()
    marks = block.marks()[0]
    assert ((marks[:, None] == marks) == (snapshot.languages[:, None] == snapshot.languages).all(axis=2)).all()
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
        block.arrays.runs["key"], block.arrays.runs["noise_wait"] = key * 7919, -np.log((key * 0.6180339887 + 0.31) % 1)
        block.advance(1)
        yield block.snapshot()


@pytest.mark.parametrize("network", NETWORKS[::2], ids=["complete", "scale-free"])
@pytest.mark.parametrize("selection", ["roulette", "uniform", "tournament", "rank"])
@pytest.mark.parametrize(("payoff", "steps"), [("symmetric", 25), ("speaker", 12)])
def test_teachers_are_drawn_with_the_exact_chances(network, selection, payoff, steps):
    block = block_of(elg(agents=7, objects=3, teachers=5, selection=selection, payoff=payoff, **network))
    block.advance(steps)
    assert_exact_teacher_chances(block)


def test_the_wheel_that_follows_many_rejections_has_the_exact_chances():
    """Payoffs near 1 of a possible 64 make a third of the draws fall back on the wheel."""
    changes = [{"at": 1, "set": {"teachers": 20}}]
    keys = {"objects": 64, "sampling": "multinomial", "update": "generation", "changes": changes}
    block = block_of(elg(network="ring", agents=5, degree=2, **keys))
    block.advance(1)
    assert_exact_teacher_chances(block, lessons=200)


def test_teachers_are_drawn_uniformly_if_nobody_is_understood():
    block = block_of(elg(agents=3, objects=1, signals=500, teachers=2, sampling="multinomial", update="generation"))
    block.advance(1)
    assert block.snapshot().measures["best_fitness"] == pytest.approx(0)
    assert_exact_teacher_chances(block, lessons=200)


def assert_exact_teacher_chances(block, lessons=1000):
    p, links = block.parameters, links_of(block)
    fitness, chances = fitnesses(block.snapshot().association, links, p.payoff), np.zeros((p.agents, p.agents))
    for student in range(p.agents):
        candidates = [student, *(b for a, b in links if a == student)]
        chances[student, candidates] = teacher_chances(fitness[candidates], p.selection)
    counts = np.zeros_like(chances)
    for snapshot in lessons_from(block, lessons):
        np.add.at(counts[snapshot.lesson.student], list(snapshot.lesson.teachers), 1)
    expected = chances * counts.sum(axis=1, keepdims=True)
    assert not counts[expected == 0].any()
    assert stats.chisquare(counts[expected > 0], expected[expected > 0]).pvalue > 1e-4
    if p.update == "lesson":
        assert stats.chisquare(counts.sum(axis=1) / p.teachers).pvalue > 1e-4


@pytest.mark.parametrize("payoff", ["symmetric", "speaker"])
def test_the_bounds_that_rejection_sampling_trusts_hold_after_every_lesson(payoff):
    block = block_of(elg(agents=150, objects=1, signals=2, sampling="multinomial", p_mutation=0.02, payoff=payoff))
    for _ in range(1500):
        block.advance(1)
        fitness, run = block.snapshot(()).fitness, block.progress[0]
        assert fitness.max() <= run["ceiling"] + run["drift"] - run["drift_at_ceiling"] + 1e-9
        bounds = block.arrays.languages["fitness_bound"][block.arrays.agents["language"]]
        assert (fitness >= bounds - run["drift"] - 1e-9).all()


@pytest.mark.parametrize("sampling", ["bernoulli", "multinomial"])
@pytest.mark.parametrize(("signals", "steps", "noise"), [(3, 0, 0.6), (11, 4, 0.04), (3, 60, 0.04)])
def test_a_lesson_has_the_exact_mean_and_variance_in_every_cell(sampling, signals, steps, noise):
    k = 3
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
    stopping = block_of(elg(stop=stop, max_steps=10**6, **keys), range(4))
    stopping.advance(10**6)
    for run in range(4):
        going = block_of(elg(max_steps=10**6, **keys), range(run, run + 1))
        while not going.snapshot(()).measures[column]:
            going.advance(10)
        assert stopping.converged[run] and stopping.steps[run] == going.step
        assert stopping.snapshot(run=run).lesson == going.snapshot().lesson


def test_a_stop_that_is_set_during_a_run_fires_as_if_it_had_been_there():
    keys = {"network": "ring", "agents": 12, "degree": 4, "objects": 3, "k_learn": 2, "target": 1.5}
    unbroken, edited = block_of(elg(stop="fitness", **keys)), block_of(elg(**keys))
    unbroken.advance(10_000)
    edited.advance(5)
    edited.revise(unbroken.case)
    edited.advance(10_000)
    assert edited.converged[0] and edited.steps[0] == unbroken.steps[0]


def test_each_run_of_a_block_has_the_snapshot_that_it_has_alone():
    experiment = elg(network="small_world", agents=10, degree=4, teachers=3, evolve="teachers", p_mutation=0.01)
    block = block_of(experiment, range(3))
    block.advance(50)
    for run in range(3):
        alone = block_of(experiment, range(run, run + 1))
        alone.advance(50)
        np.testing.assert_equal(vars(block.snapshot(run=run)), vars(alone.snapshot()))


def test_a_lesson_says_whether_the_students_matrix_changed():
    """With so few cells, sampling often gives the same mixed matrix again."""
    block = block_of(elg(agents=3, objects=1, signals=2, k_learn=2, p_mutation=0.3, sampling="multinomial"))
    before = block.snapshot().association
    for _ in range(200):
        block.advance(1)
        after = block.snapshot()
        assert after.lesson.changed == (after.association != before).any()
        before = after.association


def test_first_matrices_are_uniform_and_independent():
    cells = block_of(elg(agents=300, objects=3, signals=11)).snapshot().association.ravel()
    assert stats.kstest(cells, "uniform").pvalue > 1e-4
    assert len(set(cells)) == len(cells)


def test_a_generation_learns_from_the_one_before_alone():
    """Whoever learnt from a student of her own generation would copy that student exactly."""
    block = block_of(elg(agents=40, objects=20, sampling="multinomial", update="generation"))
    block.advance(1)
    assert block.snapshot().measures["languages"] == 40


def test_a_student_draws_as_often_from_each_of_her_teachers():
    changes = [{"at": 1, "set": {"teachers": 4, "k_learn": 3}}]
    block = block_of(elg(agents=3, objects=9, sampling="multinomial", update="generation", changes=changes))
    block.advance(1)
    before = block.snapshot().speaking
    for snapshot in lessons_from(block, 50):
        student, teachers = snapshot.lesson.student, list(snapshot.lesson.teachers)
        assert (snapshot.association[student] == 3 * before[teachers].sum(axis=0)).all()


def mutations(gene, value):
    """What one step down, none and one step up make of a gene."""
    if gene == "p_mutation":
        return max(value / 2, 1e-6), value, min(value * 2, 0.1)
    return max(value - 1, 0 if gene == "k_learn" else 1), value, min(value + 1, 10)


def test_genes_come_from_the_first_teacher_and_mutate_within_their_ranges():
    ranges = {"k_learn": (0, 10), "teachers": (1, 10), "p_mutation": (1e-6, 0.1)}
    keys = {"selection": "uniform", "sampling": "multinomial", "evolve": list(ranges), "evolve_rate": 0.8}
    block = block_of(elg(agents=3, objects=2, p_mutation=0.001, **keys))
    before, moves, seen = block.snapshot(), {gene: [0, 0, 0] for gene in ranges}, {gene: set() for gene in ranges}
    for _ in range(3000):
        block.advance(1)
        after = block.snapshot()
        student, teachers = after.lesson.student, after.lesson.teachers
        genes = {gene: after.genes[gene][student] for gene in ranges}
        for gene, value in genes.items():
            possible = mutations(gene, before.genes[gene][teachers[0]])
            assert value in possible
            seen[gene].add(value)
            if len(set(possible)) == 3:
                moves[gene][possible.index(value)] += 1
        if genes["k_learn"]:
            assert len(teachers) == genes["teachers"]
            assert (after.association[student].sum(axis=1) == genes["k_learn"] * genes["teachers"]).all()
        before = after
    for gene, counts in moves.items():
        assert (min(seen[gene]), max(seen[gene])) == ranges[gene]
        assert stats.chisquare(counts, sum(counts) * np.array([0.4, 0.2, 0.4])).pvalue > 1e-4


def test_a_student_learns_with_her_own_mutated_noise():
    block = block_of(elg(agents=2, objects=20, p_mutation=0.04, evolve="p_mutation", evolve_rate=1))
    surplus = {0.02: [], 0.08: []}
    for snapshot in lessons_from(block, 200):
        student = snapshot.lesson.student
        surplus[snapshot.genes["p_mutation"][student]].append(snapshot.association[student].sum() - 20)
    for noise, strays in surplus.items():
        assert_mean(strays, 400 * noise)


def test_noise_strikes_a_settled_population_at_the_exact_rate():
    """Idle lessons are skipped, and must still use up the wait for noise, which here comes from a change."""
    changes = [{"at": 1, "set": {"p_mutation": 0.004}}]
    block = block_of(elg(agents=2, objects=1, k_learn=3, changes=changes), range(2000))
    block.advance(1)
    first_waits = block.progress["noise_wait"].copy()
    block.advance(60)
    used = 60 * 3 * -np.log1p(-0.004)
    assert_mean(np.isclose(block.progress["noise_wait"], first_waits - used), (1 - 0.004) ** (60 * 3))


EXTREMES = {
    "denormal noise": {"p_mutation": 5e-324, "max_steps": 300},
    "certain noise": {"p_mutation": 1, "k_learn": 1000, "max_steps": 10},
    "a million rounds": {"k_learn": 1000, "teachers": 1000, "objects": 2, "p_mutation": 1e-5, "max_steps": 3},
    "the largest matrices": {"objects": 1024, "p_mutation": 1e-4, "max_steps": 2},
    "one cell": {"objects": 1, "teachers": 1000, "update": "generation", "max_steps": 20},
}


@pytest.mark.parametrize("keys", EXTREMES.values(), ids=EXTREMES)
def test_extreme_experiments_keep_exact_counts_within_the_estimated_memory(keys):
    block = block_of(elg(agents=2, sampling="multinomial", **keys))
    block.advance(keys["max_steps"])
    p, snapshot = block.parameters, block.snapshot()
    assert (snapshot.association[snapshot.lesson.student].sum(axis=1) == p.k_learn * p.teachers).all()
    assert snapshot.fitness == pytest.approx(fitnesses(snapshot.association, links_of(block), p.payoff))
    per_run = sum(getattr(block.arrays, name).nbytes for name in block.state_arrays)
    assert per_run <= p.run_bytes <= 1.5 * per_run


def test_a_lesson_that_cannot_be_interrupted_for_long_is_announced():
    assert not elg(k_learn=1000, teachers=1000).cases[0].parameters.warnings()
    (warning,) = elg(k_learn=1000, teachers=1000, objects=1024).cases[0].parameters.warnings()
    assert "One lesson may take" in warning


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
