"""The short table of outcomes that the terminal and the report both open with."""

from tuisig.analysis.results import Results
from tuisig.analysis.wording import MISSING, counted, mean_text, median_text
from tuisig.core.case import Case


def extent(results: Results) -> str:
    experiment = results.experiment
    total, done = len(experiment.cases) * experiment.runs, results.finished_runs()
    size = f"{counted(len(experiment.cases), 'case')} × {counted(experiment.runs, 'run')}"
    return size if done == total else f"{size}, of which {done:,} have finished"


def warnings(results: Results) -> list[str]:
    is_whole = results.finished_runs() == len(results.experiment.cases) * results.experiment.runs
    unfinished = "The batch is unfinished. Short runs finish first, so these figures may be biased."
    return [*results.experiment.warnings, *[unfinished] * (not is_whole)]


def overview(results: Results, cases: tuple[Case, ...], columns: list[str]) -> tuple[list[str], list[list[str]]]:
    """Headings and rows."""
    with_median = "steps" in columns
    rows = []
    for case in cases:
        estimates = results.estimates(case)
        cells = [
            MISSING
            if column == "converged" and case.parameters.stop == "never"
            else mean_text(estimates[column], results.kinds[column] == "flag")
            for column in columns
        ]
        rows.append([case.label, *cells, *[median_text(estimates["steps"])] * with_median])
    return ["case", *columns, *["median steps"] * with_median], rows


def legend(rows: list[list[str]]) -> str:
    text = "Means and shares have 95% intervals."
    if any(cell.startswith("≥") for row in rows for cell in row[1:]):
        text += " ≥ is a lower bound, from capped runs."
    return text
