"""Distributions against values from independent implementations (baseline.c and one more), ± one standard error."""

import pytest

from tests.helpers import assert_mean, elg, final, signaling


@pytest.mark.parametrize(
    ("states", "failures", "error"), [(2, 0.002, 0.001), (3, 0.1, 0.007), (4, 0.217, 0.009), (8, 0.596, 0.011)]
)
def test_roth_erev_failure_rates(states, failures, error):
    runs = final(signaling(network="pair", rule="roth_erev", states=states, max_steps=10**6), 400)
    assert_mean(runs["success_rate"] <= 0.875, failures, error)


@pytest.mark.parametrize(
    ("states", "gamma", "failures", "error"),
    [
        (3, 0, 0.036, 0.003),
        (4, 0, 0.094, 0.005),
        (8, 0, 0.433, 0.009),
        (3, "1/n", 0.116, 0.007),
        (8, "1/n", 0.589, 0.011),
    ],
)
def test_bush_mosteller_failure_rates(states, gamma, failures, error):
    assert_mean(1 - final(signaling(network="pair", states=states, gamma=gamma), 3000)["perfect"], failures, error)


@pytest.mark.parametrize(("states", "share"), [(2, 0.918), (4, 0.497), (6, 0.189)])
def test_learners_among_three_agents(states, share):
    runs = final(signaling(schedule="rounds", stop="settled", states=states, max_steps=60_000), 1000)
    assert_mean(runs["learners"] / 3, share, 0.02)


@pytest.mark.parametrize(
    ("agents", "states", "revive", "plays", "error"),
    [
        *[(3, 2, "all", 1639, 12), (3, 3, "all", 2465, 13), (3, 4, "all", 5253, 36), (3, 5, "all", 11760, 130)],
        *[(5, 3, "all", 5782, 36), (3, 5, "sender", 10371, 100), (5, 4, "sender", 18580, 310)],
    ],
)
def test_table_1(agents, states, revive, plays, error):
    keys = {"invention": "force", "schedule": "rounds", "stop": "success", "max_steps": 500_000}
    assert_mean(final(signaling(agents=agents, states=states, revive=revive, **keys), 1500)["steps"], plays, error)


@pytest.mark.parametrize(
    ("keys", "share", "error"),
    [
        ({"k_learn": 1}, 0.064, 0.004),
        ({"k_learn": 4}, 0.291, 0.008),
        ({"k_learn": 10}, 0.33, 0.009),
        ({"k_learn": 7, "retain": "last"}, 0.057, 0.002),
    ],
)
def test_elg_simulation_1(keys, share, error):
    assert_mean(final(elg(**keys), 3000)["optimal"], share, error)


@pytest.mark.parametrize(
    ("noise", "fitness", "error"), [(0.05, 1.075, 0.002), (0.01, 3.0, 0.01), (1e-3, 4.18, 0.02), (1e-4, 4.25, 0.02)]
)
def test_elg_simulation_2(noise, fitness, error):
    assert_mean(final(elg(k_learn=4, p_mutation=noise), 600)["fitness"], fitness, error)


@pytest.mark.parametrize(
    ("keys", "lessons", "error"),
    [
        ({"k_learn": 1}, 60_500, 1300),
        ({"k_learn": 4}, 94_800, 2300),
        ({"k_learn": 0, "evolve": "k_learn"}, 75_900, 2000),
        ({"teachers": 4, "sampling": "multinomial"}, 47_000, 1700),
    ],
)
def test_elg_simulations_3_to_5(keys, lessons, error):
    assert_mean(final(elg(p_mutation=0.001, stop="fitness", max_steps=10**7, **keys), 500)["steps"], lessons, error)


@pytest.mark.parametrize(("keys", "fitness"), [({"k_learn": 1}, 4.26), ({"k_learn": 4}, 4.4), ({"teachers": 4}, 4.88)])
def test_nowaks_generations(keys, fitness):
    assert_mean(
        final(elg(update="generation", sampling="multinomial", stop="absorbed", **keys), 400)["fitness"], fitness, 0.02
    )
