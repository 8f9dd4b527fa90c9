"""What the notes of a preset tell people to watch really happens."""

import numpy as np
import pandas as pd
import pytest

import tuisig


def rising(values):
    return (np.diff(values) > 0).all()


# By preset: overrides, and what must hold of each case's means.
PROMISES = {
    "invention": ({}, lambda m: m.converged[0] == 1 and m.force[0] < 0.2),
    "learners_punished": (
        {"states": 4},
        lambda m: max(m.learners[1], m.learners[2]) < m.learners[0] < 2.9 < m.learners[3],
    ),
    "pooling": ({}, lambda m: m.stuck[0] > 0.6),
    "pooling_cure": ({}, lambda m: m.expected_success[0] > 0.99 > 0.8 > m.expected_success[1]),
    "populations": ({"agents": 20, "runs": 3}, lambda m: m.converged.tolist() == [0, 1]),
    "memory": ({"runs": 8}, lambda m: m.converged[:2].max() < 0.5 < m.converged[2:].min()),
    "dialects": ({}, lambda m: m.languages[0] > 3 and m.learners[0] > 150),
    "contact": ({"runs": 20}, lambda m: m.languages.tolist() == [1, 2]),
    "small_worlds": ({"runs": 8}, lambda m: m.converged[0] == 0 and m.converged[3] == 1),
    "networks": ({"runs": 4}, lambda m: m.languages[0] == 1 < m.languages[3] and m.expected_success[4:7].max() < 0.4),
    "own_network": ({}, lambda m: m.languages[0] > 1.5),
    "priors": ({}, lambda m: rising(-m.signaling)),
    "few_messages": ({}, lambda m: m.expected_success[0] == pytest.approx(0.5) and m.perfect[3] > m.perfect[2]),
    "conflict": ({}, lambda m: m.information[1] < 0.2 < 0.7 < m.information[0] < 1.1 < m.information[2]),
    "channel_noise": ({}, lambda m: m.signaling.min() > 0.8 and 0.75 < m.expected_success[0] < 0.8),
    "forgetting": ({}, lambda m: m.expected_success[0] < m.expected_success[1] < m.expected_success[3] == 1),
    "floor": ({}, lambda m: m.stuck[0] < m.stuck[1] - 0.2),
    "skyrms": ({}, lambda m: m.expected_success[0] > 0.95 and m.known_messages[0] > 6),
    "elg_selection": ({"runs": 20}, lambda m: m.converged[0] < 0.7 and m.converged[2] == 1),
    "elg_genes": ({"runs": 40}, lambda m: 3 * m.mean_p_mutation[0] < m.mean_p_mutation[1]),
    "elg_annealing": ({}, lambda m: m.near_optimum[0] > m.near_optimum[1] + 0.3),
    "elg_lattice": ({}, lambda m: m.fitness[0] > 4.5),
}


@pytest.mark.parametrize("name", PROMISES)
def test_the_notes_come_true(name):
    overrides, holds = PROMISES[name]
    runs = pd.DataFrame(tuisig.run(tuisig.load(name, record_runs=0, **overrides)).runs)
    means = runs.groupby("case").mean(numeric_only=True)
    assert holds(means), means.to_string()
