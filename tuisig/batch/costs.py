"""Rough costs of a run, before any has been timed. They size the first tasks and answer --dry-run."""

from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment

PROCESS_BYTES = 250 * 10**6


def run_seconds(case: Case) -> float:
    """If it goes on to `max_steps`."""
    p = case.parameters
    return p.max_steps * p.step_nanoseconds / 1e9 + p.start_seconds


def run_bytes(case: Case, record_every: int | None, recorded: bool) -> int:
    points = case.parameters.max_steps // record_every if record_every else 200
    return case.parameters.grown_bytes + recorded * points * 8 * len(case.measures)


def batch_seconds(experiment: Experiment, jobs: int) -> float:
    runs = len(experiment.cases) * experiment.runs
    return sum(map(run_seconds, experiment.cases)) * experiment.runs / min(jobs, runs)


def batch_bytes(experiment: Experiment, jobs: int) -> int:
    setup = experiment.setup
    largest = max(run_bytes(case, setup.record_every, setup.record_runs > 0) for case in experiment.cases)
    return PROCESS_BYTES + min(jobs, len(experiment.cases) * experiment.runs) * largest + 200 * experiment.runs
