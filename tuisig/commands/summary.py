"""The summary of a batch in the terminal, within 80 columns."""

from pathlib import Path

import numpy as np
from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from tuisig.analysis import overview
from tuisig.analysis.results import Results
from tuisig.analysis.wording import number, short
from tuisig.batch.folder import EXPORTS
from tuisig.commands.terminal import out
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
    experiment, cases = results.experiment, results.experiment.cases[:MOST_CASES]
    width = min(WIDTH, out.width)
    out.print(Text.assemble((experiment.title, "bold"), f"  {overview.extent(results)}\n"), width=width)

    columns = results.key_columns
    head, rows = overview.overview(results, cases, columns)
    while len(columns) > 1 and _width([head, *rows]) > width:
        columns = columns[:-1]
        head, rows = overview.overview(results, cases, columns)
    table = plain_table(*head)
    for row in rows:
        table.add_row(*row)
    out.print(table, width=width)
    more = f" The other {len(experiment.cases) - len(cases):,} cases are in summary.csv." * (
        len(experiment.cases) > len(cases)
    )
    out.print(overview.legend(rows) + more, style="dim", width=width)
    out.print()
    _print_chart(results, cases, width)
    for warning in overview.warnings(results):
        out.print(f"\nNote: {warning}", style="yellow", width=width)


def print_files(results: Results, folder: Path) -> None:
    width = min(WIDTH, out.width)
    out.print(f"\nResults are in {folder}", style="bold", soft_wrap=True)
    out.print(" ".join(name for name in EXPORTS if (folder / name).exists()), style="dim", width=width)


def _width(rows: list[list[str]]) -> int:
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    return min(widths[0], LABEL_WIDTH) + sum(widths[1:]) - 2


def _print_chart(results: Results, cases: tuple[Case, ...], width: int) -> None:
    """The median over time where runs were recorded, and otherwise the final mean as a bar."""
    name, levels = results.headline, "_.-=*#" if out.options.ascii_only else "▁▂▃▄▅▆▇█"
    bands = [results.band(case, name) for case in cases]
    means = [results.estimates(case)[name].mean for case in cases]
    limits = next(measure for measure in results.experiment.measures if measure.name == name).limits
    low, high = limits(cases[0].parameters)[0], max(limits(case.parameters)[1] for case in cases)
    if results.kinds[name] == "count":
        high = min(high, np.nanmax([1, *means, *(band.median.max() for band in bands if band)]))
    end = max((band.steps[-1] for band in bands if band), default=0)
    over_time = f"Median {name} over {number(end)} {cases[0].parameters.step_name}s"
    out.print(f"{over_time if end else f'Mean final {name}'}, from {short(low)} to {short(high)}", width=width)
    chart = Table.grid(padding=(0, 2, 0, 0))
    chart.add_column(max_width=LABEL_WIDTH, overflow="fold")
    for case, band, mean in zip(cases, bands, means, strict=True):
        if band:
            values = band.median[np.searchsorted(band.steps, np.linspace(0, end, CHART_WIDTH), side="right") - 1]
            heights = (
                (np.nan_to_num((values - low) / (high - low)) * (len(levels) - 1)).round().clip(0, len(levels) - 1)
            )
            chart.add_row(case.label, Text("".join(levels[int(h)] for h in heights), "cyan"), number(values[-1]))
        elif not end and not np.isnan(mean):
            chart.add_row(
                case.label, Text(levels[-1] * round(CHART_WIDTH * (mean - low) / (high - low)), "cyan"), number(mean)
            )
    out.print(chart, width=width)
