"""How an experiment's cases lie along its swept and sampled keys."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment

T = TypeVar("T")


def swept_keys(experiment: Experiment) -> list[str]:
    return [key for key, values in experiment.setup.sweep.items() if len(values) > 1]


def sampled_keys(experiment: Experiment) -> list[str]:
    return list(experiment.setup.sample)


def groups(experiment: Experiment, *keys: str) -> list[list[Case]]:
    """The cases that differ only in some keys."""
    found: dict[tuple[str, ...], list[Case]] = {}
    for case in experiment.cases:
        others = (f"{key}={case.varied[key]!r}" for key in case.shown if key not in keys)
        found.setdefault((case.name, *others), []).append(case)
    return list(found.values())


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def along(cases: list[Case], key: str) -> list[Case]:
    """Those for which a key is a number, in its order."""
    return sorted((case for case in cases if is_number(case.varied[key])), key=lambda case: case.varied[key])


def is_logarithmic(values: Sequence[float], least_ratio: float = 8) -> bool:
    """Whether values are spread more evenly on a logarithmic scale, and far enough for that to matter."""
    ordered = np.unique(values)
    if ordered[0] <= 0 or ordered[-1] < least_ratio * ordered[0]:
        return False
    even = np.arange(len(ordered))
    return len(ordered) == 2 or bool(np.corrcoef(even, np.log(ordered))[0, 1] > np.corrcoef(even, ordered)[0, 1])


def spread(items: Sequence[T], most: int) -> list[T]:
    """All of them, or as many as fit from first to last."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
