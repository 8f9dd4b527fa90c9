"""An outcome along one swept key, with its fits, and over two."""

import math
from typing import TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.ticker import PercentFormatter

from tuisig.analysis import design, style
from tuisig.analysis.drawing import Drawing
from tuisig.analysis.figures.axes import (
    MOST_LINES,
    MOST_PANELS,
    column_label,
    key_axis,
    shown_note,
    tick_label,
    typical_label,
    value_axis,
)
from tuisig.analysis.results import Results
from tuisig.analysis.statistics import Point
from tuisig.analysis.trends import MOST_GROUPS, Exponent, Threshold
from tuisig.analysis.wording import interval_text, percent, short
from tuisig.core.arrays import Reals
from tuisig.core.case import Case

Fit = TypeVar("Fit", Exponent, Threshold)

MOST_POINTS = 200
MOST_DENSE_LINES = 3
MOST_LABELLED_CELLS = 12  # along one side of a figure


def _described(results: Results, column: str) -> str:
    return "Share of runs" if results.kinds[column] == "flag" else "Median" if results.is_time(column) else "Mean"


def _by_line(fits: list[Fit], column: str, key: str, lines: list[list[Case]]) -> dict[int, Fit]:
    """The fits that belong to each of a figure's lines."""
    line_of = {case.index: line for line, cases in enumerate(lines) for case in cases}
    own = (fit for fit in fits if (fit.column, fit.key) == (column, key) and fit.cases[0].index in line_of)
    return {line_of[fit.cases[0].index]: fit for fit in own}


def by_key(results: Results, column: str, key: str) -> Drawing:
    fitted = design.spread(design.groups(results.experiment, key), MOST_GROUPS)
    count = len(results.experiment.setup.sweep[key])
    lines = design.spread(fitted, MOST_LINES if count <= style.MOST_ERROR_BARS else MOST_DENSE_LINES)
    exponents = _by_line(results.trends.exponents, column, key, lines)
    thresholds = _by_line(results.trends.thresholds, column, key, lines)
    lines = [design.spread(cases[:count], MOST_POINTS) for cases in lines]
    values = [case.varied[key] for case in lines[0]]
    figure, (axes,) = style.panels(1)
    places = key_axis(axes, values, log=bool(exponents))
    has_scale = places.tolist() == values
    if not has_scale:
        exponents, thresholds = {}, {}
    handles, every = {}, []
    for index, cases in enumerate(lines):
        points, label = [results.typical(case, column) for case in cases], [cases[0].label_without(key)]
        if index in exponents:
            law = exponents[index].law
            label.append(f"{'overall ' if law.is_curved else ''}exponent {interval_text(law.exponent)}")
            _draw_power_law(axes, exponents[index], style.COLOURS[index])
        if index in thresholds:
            label.append(f"one half at {interval_text(thresholds[index].at)}")
            draw_threshold(axes, thresholds[index].at, places, style.COLOURS[index])
        shift = 0.0 if has_scale else 0.08 * (index - (len(lines) - 1) / 2)
        is_joined = has_scale and index not in exponents
        handles[": ".join(filter(None, label))] = style.estimates(axes, index, places + shift, points, is_joined)
        every += points
    axes.set(xlabel=key, ylabel=typical_label(results, column))
    value_axis(axes.yaxis, results, column, [point.value for point in every], log=bool(exponents))
    style.legend(figure, handles, even_for_one=bool(exponents or thresholds))
    caption = f"{_described(results, column)}, with its 95% interval."
    if any(point.is_lower_bound for point in every):
        caption += " Open markers are lower bounds, since the runs reached the cap."
    if any(point.is_open_above for point in every):
        caption += " An interval with an arrow reaches past the cap."
    if exponents:
        caption += " Thin lines are power laws, drawn over the points that they were fitted to."
    if thresholds:
        caption += " Upright lines mark the crossings of one half, with their 95% intervals."
    return Drawing(figure, caption + shown_note(results, len(every)))


