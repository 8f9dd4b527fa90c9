"""How the runs of each case ended: shares, box plots and histograms."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tuisig.analysis import design, style
from tuisig.analysis.drawing import Drawing
from tuisig.analysis.figures.axes import column_label, shown_note, typical_label, value_axis
from tuisig.analysis.results import Results
from tuisig.core.arrays import Reals
from tuisig.core.case import Case

MOST_ROWS = 30
MOST_DOTS = 200
MOST_HISTOGRAMS = 16
MOST_BARS = 40


def _rows(cases: list[Case]) -> tuple[Figure, Axes]:
    figure, (axes,) = style.panels(1, height=0.9 + 0.33 * len(cases))
    axes.set_yticks(range(len(cases)), [style.wrapped(case.label, 44) for case in cases])
    axes.set_ylim(len(cases) - 0.4, -0.6)
    axes.grid(axis="y", visible=False)
    return figure, axes


def shares(results: Results, column: str) -> Drawing:
    cases = design.spread(results.experiment.cases, MOST_ROWS)
    figure, axes = _rows(cases)
    for row, case in enumerate(cases):
        share, low, high, _ = results.typical(case, column)
        if not math.isnan(share):
            axes.barh(row, share, 0.55, xerr=[[share - low], [high - share]], color=style.COLOURS[0], capsize=2)
    axes.set_xlabel(typical_label(results, column))
    value_axis(axes.xaxis, results, column, [])
    return Drawing(figure, "Share of runs, with Wilson's 95% interval." + shown_note(results, len(cases)))


def boxes(results: Results, column: str) -> Drawing:
    cases = design.spread(results.experiment.cases, MOST_ROWS)
    figure, axes = _rows(cases)
    extremes, any_capped = [], False
    for row, case in enumerate(cases):
        outcomes = results.outcomes(case)
        values, cap = outcomes[column][np.isfinite(outcomes[column])], results.cap(case, column, outcomes)
        if len(values):
            _draw_box(axes, row, values, cap)
            extremes += [values.min(), values.max()]
            any_capped |= math.isfinite(cap)
    axes.set_xlabel(column_label(results, column))
    value_axis(axes.xaxis, results, column, extremes)
    caption = "Quartiles, with whiskers to the least and greatest of all runs, and a dot for each run"
    caption += f" of the first {MOST_DOTS}." if results.experiment.runs > MOST_DOTS else "."
    if any_capped:
        caption += " Triangles are runs that reached the cap, and a box that would rest on those is left out."
    return Drawing(figure, caption + shown_note(results, len(cases)))


def _draw_box(axes: Axes, row: int, values: Reals, cap: float) -> None:
    least, low, median, high, most = np.percentile(values, [0, 25, 50, 75, 100])
    axes.plot([least, most], [row, row], color=style.INK, linewidth=0.9, marker="|", markersize=7, zorder=2)
    if np.percentile(values, 75, method="higher") < cap:
        axes.barh(row, high - low, 0.6, low, fill=False, edgecolor=style.INK, linewidth=0.9, zorder=3)
        axes.plot([median, median], [row - 0.3, row + 0.3], color=style.INK, linewidth=2, solid_capstyle="butt")
    axes.use_sticky_edges = False
    dots = values[:MOST_DOTS]
    heights = row + 0.5 * ((np.arange(len(dots)) * 0.618 + 0.5) % 1 - 0.5)  # golden steps spread them evenly
    for which, marker, colour in (dots < cap, "o", style.COLOURS[0]), (dots >= cap, ">", style.COLOURS[1]):
        if which.any():
            axes.plot(dots[which], heights[which], marker, color=colour, markersize=3.3, alpha=0.5, mew=0, zorder=1)
    if most >= cap:
        axes.plot(most, row, ">", color=style.COLOURS[1], zorder=4)


def histograms(results: Results, column: str) -> Drawing:
    cases = [case for case in results.experiment.cases if results.estimates(case)[column].count]
    cases = design.spread(cases, MOST_HISTOGRAMS if len(cases) <= MOST_ROWS else 6)
    counts = [values[np.isfinite(values)] for values in (results.outcomes(case)[column] for case in cases)]
    least, most = min(map(np.min, counts)), max(map(np.max, counts))
    figure, panels = style.panels(len(cases), height=2.6, row_height=1.25, most_columns=4 if len(cases) > 9 else 3)
    for axes, case, values in zip(panels, cases, counts, strict=True):
        first, last = (least, most) if most - least < MOST_BARS else (values.min(), values.max())
        width = math.ceil((last - first + 1) / MOST_BARS)  # whole numbers, so that all bars span as many values
        edges = np.arange(first, last + width + 1, width) - 0.5
        heights = np.histogram(values, edges)[0] / len(values)
        is_drawn = heights > 0
        axes.bar(edges[:-1][is_drawn] + width / 2, heights[is_drawn], 0.85 * width, color=style.COLOURS[0])
        margin = max(0.2, (4 - (edges[-1] - edges[0])) / 2)
        axes.set_xlim(max(edges[0] - margin, min(first, 0) - 0.7), edges[-1] + margin)
        axes.xaxis.set_major_locator(MaxNLocator(4 if len(cases) > 1 else 12, integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="x", visible=False)
        if len(results.experiment.cases) > 1:
            axes.set_title(style.wrapped(case.label, 22 if len(cases) > 9 else 28), size=8)
    style.label(figure, panels, column_label(results, column), "share of runs")
    caption = "Values at the end of the runs."
    if most - least >= MOST_BARS and len(cases) > 1:
        caption += " Each panel has a range of its own."
    return Drawing(figure, caption + shown_note(results, len(cases)))
