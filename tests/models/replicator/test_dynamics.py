import hashlib
import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tuisig
from tests.helpers import assert_mean, block_of
from tests.models.replicator import slow
from tuisig.errors import InputError

FORMS = ["two_populations", "one_population", "behavioural"]


def replicator(**keys):
    return tuisig.load({"model": "replicator", **keys})


def finished(runs, **keys):
    block = block_of(replicator(**keys), range(runs))
    block.advance(block.parameters.max_steps)
    return block


def column(block, name):
    return block.measure()[:, [measure.name for measure in block.case.measures].index(name)]


@st.composite
def games(draw):
    states, messages = draw(st.integers(1, 3)), draw(st.integers(1, 3))

    def row(length, numbers=(0, 0.3, 1, 7)):
        return st.lists(st.sampled_from(numbers), min_size=length, max_size=length)

    matrix = st.lists(row(states), min_size=states, max_size=states)
    changing = {
        "prior": row(states).filter(any),
        "payoff": matrix,
        "receiver_payoff": matrix,
        "costs": row(messages, (0, 0.1, 2)),
        "mutation": st.sampled_from([1e-4, 0.1, 1]),
    }
    keys = draw(st.fixed_dictionaries({"form": st.sampled_from(FORMS)}, optional=changing))
    if draw(st.booleans()):
        keys |= {"time": "continuous", "dt": draw(st.sampled_from([0.01, 0.25, 10]))}
    if change := draw(st.fixed_dictionaries({}, optional=changing)):
        keys["changes"] = [{"at": 3, "set": change}]
    return {"states": states, "messages": messages, **keys}


def assert_follows_the_textbook(block, run, steps):
    before = block.snapshot(run=run)
    for _ in range(steps):
        block.advance(1)
        after = block.snapshot(run=run)
        for ours, theirs in zip(after.shares, slow.step(before.parameters, before.shares), strict=True):
            np.testing.assert_allclose(ours, theirs, rtol=1e-10)
        for snapshot in before, after:
            speaking, hearing = slow.means(snapshot.parameters, snapshot.shares)
            np.testing.assert_allclose(snapshot.speaking, speaking, rtol=1e-11)
            np.testing.assert_allclose(snapshot.hearing, hearing, rtol=1e-11)
        expected = slow.measures(after.parameters, after.shares)
        if abs(expected["expected_success"] - 1 + min(filter(None, slow.prior_of(after.parameters))) / 2) < 1e-9:
            expected["perfect"] = after.measures["perfect"]  # rounding decides a tie
        assert after.measures == pytest.approx({name: expected[name] for name in after.measures}, abs=1e-9)
        before = after


@given(games(), st.integers(0, 10))
def test_each_step_is_the_textbook_s(keys, run):
    assert_follows_the_textbook(block_of(replicator(**keys), range(11)), run, 6)


@pytest.mark.parametrize("form", FORMS)
def test_a_population_that_earns_nothing_stays_as_it_is(form):
    block = block_of(replicator(form=form, states=2, payoff=[[1, 1], [1, 1]], costs=[1, 1]))
    start = block.snapshot()
    block.advance(50)
    np.testing.assert_allclose(block.snapshot().speaking, start.speaking, rtol=1e-12)


@pytest.mark.parametrize("form", FORMS)
def test_shares_rest_on_the_floor(form):
    block = finished(1, form=form, max_steps=3000)
    assert min(shares.min() for shares in block.snapshot().shares) == 1e-100


def test_the_exponential_is_right_to_rounding():
    block = block_of(replicator(form="behavioural", time="continuous", prior=[1, 0, 0]))
    before = block.snapshot()
    block.advance(1)
    np.testing.assert_allclose(block.snapshot().shares, slow.step(before.parameters, before.shares), rtol=3e-15)


def test_starts_are_flat_dirichlet_and_independent():
    block = block_of(replicator(states=2, messages=3), range(1500))
    senders, receivers = map(np.array, zip(*(block.snapshot(run=run).shares for run in range(1500)), strict=True))
    for shares in senders, receivers:
        for kind in 0, 4, -1:
            assert stats.kstest(shares[:, kind], stats.beta(1, shares.shape[1] - 1).cdf).pvalue > 1e-4
    assert abs(np.corrcoef(senders[:, 0], receivers[:, 0])[0, 1]) < 4 / math.sqrt(1500)


