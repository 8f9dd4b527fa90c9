"""Writes the files of a results folder from its store."""

from pathlib import Path

from tuisig.analysis.results import Results
from tuisig.analysis.tables import write_csv


def export(results: Results, folder: Path, report: bool = True) -> None:
    write_csv(folder / "runs.csv", *results.run_slabs())
    write_csv(folder / "series.csv", *results.series_slabs())
    write_csv(folder / "languages.csv", *results.language_slabs())
    write_csv(folder / "summary.csv", *results.summary_slabs())
    write_csv(folder / "tests.csv", *results.test_slabs())
    if report:
        from tuisig.analysis.report import write_report

        write_report(results, folder)
