"""Figures with time along the bottom: trajectories, and the share of runs that have yet to converge."""

import math
import warnings
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from tuisig.analysis import design, style
from tuisig.analysis.bands import Band, log_time_start
from tuisig.analysis.drawing import Drawing
from tuisig.analysis.figures.axes import column_label, panels_of_lines, shown_note, value_axis
from tuisig.analysis.findings import unit_of
from tuisig.analysis.results import Results
from tuisig.core.arrays import Reals
from tuisig.core.case import Case

WIDEST_JOINED_GAP = 1 / 12  # of the time axis; a line across more would make up a shape
MOST_CURVE_STEPS = 500


def trajectories(results: Results, measure: str) -> Drawing:
    dealt = panels_of_lines(results)
    cases = [case for _, lines in dealt for case in lines.values()]
    bands = {case.index: band for case in cases if (band := results.band(case, measure))}
    start = log_time_start(list(bands.values()))
    end = max((band.steps[-1] for band in bands.values()), default=1)
    figure, panels = style.panels(len(dealt))
    handles = {}
    for axes, (title, lines) in zip(panels, dealt, strict=True):
        if start:
            style.log_scale(axes.xaxis)
        else:
            style.short_ticks(axes.xaxis)
        for index, (label, case) in enumerate(lines.items()):
            if case.index in bands:
                handles[label] = _draw_band(axes, bands[case.index], start, end, style.line_style(index))
        for step in {change.at for case in lines.values() for change in case.parameters.changes}:
            axes.axvline(step, color=style.GREY, linewidth=0.7, linestyle=":")
        axes.set(title=style.wrapped(title), xlim=(start, 1.1 * end) if start else (0, 1.01 * end))
    _scale_to_measure(panels[0], results, measure, cases, list(bands.values()))
    style.label(figure, panels, unit_of(results, "steps"), column_label(results, measure))
    style.legend(figure, handles)
    caption = "Median of the recorded runs, with a band between the quartiles."
    if results.experiment.has_stop:
        caption += " A stopped run keeps its last value, and a line ends with its last run."
    if any(case.parameters.changes for case in cases):
        caption += " Dotted upright lines mark changes."
    return Drawing(figure, caption + shown_note(results, len(bands)))


def _draw_band(axes: Axes, band: Band, log_start: float | None, end: float, look: dict[str, Any]) -> Any:
    """Points that are far from their neighbours are drawn as points, with no line between."""
    if log_start:
        first = max(np.searchsorted(band.steps, log_start, side="right") - 1, np.searchsorted(band.steps, 1))
        band = Band(*(values[first:] for values in band))
    gaps = np.diff(np.log(band.steps)) / math.log(end / log_start) if log_start else np.diff(band.steps) / end
    breaks = np.flatnonzero((gaps > WIDEST_JOINED_GAP) & (np.diff(band.steps) > 1)) + 1
    steps, low, median, high = (np.insert(values.astype(float), breaks, np.nan) for values in band)
    axes.fill_between(steps, low, high, color=look["color"], alpha=0.15, linewidth=0)
    apart = np.union1d(breaks - 1, breaks)
    if len(apart):
        axes.vlines(band.steps[apart], band.low[apart], band.high[apart], look["color"], alpha=0.3, linewidth=3)
    dots = np.union1d(apart, [len(band.steps) - 1])
    axes.plot(band.steps[dots], band.median[dots], "o", color=look["color"], markersize=3)
    return axes.plot(steps, median, **look)[0]


def _scale_to_measure(axes: Axes, results: Results, measure: str, cases: list[Case], bands: list[Band]) -> None:
    """The measure's whole range, unless the runs use little of it."""
    if not bands:
        return
    floors, ceilings = zip(*(results.measures[measure].limits(case.parameters) for case in cases), strict=True)
    lowest, highest = min(band.low.min() for band in bands), max(band.high.max() for band in bands)
    if math.isfinite(max(ceilings)) and min(floors) <= lowest and 0 < highest <= max(ceilings):
        top = min(max(ceilings), 2 * highest)
        bottom = min(floors) if math.isfinite(min(floors)) else lowest
        axes.set_ylim(bottom - 0.02 * (top - bottom), top + 0.04 * (top - bottom) if top > bottom else None)
    elif min(floors) == 0 <= lowest:
        peaks = [band.high.max() for band in bands]
        if 0 < 30 * min(peaks) < highest:
            value_axis(axes.yaxis, results, measure, peaks, log=True)
        else:
            axes.set_ylim(bottom=0)


def survival_curve(times: Reals, is_capped: Reals) -> tuple[Reals, Reals, Reals, Reals]:
    """Kaplan and Meier's estimate from each time on, and the ends of its 95% interval."""
    from scipy import stats

    curve = stats.ecdf(stats.CensoredData.right_censored(times, is_capped)).sf
    with warnings.catch_warnings(action="ignore"):  # it has no interval while the estimate is 0 or 1
        interval = curve.confidence_interval(method="log-log")
    return curve.quantiles, curve.probabilities, interval.low.probabilities, interval.high.probabilities


def survival(results: Results, column: str) -> Drawing:
    dealt = panels_of_lines(results)
    curves = {}
    for case in (case for _, lines in dealt for case in lines.values()):
        if case.parameters.stop != "never" and results.estimates(case)[column].count:
            outcomes = results.outcomes(case)
            curves[case.index] = survival_curve(outcomes[column], outcomes["converged"] == 0)
    first = min((times[0] for times, *_ in curves.values()), default=0)
    last = max((times[-1] for times, *_ in curves.values()), default=1)
    is_logarithmic = 0 < 30 * first < last
    start = first / 1.5 if is_logarithmic else 0
    figure, panels = style.panels(len(dealt))
    handles = {}
    for axes, (title, lines) in zip(panels, dealt, strict=True):
        for index, (label, case) in enumerate(lines.items()):
            if case.index in curves:
                handles[label] = _draw_survival(axes, curves[case.index], start, style.line_style(index))
        if is_logarithmic:
            style.log_scale(axes.xaxis)
        else:
            style.short_ticks(axes.xaxis)
        end = 1.2 * last if is_logarithmic else 1.02 * max(last, 1)
        axes.set(title=style.wrapped(title), xlim=(start, end), ylim=(-0.03, 1.03))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    style.label(figure, panels, unit_of(results, column), "runs yet to converge")
    style.legend(figure, handles)
    caption = "Kaplan-Meier curves, with 95% intervals."
    if any(shares[-1] > 0 for _, shares, *_ in curves.values()):
        caption += " A triangle marks the cap, past which nothing is known."
    return Drawing(figure, caption + shown_note(results, len(curves)))


def _draw_survival(axes: Axes, curve: tuple[Reals, ...], start: float, look: dict[str, Any]) -> Any:
    kept = design.spread(range(len(curve[0])), MOST_CURVE_STEPS)
    times = np.append(start, curve[0][kept])
    shares, low, high = (np.append(1, values[kept]) for values in curve[1:])
    low, high = (np.where(np.isnan(ends), shares, ends) for ends in (low, high))
    axes.fill_between(times, low, high, step="post", color=look["color"], alpha=0.15, linewidth=0)
    if shares[-1] > 0:
        axes.plot(times[-1], shares[-1], ">", color=look["color"])
    return axes.step(times, shares, where="post", **look)[0]
