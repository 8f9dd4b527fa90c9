"""An experiment's figures: trajectories, distributions, outcomes by swept key, and heat maps."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tuisig.analysis import style
from tuisig.analysis.results import Band, Results
from tuisig.analysis.wording import percent, short
from tuisig.core.case import Case
from tuisig.core.values import brief

T = TypeVar("T")

MOST_LINES = 8
MOST_PANELS = 9
MOST_ROWS = 30
MOST_DOTS = 200
MOST_COLUMNS = 5


class Drawing(NamedTuple):
    name: str
    caption: str
    figure: Figure


def drawings(results: Results) -> Iterator[Drawing]:
    experiment = results.experiment
    swept = [key for key, values in experiment.setup.sweep.items() if len(values) > 1]
    traced = [m.name for m in experiment.measures if m.name in (results.headline, "known_messages", "force")]
    if experiment.setup.record_runs:
        yield from (trajectories(results, measure) for measure in traced)
    for column in results.key_columns[:MOST_COLUMNS]:
        if results.kinds[column] != "flag" or not swept:
            yield _distribution(results, column)
        if swept:
            yield _by_key(results, column, swept[-1])
        if len(swept) > 1:
            yield _heat_map(results, column, swept[-2], swept[-1])


def _spread(items: Sequence[T], most: int) -> list[T]:
    """All of them, or as many as fit from first to last."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]


def _shown(count: int, total: int) -> str:
    return f" {count:,} of the {total:,} cases are shown." if count < total else ""


