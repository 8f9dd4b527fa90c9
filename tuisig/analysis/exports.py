"""Writes the files of a results folder from its store."""

import re
from pathlib import Path

from tuisig.analysis.results import Results
from tuisig.analysis.tables import write_csv


def export(results: Results, folder: Path, report: bool = True) -> None:
    runs, page = folder / "runs.csv", folder / "report.html"
    size_before, figures_before = runs.exists() and runs.stat().st_size, _figures_in(page)
    write_csv(runs, *results.run_slabs())
    write_csv(folder / "series.csv", *results.series_slabs())
    write_csv(folder / "languages.csv", *results.language_slabs())
    write_csv(folder / "summary.csv", *results.summary_slabs())
    write_csv(folder / "tests.csv", *results.test_slabs())
    if report:
        from tuisig.analysis.report import write_report

        write_report(results, folder)
    elif figures_before and size_before != runs.stat().st_size:
        page.unlink()  # it shows other runs than the tables do
    for outdated in figures_before - _figures_in(page):
        (folder / outdated).unlink(missing_ok=True)


def _figures_in(page: Path) -> set[str]:
    """The files that a report links to, which are the ones that tuisig drew."""
    html = page.read_bytes() if page.exists() else b""
    return set(map(bytes.decode, re.findall(rb'<a href="(figures/[\w-]+\.(?:svg|pdf))">', html)))
