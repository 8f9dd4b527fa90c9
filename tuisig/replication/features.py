"""Numbers that sum up one invention run, from a series with a point for every round."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Series = dict[str, NDArray[Any]]


def _settling_round(series: Series) -> float:
    unsettled = (series["utility"] < 1) | (series["known_messages"] != 3) | (series["force"] > 0)
    return float(np.flatnonzero(unsettled)[-1] + 1)


def _mirroring(series: Series) -> float:
    return float(np.corrcoef(series["utility"][50:351], series["force"][50:351])[0, 1])


FEATURES: dict[str, Callable[[Series], float]] = {
    "most_messages": lambda series: float(series["known_messages"].max()),
    "settling_round": _settling_round,
    "lowest_utility": lambda series: float(series["utility"].min()),
    "mirroring": _mirroring,
    "early_force": lambda series: float(series["force"][20]),
}
