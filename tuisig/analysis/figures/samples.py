"""Sampled cases: an outcome against each key, and the keys by their influence."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from tuisig.analysis import design, style
from tuisig.analysis.drawing import Drawing
from tuisig.analysis.figures.axes import MOST_LINES, MOST_PANELS, shown_note, typical_label, value_axis
from tuisig.analysis.figures.sweeps import draw_threshold
from tuisig.analysis.findings import LEVEL, unit_of
from tuisig.analysis.results import Results
from tuisig.core.case import Case

MOST_VECTOR_DOTS = 500


def against_each_key(results: Results, column: str) -> Drawing:
    sampled = design.sampled_keys(results.experiment)
    groups = design.spread(design.groups(results.experiment, *sampled), MOST_LINES)
    ranked = next((list(each.influences) for each in results.trends.rankings if each.column == column), sampled)
    keys = ranked[:MOST_PANELS]
    figure, panels = style.panels(len(keys))
    handles = {}
    for axes, key in zip(panels, keys, strict=True):
        for index, group in enumerate(groups):
            cases = design.along(group, key)
            handles[group[0].label_without(*sampled)] = _draw_dots(axes, results, column, key, cases, index)
            for fit in results.trends.thresholds:
                if (fit.column, fit.key) == (column, key) and fit.cases[0].index in {case.index for case in cases}:
                    places = np.array([case.varied[key] for case in cases])
                    draw_threshold(axes, fit.at, places, style.COLOURS[index])
        if results.experiment.setup.sample[key].log:
            style.log_scale(axes.xaxis)
        axes.set_xlabel(key)
    points = [results.typical(case, column) for group in groups for case in group]
    value_axis(panels[0].yaxis, results, column, [point.value for point in points])
    style.label(figure, panels, "", typical_label(results, column))
    style.legend(figure, handles)
    caption = "A dot for each case."
    if len(keys) > 1:
        caption += " The other keys vary from dot to dot, and the most influential key comes first."
    if any(point.is_lower_bound for point in points):
        caption += " Open markers are lower bounds, since the runs reached the cap."
    if any(fit.column == column for fit in results.trends.thresholds):
        caption += " Upright lines mark the crossings of one half, with their 95% intervals."
    return Drawing(figure, caption + shown_note(results, len(points)))


def _draw_dots(axes: Axes, results: Results, column: str, key: str, cases: list[Case], index: int) -> object:
    places = np.array([case.varied[key] for case in cases])
    points = [results.typical(case, column) for case in cases]
    values, is_bound = np.array([p.value for p in points]), np.array([p.is_lower_bound for p in points], bool)
    is_many = len(cases) > MOST_VECTOR_DOTS
    look: dict[str, Any] = {"color": style.COLOURS[index], "markersize": 2 if is_many else 4, "alpha": 0.6}
    look["rasterized"] = is_many
    axes.plot(places[is_bound], values[is_bound], style.MARKERS[index], mfc="none", mew=0.7, **look)
    return axes.plot(places[~is_bound], values[~is_bound], style.MARKERS[index], mew=0, **look)[0]


def influences(results: Results, column: str) -> Drawing:
    rankings = design.spread([each for each in results.trends.rankings if each.column == column], MOST_LINES)
    keys = list(rankings[0].influences)
    figure, (axes,) = style.panels(1, height=1 + len(keys) * (0.2 + 0.12 * len(rankings)))
    thickness, handles = 0.7 / len(rankings), {}
    for index, ranking in enumerate(rankings):
        rows = np.arange(len(keys)) + thickness * (index - (len(rankings) - 1) / 2)
        colour, found = style.COLOURS[index], [ranking.influences[key] for key in keys]
        faces = [colour if ranking.p_holm[key] < LEVEL else "white" for key in keys]
        bars = axes.barh(rows, [each.explained for each in found], 0.9 * thickness, color=faces, edgecolor=colour)
        axes.bar_label(bars, [f"ρ = {each.rho:z.2f}".replace("-", "−") for each in found], padding=4, size=8)
        handles[ranking.cases[0].label_without(*keys)] = Patch(color=colour)
    axes.set_yticks(range(len(keys)), keys)
    axes.set(xlim=(0, 1.14), ylim=(len(keys) - 0.4, -0.6), xlabel=f"variance in {unit_of(results, column)} explained")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", visible=False)
    style.legend(figure, handles)
    caption = (
        "The share of the variance in the outcome's ranks that each key explains by itself, with Spearman's ρ. "
        "Open bars could be chance, at 5% after Holm's correction."
    )
    return Drawing(figure, caption)
