"""The bundled rules against exact results and an independent program, and the fast rules against their files."""

import numpy as np
import pytest

import tuisig
from tests.helpers import assert_mean, final, signaling
from tuisig.rules.plain import Learner
from tuisig.rules.source import LIBRARY


@pytest.mark.parametrize(
    ("rule", "plays", "states", "rate", "error"),
    [
        ("q_learning", 2000, 3, 0.9840, 0.0002),
        ("q_learning", 2000, 8, 0.8012, 0.0007),
        ("hybrid", 1000, 3, 0.9782, 0.0003),
        ("hybrid", 1000, 8, 0.7307, 0.0008),
    ],
)
def test_success_rates(rule, plays, states, rate, error):
    runs = final(signaling(network="pair", rule=rule, states=states, max_steps=plays), 3000)
    assert_mean(runs["success_rate"], rate, error)


@pytest.mark.parametrize(
    ("keys", "states", "plays", "error"),
    [
        *(({"rule": "lock_in"}, n, n**3 * sum(1 / k**2 for k in range(1, n + 1)), 0) for n in (2, 3, 4)),
        *(({"rule": "win_stay"}, *row) for row in [(2, 13.91, 0.06), (3, 94.0, 0.4), (4, 678, 3)]),
        *(({"rule": "win_stay", "patience": 2}, *row) for row in [(2, 10.94, 0.04), (3, 44.8, 0.2), (4, 130.8, 0.5)]),
    ],
)
def test_plays_to_a_perfect_language(keys, states, plays, error):
    runs = final(signaling(network="pair", states=states, stop="perfect", max_steps=10**5, **keys), 8000)
    assert runs["converged"].all()
    assert_mean(runs["steps"], plays, error)


@pytest.mark.parametrize("rule", ["roth_erev", "bush_mosteller"])
@pytest.mark.parametrize(
    "keys",
    [
        {"alpha": 0.7},
        {"alpha": 0.7, "coupling": 0.5, "noise": 0.1},
        {"beta": 0.43, "gamma": 0.21, "min_balls": 0.1},
        {"beta": 2.9},
        {"gamma": 0.13, "payoff": [[1, 0.5, 0], [0, 2, 0], [1, 0, 0]], "costs": [0, 0.2, 0.6]},
    ],
    ids=str,
)
def test_a_fast_rule_plays_as_its_file_does(rule, keys):
    keys = keys | ({"content": 7} if rule == "bush_mosteller" else {"initial_balls": 2, "forgetting": 0.01})
    if "coupling" in keys:  # a file cannot tell a coupled call from a play, and would forget there too
        keys.pop("forgetting", None)
    experiment = signaling(paired=True, max_steps=600, sweep={"rule": [rule, str(LIBRARY / f"{rule}.py")]}, **keys)
    fast, filed = (tuisig.simulate(experiment, case).advance().snapshot() for case in (0, 1))
    assert fast.play == filed.play and fast.measures["success_rate"] == filed.measures["success_rate"]
    for one, other in zip(fast.urns.values(), filed.urns.values(), strict=True):
        for ours, its in (one.sender, other.sender), (one.receiver, other.receiver):
            np.testing.assert_allclose(ours / ours.sum(1)[:, None], its / its.sum(1)[:, None], rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize(
    "keys", [{"beta": 1, "gamma": 0.2}, {"rule": "roth_erev"}, {"rule": "win_stay", "patience": 2}], ids=str
)
def test_a_persons_partner_learns_as_a_simulated_player_does(keys):
    simulation = tuisig.simulate(signaling(network="pair", **keys))
    learner = Learner(simulation.case.parameters, 3, 3, sender=True)
    for _ in range(100):
        snapshot = simulation.advance(1).snapshot()
        play = snapshot.play
        learner.learn(play.state, play.said, float(play.action == play.state), 0.5)
        np.testing.assert_allclose(learner.weights, snapshot.urns[0].sender, atol=1e-12)