def _grouped(results: Results, *keys: str) -> dict[str, list[Case]]:
    """Cases that differ only in some swept keys, by what else tells them apart."""
    experiment = results.experiment
    sweep = experiment.setup.sweep
    per_named_case = math.prod(map(len, sweep.values()))
    groups: dict[Any, list[Case]] = {}
    for case in experiment.cases:
        others = (repr(case.varied[key]) for key in sweep if key not in keys)
        groups.setdefault((case.index // per_named_case, *others), []).append(case)
    return {group[0].label_without(*keys) or str(i or ""): group for i, group in enumerate(groups.values())}


def _name(column: str, results: Results) -> str:
    words = column.replace("_", " ")
    return f"{results.experiment.cases[0].parameters.step_name}s" if column == "steps" else style.wrapped(words, 40)


def _file(kind: str, column: str, results: Results) -> str:
    return f"{kind}-{column if re.fullmatch('[a-z0-9_]{1,60}', column) else list(results.kinds).index(column)}"


def _value_axis(axes: Axes, axis: Any, results: Results, column: str, values: Sequence[float]) -> None:
    if results.kinds[column] == "flag":
        axis.set_major_formatter(PercentFormatter(1))
        axes.set(**{f"{axis.axis_name}lim": (-0.03, 1.03)})
    elif results.kinds[column] == "count":
        if len(values) and 0 < 30 * min(values) < max(values):
            axes.set(**{f"{axis.axis_name}scale": "log"})
        style.short_ticks(axis)


def trajectories(results: Results, measure: str) -> Drawing:
    experiment = results.experiment
    key = next(reversed(experiment.setup.sweep), "") if len(experiment.cases) > MOST_LINES else ""
    groups = _grouped(results, key) if key else {"": list(experiment.cases)}
    figure, panels = style.panels(min(len(groups), MOST_PANELS))
    limits = next(m for m in experiment.measures if m.name == measure).limits
    handles, top, count = {}, 0.0, 0
    for axes, (title, cases) in zip(panels, _spread(list(groups.items()), MOST_PANELS), strict=True):
        bands = [(case, results.band(case, measure)) for case in _spread(cases, MOST_LINES)]
        ends = [band.steps[-1] for _, band in bands if band]
        for index, (case, band) in enumerate(bands):
            if band:
                if case.parameters.stop != "never":
                    end = min(max(ends), case.parameters.max_steps)
                    band = Band(np.append(band.steps, end), *(np.append(values, values[-1]) for values in band[1:]))
                look = style.line_style(index)
                axes.fill_between(band.steps, band.low, band.high, color=look["color"], alpha=0.15, linewidth=0)
                label = f"{key}={brief(case.varied[key])}" if key else case.label
                (handles[label],) = axes.plot(band.steps, band.median, **look)
                top, count = max(top, min(limits(case.parameters)[1], 2 * band.high.max())), count + 1
                for change in case.parameters.changes:
                    axes.axvline(change.at, color="#777777", linewidth=0.7, linestyle=":")
        if ends and max(ends) > 20 * min(ends):
            powers = 10.0 ** np.arange(math.floor(math.log10(max(ends) / 200 + 1)), math.log10(max(ends)) + 0.01)
            axes.set_xscale("symlog", linthresh=powers[0], linscale=0.5)
            axes.set_xticks([0, *powers])
        axes.set(title=style.wrapped(title), xlim=(0, max(ends, default=1)))
        style.short_ticks(axes.xaxis)
    bottom = limits(experiment.cases[0].parameters)[0]
    is_bounded = math.isfinite(limits(experiment.cases[0].parameters)[1])
    panels[0].set_ylim(bottom, 1.04 * top if is_bounded and top > bottom else None)
    style.label(figure, panels, _name("steps", results), _name(measure, results))
    style.legend(figure, handles)
    caption = "Median of the recorded runs, with a band between the quartiles. A stopped run keeps its last value."
    if any(case.parameters.changes for case in experiment.cases):
        caption += " Dotted upright lines mark changes."
    return Drawing(f"trajectory-{measure}", caption + _shown(count, len(experiment.cases)), figure)


def _distribution(results: Results, column: str) -> Drawing:
    cases = _spread(results.experiment.cases, MOST_ROWS)
    figure, (axes,) = style.panels(1, height=1 + 0.38 * len(cases))
    is_flag, dots, any_capped = results.kinds[column] == "flag", [], False
    for row, case in enumerate(cases):
        estimate, columns = results.estimates(case)[column], results.outcomes(case)
        if estimate.count and is_flag:
            error = [[estimate.mean - estimate.low], [estimate.high - estimate.mean]]
            axes.barh(row, estimate.mean, 0.55, xerr=error, color=style.COLOURS[0], capsize=2)
        elif estimate.count:
            line = {"color": "#333333", "linewidth": 0.9}
            axes.boxplot(
                columns[column], positions=[row], widths=0.6, orientation="horizontal", showfliers=False,
                boxprops=line, whiskerprops=line, capprops=line, medianprops=line | {"linewidth": 2},
            )  # fmt: skip
            values = columns[column][:MOST_DOTS]
            capped = (columns["converged"][:MOST_DOTS] == 0) & estimate.mean_is_lower_bound
            heights = row + 0.5 * (np.arange(len(values)) * 0.618 % 1 - 0.5) * (len(values) > 1)
            for which, marker, colour in (~capped, "o", 0), (capped, ">", 1):
                axes.scatter(values[which], heights[which], 11, style.COLOURS[colour], marker=marker, alpha=0.5, lw=0)
            dots += values.tolist()
            any_capped |= bool(capped.any())
    axes.set_yticks(range(len(cases)), [style.wrapped(case.label, 36) for case in cases])
    axes.set(ylim=(len(cases) - 0.4, -0.6), xlabel=_name(column, results))
    axes.grid(axis="y", visible=False)
    _value_axis(axes, axes.xaxis, results, column, dots)
    caption = (
        "Share of runs, with Wilson's 95% interval."
        if is_flag
        else f"Quartiles at the end of the runs, and a dot for each of the first {MOST_DOTS}."
    )
    caption += " Triangles are runs that max_steps cut off." * any_capped
    return Drawing(
        _file("distribution", column, results), caption + _shown(len(cases), len(results.experiment.cases)), figure
    )


def key_axis(axes: Axes, values: Sequence[Any]) -> list[float]:
    """Where a swept key's values go: on a linear or logarithmic scale, or side by side."""
    is_numeric = all(isinstance(value, int | float) for value in values)
    is_wide = is_numeric and max(values) >= 30 * min(value for value in [*values, math.inf] if value > 0)
    places = list(values) if is_numeric and not (is_wide and min(values) == 0) else list(range(len(values)))
    if is_wide and min(values) > 0:
        axes.set_xscale("log")
        axes.minorticks_off()
    ticks = _spread(list(zip(places, values, strict=True)), 10)
    axes.set_xticks([place for place, _ in ticks], [style.wrapped(brief(value), 16) for _, value in ticks])
    return places


def _by_key(results: Results, column: str, key: str) -> Drawing:
    groups = _spread(list(_grouped(results, key).items()), MOST_LINES)
    figure, (axes,) = style.panels(1)
    places = np.array(key_axis(axes, [case.varied[key] for case in groups[0][1]]))
    handles, every, any_bound = {}, [], False
    is_ordered = any(isinstance(case.varied[key], int | float) for case in groups[0][1])
    for index, (label, cases) in enumerate(groups):
        estimates = [results.estimates(case)[column] for case in cases]
        rows = np.array([(e.mean, e.low, e.high, e.mean_is_lower_bound) for e in estimates])
        if is_ordered:
            handles[label] = style.means(axes, index, places, rows)
        else:  # side by side, and with no line
            handles[label] = style.means(axes, index, places + 0.08 * (index - (len(groups) - 1) / 2), rows, False)
        every += [estimate.mean for estimate in estimates if estimate.count]
        any_bound |= any(estimate.mean_is_lower_bound for estimate in estimates)
    axes.set(xlabel=key, ylabel=_name(column, results))
    _value_axis(axes, axes.yaxis, results, column, every)
    style.legend(figure, handles)
    caption = f"{'Share of runs' if results.kinds[column] == 'flag' else 'Mean'}, with its 95% interval."
    caption += " Open markers are lower bounds, since max_steps cut some runs off." * any_bound
    shown = _shown(sum(len(cases) for _, cases in groups), len(results.experiment.cases))
    return Drawing(_file("sweep", column, results), caption + shown, figure)


def _heat_map(results: Results, column: str, row_key: str, column_key: str) -> Drawing:
    groups = _spread(list(_grouped(results, row_key, column_key).items()), MOST_PANELS)
    figure, panels = style.panels(len(groups))
    shape = tuple(len(results.experiment.setup.sweep[key]) for key in (row_key, column_key))
    grids = [[results.estimates(case)[column] for case in cases] for _, cases in groups]
    means = np.ma.masked_invalid([[estimate.mean for estimate in grid] for grid in grids]).reshape(-1, *shape)
    is_flag = results.kinds[column] == "flag"
    low, high = (0, 1) if is_flag or not means.count() else (means.min(), means.max())
    for axes, (title, cases), grid, values in zip(panels, groups, grids, means, strict=True):
        image = axes.imshow(values, "viridis", vmin=low, vmax=high, aspect="auto", origin="lower", interpolation="none")
        for axis, key, line in (axes.xaxis, column_key, cases[: shape[1]]), (axes.yaxis, row_key, cases[:: shape[1]]):
            ticks = _spread(range(len(line)), 10 if len(panels) == 1 else 5)
            axis.set_ticks(ticks, [style.wrapped(brief(line[i].varied[key]), 14) for i in ticks])
        axes.set_title(style.wrapped(title))
        axes.grid(False)
        for place, estimate in enumerate(grid if shape[1] * min(len(panels), 3) <= 12 and shape[0] <= 12 else []):
            text = percent(estimate.mean) if is_flag else "≥" * estimate.mean_is_lower_bound + short(estimate.mean)
            colour = "white" if estimate.mean <= (low + high) / 2 else "black"
            axes.text(place % shape[1], place // shape[1], text, ha="center", va="center", color=colour, size=8)
    style.label(figure, panels, column_key, row_key)
    figure.colorbar(image, ax=panels, label=_name(column, results), format=PercentFormatter(1) if is_flag else None)
    caption = "Share of runs." if is_flag else "Mean."
    if any(estimate.mean_is_lower_bound for grid in grids for estimate in grid):
        caption += " Where max_steps cut runs off, it is only a lower bound."
    shown = _shown(sum(map(len, grids)), len(results.experiment.cases))
    return Drawing(_file("heat_map", column, results), caption + shown, figure)
