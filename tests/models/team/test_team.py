"""Teams against the slow model, exact results, and values from an independent program (± one standard error)."""

import random

import numpy as np
import pytest
from scipy import stats

import tuisig
from tests.helpers import assert_mean, assert_same_mean, block_of, final
from tests.models.team.slow import SlowTeam
from tuisig.errors import InputError


def team(**keys):
    return tuisig.load({"model": "team", **keys})


VARIANTS = {
    "Barrett's game": {},
    "three senders and a relay": {"states": 3, "senders": 3, "relays": 1, "alpha": 2.5, "initial_balls": 0.5},
    "a chain": {"states": 3, "messages": 3, "senders": 1, "relays": 2, "forgetting": 0.05},
    "punishment": {"messages": 3, "beta": 0.7, "gamma": "1/n", "min_balls": 0.05},
    "Bush-Mosteller": {"rule": "bush_mosteller", "content": 5, "beta": 0.3, "gamma": 0.1, "relays": 1},
    "inhibition across urns": {"rule": "bush_mosteller", "gamma": 0.5, "inhibit": "across"},
    "a rule file": {"rule": "q_learning", "rate": 0.3, "relays": 1},
    "urns of several vectors": {"states": 11, "messages": 3, "gamma": 0.1},
}


@pytest.mark.parametrize("keys", VARIANTS.values(), ids=VARIANTS)
def test_each_play_changes_the_urns_and_measures_as_in_the_slow_model(keys):
    block = block_of(team(**keys), range(19))  # the run that is followed is in the second set of lanes
    slow = SlowTeam(block.parameters)
    for _ in range(200):
        block.advance(1)
        snapshot = block.snapshot(run=17)
        slow.learn(snapshot.play.state, snapshot.play.choices)
    assert slow.wins > 5
    for player, (ours, theirs) in enumerate(zip(snapshot.urns, slow.urns, strict=True)):
        assert ours == pytest.approx(np.array([*theirs.values()]))
        assert [*theirs][snapshot.play.urns[player]] == slow.cue(player, snapshot.play.state, snapshot.play.choices)
    assert snapshot.success == pytest.approx(slow.success())
    assert snapshot.measures == pytest.approx(
        {
            "success_rate": slow.wins / 200,
            "expected_success": np.mean(slow.success()),
            "information": slow.information(),
        }
    )


def test_a_play_takes_each_path_with_its_exact_chance():
    """Learning ends after 150 plays."""
    block = block_of(team(states=3, relays=1, initial_balls=4, changes=[{"at": 150, "set": {"alpha": 0}}]))
    slow, paths = SlowTeam(block.parameters), []
    for step in range(3150):
        block.advance(1)
        state, choices = int(block.progress["last_state"][0]), tuple(block.arrays.last_choices.tolist())
        if step < 150:
            slow.learn(state, choices)
        else:
            paths.append((state, choices))
    chances = {(state, choices): chance / 3 for state in range(3) for choices, chance in slow.paths(state)}
    counts = [paths.count(path) for path in chances]
    assert stats.chisquare(counts, 3000 * np.array([*chances.values()])).pvalue > 1e-4


def test_whole_runs_are_distributed_as_in_the_slow_model():
    experiment = team(states=3, relays=1, initial_balls=0.1, max_steps=100)
    games, chance = [SlowTeam(experiment.cases[0].parameters) for _ in range(150)], random.Random(0)
    for game in games:
        for _ in range(100):
            game.play(chance)
    assert_same_mean(final(experiment, 5000)["success_rate"], [game.wins / 100 for game in games])


@pytest.mark.parametrize("keys", [{}, {"rule": "q_learning"}], ids=["Roth-Erev", "a rule file"])
def test_a_run_is_the_same_alone_in_one_slice_as_among_others_in_many(keys):
    alone, among = block_of(team(**keys), range(20, 21)), block_of(team(**keys), range(3, 24))
    alone.advance(1000)
    for steps in (1, 50, 51, 598, 300):
        among.advance(steps)
    np.testing.assert_equal(vars(among.snapshot(run=17)), vars(alone.snapshot()))


def test_three_in_four_of_barretts_teams_find_a_code():
    assert_mean(final(team(max_steps=10**6), 160)["success_rate"] > 0.8, 0.75, 0.01)


@pytest.mark.parametrize(
    ("keys", "success"), [({"max_steps": 10**5}, 0.915), ({"states": 2, "senders": 1, "relays": 1}, 0.8)]
)
def test_mean_success_rates(keys, success):
    assert_mean(final(team(**keys), 1000)["success_rate"], success, 0.002)


def test_the_code_table_follows_each_state_along_its_likeliest_words():
    experiment = team(messages=3, relays=1, states=3, max_steps=300, runs=2)
    simulation, slow = tuisig.simulate(experiment, run=1), SlowTeam(experiment.cases[0].parameters)
    for _ in range(300):
        play = simulation.advance(1).snapshot().play
        slow.learn(play.state, play.choices)
    code = tuisig.run(experiment).code
    rows = code["run"] == 1
    words = [["ku", "mi", "zo"], ["ba", "te", "lu"], ["si", "no", "pa"]]
    paths = [slow.code(state) for state in range(3)]
    assert [*code["words"][rows]] == [" ".join(words[i][k] for i, k in enumerate(path[:-1])) for path in paths]
    assert [*code["action"][rows]] == [path[-1] + 1 for path in paths]
    assert code["success"][rows] == pytest.approx(slow.success())


def test_an_urn_is_labelled_with_the_words_that_lead_to_it():
    simulation = tuisig.simulate(team(senders=3, messages=3, relays=1))
    for _ in range(20):
        snapshot = simulation.advance(1).snapshot()
        p, play = snapshot.parameters, snapshot.play
        assert [*p.words_heard(3, play.urns[3]), *p.words_heard(4, play.urns[4])] == p.words_of(play.choices)


def test_too_many_urns_are_refused():
    assert team(senders=12).cases[0].parameters.players[-1].urns == 4096
    with pytest.raises(InputError, match=r"needs 1024\^32 urns, and the limit is 4,096"):
        team(senders=32, messages=1024)


def test_each_relay_makes_a_chain_likelier_to_stay_at_guessing():
    runs = final("translators", 100)
    understood = [(runs["expected_success"][runs["relays"] == relays] > 0.9).mean() for relays in range(4)]
    assert (np.diff(understood) < 0).all()


def test_runs_that_stop_early_leave_the_others_as_they_are_alone():
    experiment = team(stop="expected_success > 0.8", max_steps=3000)
    runs = final(experiment, 20)
    assert 0 < runs["converged"].sum() < 20
    for run in range(20):
        alone = tuisig.simulate(experiment, run=run).advance().snapshot()
        assert (alone.step, alone.measures["success_rate"]) == (runs["steps"][run], runs["success_rate"][run])