@pytest.mark.parametrize(
    "keys",
    [
        *({"form": form, "stop": "perfect"} for form in FORMS),
        {"time": "continuous", "costs": [0, 0.1, 0.2], "changes": [{"at": 20, "set": {"mutation": 0.01}}]},
        {"states": 5, "time": "continuous"},  # large enough for a run alone to have no spare lanes
    ],
)
def test_a_run_is_the_same_to_the_bit_in_any_block_and_slices(keys):
    together = finished(11, max_steps=60, **keys)
    for run in 0, 9:
        alone = block_of(replicator(max_steps=60, **keys), range(run, run + 1))
        for steps in 1, 7, 52:
            saved, alone = alone.save(), block_of(replicator(max_steps=60, **keys), alone.runs)
            alone.restore(saved)
            alone.advance(steps)
        ours, theirs = alone.snapshot(), together.snapshot(run=run)
        assert (ours.step, ours.measures) == (theirs.step, theirs.measures)
        assert np.array_equal(np.concatenate(ours.shares), np.concatenate(theirs.shares))


def test_a_seed_gives_the_same_runs_on_every_processor_and_in_every_release():
    rich = {"prior": [3, 2, 1], "payoff": [[3, 1, 0], [0, 2, 0], [0, 1, 5]], "costs": [0, 0.1, 0.3], "mutation": 0.001}
    digest = hashlib.sha256()
    for form, time, keys in itertools.product(FORMS, ["discrete", "continuous"], [{}, rich]):
        digest.update(np.concatenate(finished(1, form=form, time=time, max_steps=40, **keys).snapshot().shares))
    assert digest.hexdigest()[:16] == "eece06621705bf65"


def test_a_stop_fires_at_the_first_perfect_step():
    stopped, going = finished(20, stop="perfect", max_steps=80), block_of(replicator(), range(20))
    first = np.full(20, 80)
    for step in range(1, 80):
        going.advance(1)
        first = np.where(column(going, "perfect"), np.minimum(first, step), first)
    assert len(set(first)) > 5
    assert stopped.steps.tolist() == first.tolist()
    assert stopped.converged.tolist() == column(stopped, "perfect").astype(bool).tolist()


CONTINUOUS = {"time": "continuous", "max_steps": 3000}


@pytest.mark.parametrize(
    ("keys", "runs", "percent", "error"),
    [
        ({}, 8000, 4.8, 0.1),
        ({"form": "one_population"}, 1200, 1.7, 0.15),
        ({"form": "behavioural"}, 8000, 14.0, 0.2),
        (CONTINUOUS, 2000, 4.7, 0.2),
        (CONTINUOUS | {"form": "behavioural"}, 3000, 5.6, 0.3),
        ({"mutation": 0.001, "max_steps": 20_000}, 400, 0, 0),
        *(
            ({"states": 2, "prior": [tenths, 10 - tenths], "max_steps": 2000}, 6000, percent, error)
            for tenths, percent, error in ((6, 1.9, 0.1), (7, 8.8, 0.2), (8, 18.1, 0.3), (9, 28.1, 0.3))
        ),
    ],
)
def test_as_many_starts_end_in_pooling_as_in_the_baseline(keys, runs, percent, error):
    block = finished(runs, **{"max_steps": 1000, **keys})
    assert_mean(100 - 100 * column(block, "perfect"), percent, error)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"states": 7}, "states.*form: behavioural"),
        ({"states": 1024}, "states.*form: behavioural"),
        ({"states": 2, "messages": 20}, "messages.*form: behavioural"),
        ({"states": 5, "form": "one_population"}, "form: behavioural"),
        ({"time": "continuous", "dt": 101}, "dt.*the limit is 100"),
        ({"time": "continuous", "changes": [{"at": 5, "set": {"costs": [0, 0, 999]}}]}, "dt.*the limit is 0.1"),
        ({"dt": 0.1}, "time: continuous"),
        ({"costs": [1]}, "one per message"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(InputError, match=message):
        replicator(**keys)


def test_the_behavioural_form_takes_large_games():
    assert column(finished(1, form="behavioural", states=64, max_steps=100), "expected_success")[0] > 0.5
