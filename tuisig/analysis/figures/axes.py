"""What the figures share: scales for keys and columns, and how cases are dealt into panels."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tuisig.analysis import design, style
from tuisig.analysis.findings import unit_of
from tuisig.analysis.results import Results
from tuisig.core.arrays import Reals
from tuisig.core.case import Case
from tuisig.core.values import brief

MOST_LINES = 8
MOST_SAMPLED_LINES = 4  # their labels are long
MOST_PANELS = 9
MOST_TICKS = 10


def column_label(results: Results, column: str) -> str:
    words = unit_of(results, column)
    return style.wrapped(f"{words} to converge" if results.is_time(column) else words, 40)


def typical_label(results: Results, column: str) -> str:
    """For an axis of `Results.typical`."""
    label = column_label(results, column)
    if results.kinds[column] == "flag":
        return f"{label} (share of runs)"
    return f"median {label}" if results.is_time(column) else label


def shown_note(results: Results, count: int) -> str:
    total = len(results.experiment.cases)
    return f" {count:,} of the {total:,} cases are shown." if count < total else ""


def panels_of_lines(results: Results) -> list[tuple[str, dict[str, Case]]]:
    """Each panel's title, with its cases by their names in the legend."""
    experiment = results.experiment
    swept = design.swept_keys(experiment)
    is_sampled = bool(design.sampled_keys(experiment))
    if len(experiment.cases) <= MOST_LINES or not swept or is_sampled:
        cases = design.spread(experiment.cases, MOST_SAMPLED_LINES if is_sampled else MOST_LINES)
        return [("", {case.label: case for case in cases})]
    key = swept[-1]
    return [
        (
            group[0].label_without(key),
            {f"{key}={brief(case.varied[key])}": case for case in design.spread(group, MOST_LINES)},
        )
        for group in design.spread(design.groups(experiment, key), MOST_PANELS)
    ]


def value_axis(axis: Axis, results: Results, column: str, values: Sequence[float], log: bool = False) -> None:
    """Shares run from 0 to 100%, and a column with no upper limit is logarithmic if its values are far apart."""
    if results.kinds[column] == "flag":
        axis.set_major_formatter(PercentFormatter(1))
        set_limits = axis.axes.set_xlim if axis is axis.axes.xaxis else axis.axes.set_ylim
        set_limits(-0.03, 1.03)
        return
    known = [value for value in values if math.isfinite(value)]
    ceiling = results.measures[column].limits(results.experiment.cases[0].parameters)[1]
    can_grow = results.kinds[column] == "count" or math.isinf(ceiling)
    if known and min(known) > 0 and (log or (can_grow and max(known) > 30 * min(known))):
        style.log_scale(axis)
    elif results.kinds[column] == "count":
        style.short_ticks(axis)


def key_axis(axes: Axes, values: Sequence[Any], log: bool = False) -> Reals:
    """Where a swept key's values go: on a linear or logarithmic scale, or side by side."""
    is_numeric = all(map(design.is_number, values))
    positive = [value for value in values if is_numeric and value > 0]
    # Such as 0, 0.001 and 0.1, which no scale shows well.
    has_zero_among_powers = 1 < len(positive) < len(values) and design.is_logarithmic(positive, least_ratio=30)
    has_scale = is_numeric and not has_zero_among_powers
    places = np.array(values if has_scale else range(len(values)), float)
    if has_scale and len(positive) == len(values) and (log or design.is_logarithmic(values)):
        style.log_scale(axes.xaxis)
    on_screen = axes.xaxis.get_transform().transform(places)
    is_crowded = len(values) > 1 and np.diff(np.sort(on_screen)).min() < np.ptp(on_screen) / (2 * MOST_TICKS)
    if has_scale and (is_crowded or len(values) > MOST_TICKS):
        if axes.get_xscale() == "linear":
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=all(isinstance(value, int) for value in values)))
    else:
        ticks = design.spread(list(zip(places, values, strict=True)), MOST_TICKS)
        axes.set_xticks([place for place, _ in ticks], [tick_label(value) for _, value in ticks])
        axes.set_xticks([], minor=True)
    if not has_scale:
        axes.set_xlim(-0.5, len(values) - 0.5)
    return places


def tick_label(value: Any) -> str:
    return f"{value:.3g}" if isinstance(value, float) else style.wrapped(brief(value), 16)
