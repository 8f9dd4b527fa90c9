"""Rough costs of a run, before any has been timed. They size the first tasks and answer --dry-run."""

from tuisig.experiment.elg import Elg
from tuisig.experiment.experiment import Case, Experiment
from tuisig.experiment.signaling import Signaling

PROCESS_BYTES = 250 * 10**6


def run_seconds(case: Case) -> float:
    """If it goes on to `max_steps`."""
    p = case.parameters
    if isinstance(p, Elg):
        lesson = (30 + 20 * p.teachers + 400 * p.p_mutation**0.3) * max(1, p.objects * p.signals / 40)
        nanoseconds = lesson * (p.agents if p.update == "generation" else 1)
    else:
        assert isinstance(p, Signaling)
        nanoseconds = 5 + max(p.states, p.messages) / 2 if p.invention == "none" else 30 + 15 * p.states
        nanoseconds *= 1 if p.agents < 1000 else 4
    building = p.links * 2e-6 if p.network in ("small_world", "scale_free") else 0
    return float(p.max_steps * nanoseconds / 1e9 + p.run_bytes / 2e9 + building)


def run_bytes(case: Case, record_every: int | None, recorded: bool) -> int:
    points = case.parameters.max_steps // record_every if record_every else 200
    return case.parameters.run_bytes + recorded * points * 8 * len(case.parameters.all_measures)


def side_by_side(case: Case) -> int:
    """The runs that a task needs for its kernel to reach full speed."""
    if not isinstance(case.parameters, Signaling):
        return 1
    return 16 if case.parameters.invention == "none" else 4


def batch_seconds(experiment: Experiment, jobs: int) -> float:
    runs = len(experiment.cases) * experiment.runs
    return sum(map(run_seconds, experiment.cases)) * experiment.runs / min(jobs, runs)


def batch_bytes(experiment: Experiment, jobs: int) -> int:
    setup = experiment.setup
    largest = max(run_bytes(case, setup.record_every, setup.record_runs > 0) for case in experiment.cases)
    return PROCESS_BYTES + min(jobs, len(experiment.cases) * experiment.runs) * largest + 200 * experiment.runs
