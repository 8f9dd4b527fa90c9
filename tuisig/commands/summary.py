"""The summary of a batch in the terminal, within 80 columns."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from tuisig.analysis import design, exports, overview
from tuisig.analysis.bands import Band, log_time_start
from tuisig.analysis.findings import trend_sentences, unit_of
from tuisig.analysis.results import Results
from tuisig.analysis.wording import number, short
from tuisig.commands.terminal import out
from tuisig.core.arrays import Reals
from tuisig.core.case import Case

WIDTH = 80
MOST_CASES = 30
LABEL_WIDTH = 30
CHART_WIDTH = 36


def plain_table(*columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column(columns[0], overflow="fold")
    for column in columns[1:]:
        table.add_column(column, justify="right", overflow="fold")
    return table


def print_summary(results: Results) -> None:
    experiment, width = results.experiment, min(WIDTH, out.width)
    out.print(Text.assemble((experiment.title, "bold"), f"  {overview.extent(results)}\n"), width=width)
    if design.sampled_keys(experiment):  # a few of its cases would say little
        out.print(*results.findings, "Intervals are 95%. Each case is in summary.csv.", sep="\n\n", width=width)
    else:
        _print_table(results, experiment.cases[:MOST_CASES], width)
        _print_chart(results, experiment.cases[:MOST_CASES], width)
        if fits := [sentence for column in results.key_columns for sentence in trend_sentences(results, column)]:
            out.print("", *fits, sep="\n", width=width)
    for warning in overview.warnings(results):
        out.print(f"\nNote: {warning}", style="yellow", width=width)


def print_files(results: Results, folder: Path) -> None:
    for name in exports.tables(results):
        if exports.is_users_file(folder / name):
            out.print(f"\nNote: {name} is not tuisig's, so it is left as it is.", style="yellow")
    out.print(f"\nResults are in {folder}", style="bold", soft_wrap=True)
    names = *exports.tables(results), exports.REPORT, "figures"
    out.print(" ".join(name for name in names if (folder / name).exists()), style="dim", width=min(WIDTH, out.width))


def _print_table(results: Results, cases: Sequence[Case], width: int) -> None:
    """With as many of the key columns as fit."""
    columns = results.key_columns
    head, rows = overview.overview(results, cases, columns)
    while len(columns) > 1 and _width([head, *rows]) > width:
        columns = columns[:-1]
        head, rows = overview.overview(results, cases, columns)
    table = plain_table(*head)
    for row in rows:
        table.add_row(*row)
    out.print(table, width=width)
    legend = overview.legend(rows)
    if left_out := len(results.experiment.cases) - len(cases):
        legend += f" The other {left_out:,} cases are in summary.csv."
    out.print(legend, style="dim", width=width)


def _width(rows: list[list[str]]) -> int:
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    return min(widths[0], LABEL_WIDTH) + sum(widths[1:]) - 2


def _print_chart(results: Results, cases: Sequence[Case], width: int) -> None:
    """The median over time where runs were recorded, and otherwise the final mean as a bar."""
    name, levels = results.headline, "_.-=*#" if out.options.ascii_only else "▁▂▃▄▅▆▇█"
    bands = [(case, band) for case in cases if (band := results.band(case, name))]
    means = [(case, mean) for case in cases if not math.isnan(mean := results.estimates(case)[name].mean)]
    shown = [value for _, band in bands for value in band.median] or [mean for _, mean in means]
    if not shown:
        return
    low, high = _scale(results, cases, shown)
    chart = Table.grid(padding=(0, 2, 0, 0))
    label_width = min(max(cell_len(case.label) for case in cases), width // 2 + 4)
    chart_width = max(8, min(CHART_WIDTH, width - label_width - 11))
    chart.add_column(max_width=label_width, overflow="fold")
    if bands:
        steps, over = _time_axis([band for _, band in bands], unit_of(results, "steps"), chart_width)
        title = f"Median {name} {over}"
        for case, band in bands:
            heights = (_sampled(band, steps) - low) / (high - low) * (len(levels) - 1)
            line = "".join(" " if math.isnan(height) else levels[round(height)] for height in heights)
            chart.add_row(case.label, Text(line, "cyan"), number(band.median[-1]))
    else:
        title = f"Mean final {name}"
        for case, mean in means:
            bar = levels[-1] * round(chart_width * (mean - low) / (high - low))
            chart.add_row(case.label, Text(bar, "cyan"), number(mean))
    out.print(f"\n{title}, from {short(low)} to {short(high)}", width=width)
    out.print(chart, width=width)


def _scale(results: Results, cases: Sequence[Case], shown: list[float]) -> tuple[float, float]:
    """The headline's limits where it has them, and otherwise the range of its values."""
    measure = results.measures[results.headline]
    floors, ceilings = zip(*(measure.limits(case.parameters) for case in cases), strict=True)
    low = min(filter(math.isfinite, [*floors, *shown]))
    high = max(shown if measure.kind == "count" else filter(math.isfinite, [*ceilings, *shown]))
    return low, high if high > low else low + max(1, abs(low))


def _time_axis(bands: list[Band], unit: str, columns: int) -> tuple[Reals, str]:
    """The step of each column, and the axis in words."""
    end = max(band.steps[-1] for band in bands)
    if start := log_time_start(bands):
        return np.geomspace(start, end, columns), f"over {short(round(start))} to {short(end)} {unit} (log time)"
    return np.linspace(0, end, columns), f"over {number(end)} {unit}"


def _sampled(band: Band, steps: Reals) -> Reals:
    """The latest measured median at each step. It is NaN before the first, and once the runs are over."""
    places = np.searchsorted(band.steps, steps, side="right") - 1
    is_over = np.append(False, steps[:-1] >= band.steps[-1])
    return np.where((places < 0) | is_over, np.nan, band.median[places])
