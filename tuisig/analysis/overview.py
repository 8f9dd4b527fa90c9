"""The short table of outcomes that the terminal and the report both show."""

import math
from collections.abc import Sequence

from tuisig.analysis.results import Results
from tuisig.analysis.wording import MISSING, counted, interval_text, mean_text
from tuisig.core.case import Case


def extent(results: Results) -> str:
    experiment = results.experiment
    total, done = len(experiment.cases) * experiment.runs, results.finished_runs()
    size = f"{counted(len(experiment.cases), 'case')} × {counted(experiment.runs, 'run')}"
    return size if done == total else f"{size}, of which {done:,} have finished"


def warnings(results: Results) -> list[str]:
    experiment = results.experiment
    found = list(experiment.warnings)
    if results.finished_runs() < len(experiment.cases) * experiment.runs:
        found.append("The batch is unfinished. Short runs finish first, so these figures may be biased.")
    for column in results.key_columns:
        counts = ((results.estimates(case)[column].count, results.finished_runs(case)) for case in experiment.cases)
        if lacking := sum(finished - count for count, finished in counts if count):
            found.append(f"{column} has no value in {counted(lacking, 'run')}, which its figures leave out.")
    return found


def overview(results: Results, cases: Sequence[Case], columns: list[str]) -> tuple[list[str], list[list[str]]]:
    """Headings and rows."""

    def cell(case: Case, column: str) -> str:
        if math.isnan(results.typical(case, column).value):
            return MISSING
        if results.is_time(column):
            return interval_text(results.typical(case, column))
        return mean_text(results.estimates(case)[column], results.kinds[column] == "flag")

    head = [f"median {column}" if results.is_time(column) else column for column in columns]
    return ["case", *head], [[case.label, *(cell(case, column) for column in columns)] for case in cases]


def legend(rows: list[list[str]]) -> str:
    cells = [cell for row in rows for cell in row[1:]]
    sentences = ["Intervals are 95%."]
    if any(cell.startswith("≥") for cell in cells):
        sentences.append("≥ is a lower bound, from runs that reached max_steps.")
    if any("?" in cell for cell in cells):
        sentences.append("? lies past the cap.")
    return " ".join(sentences)
