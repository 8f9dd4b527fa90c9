import itertools

import tuisig
from tuisig.batch import costs
from tuisig.batch.planning import MOST_TASK_BYTES, Plan
from tuisig.batch.store import Store

INVENTION = {"model": "signaling", "invention": "force", "stop": "success", "max_steps": 500_000, "record_runs": 0}


def task_sizes(share_of_cap):
    """When runs take this share of the time that they would need to reach `max_steps`."""
    experiment = tuisig.load(INVENTION | {"runs": 10_000})
    case, sizes = experiment.cases[0], []
    plan = Plan(experiment, Store())
    for _ in range(5):
        task = plan.next_task(1)
        plan.learn(task, task.chunk.size * costs.run_seconds(case) * share_of_cap)
        sizes.append(task.chunk.size)
    return sizes, MOST_TASK_BYTES // costs.run_bytes(case, None, False)


def test_tasks_of_runs_that_stop_early_outgrow_the_worst_case_by_steps():
    sizes, worst_case = task_sizes(0.001)
    assert sizes[0] <= worst_case < sizes[-1] / 10
    assert all(later <= 4 * earlier for earlier, later in itertools.pairwise(sizes))


def test_tasks_of_runs_that_reach_the_cap_stay_within_memory():
    sizes, worst_case = task_sizes(1)
    assert max(sizes) <= worst_case
