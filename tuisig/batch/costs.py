"""Rough costs of a run, before any has been timed. They size the first tasks and answer --dry-run."""

from collections.abc import Mapping

from tuisig.batch.strides import MOST_POINTS
from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment

PROCESS_BYTES = 250 * 10**6


def run_seconds(case: Case) -> float:
    """If it goes on to `max_steps`."""
    p = case.parameters
    return p.max_steps * p.step_nanoseconds / 1e9 + p.start_seconds


def series_bytes(case: Case, record_every: int | None, is_recorded: bool) -> int:
    points = case.parameters.max_steps // record_every if record_every else MOST_POINTS
    return points * 8 * len(case.measures) if is_recorded else 0


def run_bytes(case: Case, record_every: int | None, is_recorded: bool) -> int:
    """At its largest, with the copy that a checkpoint makes."""
    return 2 * (case.parameters.grown_bytes + series_bytes(case, record_every, is_recorded))


def batch_seconds(experiment: Experiment, missing: Mapping[int, int], jobs: int) -> float:
    """For so many runs of each case."""
    seconds = sum(run_seconds(experiment.cases[index]) * runs for index, runs in missing.items())
    return seconds / max(1, min(jobs, sum(missing.values())))


def batch_bytes(experiment: Experiment, missing: Mapping[int, int], jobs: int) -> int:
    setup, cases = experiment.setup, (experiment.cases[index] for index, runs in missing.items() if runs)
    largest = max((run_bytes(case, setup.record_every, setup.record_runs > 0) for case in cases), default=0)
    return PROCESS_BYTES + min(jobs, sum(missing.values())) * largest + 200 * experiment.runs
