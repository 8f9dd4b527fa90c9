"""Writes the files of a results folder from its store, unless they are current."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tuisig.analysis.results import Results
from tuisig.analysis.tables import Slab, write_csv
from tuisig.analysis.trends import FIT_COLUMNS
from tuisig.batch.replacing import replacing

LEDGER = ".exports.json"
REPORT = "report.html"


class Entry(NamedTuple):
    """What the ledger knows of a file that tuisig wrote."""

    source: str  # a digest of what it was made from
    size: int
    modified: int


class Ledger:
    """Tells the files that tuisig wrote from the user's, and those that are current from those that are not."""

    def __init__(self, folder: Path, source: str) -> None:
        self.folder, self.source = folder, source
        try:
            self.entries = {name: Entry(*entry) for name, entry in json.loads((folder / LEDGER).read_bytes()).items()}
        except (FileNotFoundError, ValueError):
            self.entries = {}

    def _entry(self, name: str) -> Entry:
        status = (self.folder / name).stat()
        return Entry(self.source, status.st_size, status.st_mtime_ns)

    def is_current(self, name: str) -> bool:
        return (self.folder / name).is_file() and self.entries.get(name) == self._entry(name)

    def is_outdated(self, name: str) -> bool:
        return name not in self.entries or self.entries[name].source != self.source

    def note(self, names: list[str], is_whole: bool = True) -> None:
        self.entries |= {name: self._entry(name) if is_whole else Entry("", 0, 0) for name in names}
        self._save()

    def _save(self) -> None:
        with replacing(self.folder / LEDGER) as path:
            path.write_text(json.dumps(self.entries), encoding="utf-8")

    def remove(self, names: list[str]) -> None:
        for name in names:
            (self.folder / name).unlink(missing_ok=True)
            self.entries.pop(name, None)
        self._save()


def export(results: Results, folder: Path, report: bool = True) -> None:
    ledger = Ledger(folder, _source(results))
    for name, slabs in tables(results).items():
        if not ledger.is_current(name) and not is_users_file(folder / name):
            write_csv(folder / name, *slabs())
            ledger.note([name])
    drawn = _drawn_files(results, ledger)
    if report and not all(map(ledger.is_current, [REPORT, *drawn])):
        from tuisig.analysis.figures import catalogue
        from tuisig.analysis.report import write_report

        figures = catalogue(results)
        files = _figure_files(figures)
        ledger.remove([name for name in drawn if name not in files])
        ledger.note([*files, REPORT], is_whole=False)  # so that an interruption leaves no figure unaccounted for
        write_report(results, figures, folder)
        ledger.note([*files, REPORT])
    elif not report and ledger.is_outdated(REPORT):
        ledger.remove([*drawn, REPORT])  # it would show other runs or columns than the tables do


def tables(results: Results) -> dict[str, Callable[[], tuple[list[str], Iterator[Slab]]]]:
    return {
        "runs.csv": results.run_slabs,
        "series.csv": results.series_slabs,
        **{f"{name}.csv": partial(results.table_slabs, name) for name in results.table_names},
        "summary.csv": results.summary_slabs,
        "tests.csv": results.test_slabs,
        "fits.csv": results.fit_slabs,
    }


def is_users_file(path: Path) -> bool:
    """Older folders had no `fits.csv`, so that name may be taken."""
    return (
        path.name == "fits.csv" and path.is_file() and not path.read_bytes().startswith(",".join(FIT_COLUMNS).encode())
    )


def _source(results: Results) -> str:
    """Runs are only ever added, and never change, so their numbers and the experiment decide every export."""
    finished = [results.finished_runs(case) for case in results.experiment.cases]
    digest = hashlib.sha256(repr([version("tuisig"), results.experiment.name, finished]).encode())
    for name, data in sorted(results.store.files().items()):
        digest.update(name.encode() + data)
    return digest.hexdigest()


def _drawn_files(results: Results, ledger: Ledger) -> list[str]:
    """The figures that tuisig drew. A report from before there were ledgers has them under the standard names."""
    if REPORT not in ledger.entries and (ledger.folder / REPORT).exists():
        kinds = "trajectory", "distribution", "sweep", "heat_map"
        names = [f"{kind}-{column}" for kind in kinds for column in results.kinds]
    else:
        names = [Path(name).stem for name in ledger.entries if name.startswith("figures/")]
    return _figure_files(name for name in dict.fromkeys(names) if "/" not in name)


def _figure_files(names: Iterable[str]) -> list[str]:
    return [f"figures/{name}.{form}" for name in names for form in ("svg", "pdf")]