def _draw_power_law(axes: Axes, fit: Exponent, colour: str) -> None:
    sizes = np.geomspace(fit.cases[0].varied[fit.key], fit.cases[-1].varied[fit.key])
    axes.plot(sizes, fit.law.factor * sizes**fit.law.exponent.value, color=colour, linewidth=0.8)


def draw_threshold(axes: Axes, at: Point, places: Reals, colour: str) -> None:
    low, high = np.fmax(at.low, places.min()), np.fmin(at.high, places.max())
    axes.axvspan(low, high, color=colour, alpha=0.12, linewidth=0)
    axes.axvline(at.value, color=colour, linewidth=0.8)


def _cell_text(point: Point, is_share: bool) -> str:
    text = percent(point.value) if is_share else f"{point.value:.3g}" if abs(point.value) < 1 else short(point.value)
    return f"≥{text}" if point.is_lower_bound else text


def heat_map(results: Results, column: str, row_key: str, column_key: str) -> Drawing:
    groups = design.spread(design.groups(results.experiment, row_key, column_key), MOST_PANELS)
    rows, columns = (len(results.experiment.setup.sweep[key]) for key in (row_key, column_key))
    groups = [group[: rows * columns] for group in groups]  # a case that is written twice is shown once
    grids = [[results.typical(case, column) for case in cases] for cases in groups]
    values = np.ma.masked_invalid([[point.value for point in grid] for grid in grids]).reshape(-1, rows, columns)
    is_flag = results.kinds[column] == "flag"
    low, high = (0, 1) if is_flag or not values.count() else (values.min(), values.max())
    is_logarithmic = results.kinds[column] == "count" and 0 < 30 * low < high
    shade = LogNorm(low, high) if is_logarithmic else Normalize(low, high)
    figure, panels = style.panels(len(groups), height=min(3.6, 1.3 + 0.45 * rows))
    has_labels = max(rows, columns * min(len(panels), 3)) <= MOST_LABELLED_CELLS
    for axes, cases, grid, shades in zip(panels, groups, grids, values, strict=True):
        image = axes.imshow(shades, "viridis", shade, aspect="auto", origin="lower", interpolation="none")
        for axis, key, line in (axes.xaxis, column_key, cases[:columns]), (axes.yaxis, row_key, cases[::columns]):
            ticks = range(0, len(line), math.ceil(len(line) / (10 if len(panels) == 1 else 5)))
            axis.set_ticks(ticks, [tick_label(line[tick].varied[key]) for tick in ticks])
        axes.set_title(style.wrapped(cases[0].label_without(row_key, column_key)))
        axes.grid(False)
        if has_labels:
            for place, point in enumerate(grid):
                text = _cell_text(point, is_flag)
                colour = "white" if shade(point.value) <= 0.55 else "black"
                axes.text(place % columns, place // columns, text, ha="center", va="center", color=colour, size=8)
        elif bounds := [place for place, point in enumerate(grid) if point.is_lower_bound]:
            axes.plot(np.remainder(bounds, columns), np.floor_divide(bounds, columns), "k.", markersize=1.5)
    style.label(figure, panels, column_key, row_key)
    label = column_label(results, column) if is_flag else typical_label(results, column)
    bar = figure.colorbar(image, ax=panels, label=style.wrapped(label, 24 if rows < 4 else 40))
    if is_flag:
        bar.ax.yaxis.set_major_formatter(PercentFormatter(1))
    elif results.kinds[column] == "count":
        style.short_ticks(bar.ax.yaxis)
    caption = f"{_described(results, column)}."
    if any(point.is_lower_bound for grid in grids for point in grid):
        caption += f" {'≥' if has_labels else 'A dot'} marks a lower bound, where the runs reached the cap."
    return Drawing(figure, caption + shown_note(results, sum(map(len, grids))))
