"""Reads the stores of tuisig 0.1.0.

They keep one experiment, by the number of each case, with a column for every measure of the model and no checksums.
Their checkpoints do not fit today's recorder, so runs that were under way start again.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tuisig.batch.chunks import RUNS, SERIES, Chunk, Finished
from tuisig.batch.database import Damaged, Database
from tuisig.batch.store import Store
from tuisig.batch.study import EXPERIMENT, FIRST_READER, Study, experiment_in
from tuisig.core.arrays import Columns
from tuisig.core.files import File
from tuisig.population.edges import was_misread

RELEASED_REVISION = "03b5844ec613"  # the hash of the source of 0.1.0's engines


def _facts(old: Database) -> dict[str, Any]:
    try:
        facts = {name: json.loads(text) for name, text in old.query("SELECT name, json FROM facts")}
        return {name: facts[name] for name in ("name", "revision", "versions", "measures")}
    except (ValueError, TypeError, KeyError):
        raise old.damaged() from None


def study_in(old: Database) -> tuple[Study, dict[str, bytes]]:
    """With its files. It is held to dynamics 1 only where that makes a difference."""
    facts, files = _facts(old), dict(old.query("SELECT name, data FROM files"))
    if b"\0" in files.get(EXPERIMENT, b"\0"):
        raise old.damaged()
    edge_files = (File(Path(name), data, name) for name, data in files.items() if name != EXPERIMENT)
    reader = FIRST_READER if any(map(was_misread, edge_files)) else {}
    latest, first = (Study.of(experiment_in(files, facts["name"], reader | keys)) for keys in ({}, {"dynamics": 1}))
    study = latest if latest.cases == first.cases else first
    return replace(study, versions=facts["versions"], is_released=facts["revision"] == RELEASED_REVISION), files


def convert(old: Database, store: Store, is_salvage: bool = False) -> None:
    study, files = study_in(old)
    measures = _facts(old)["measures"]
    store.add_study(study, files)
    for case, first, count, rows in old.surviving_rows("chunks", "case_, first, count, rows"):
        try:
            (identity, max_steps), is_recorded = study.cases[case], first < study.record_runs
            every = study.record_every if is_recorded else None
            chunk = Chunk(identity, max_steps, is_recorded, every, ((first, first + count),))
            tables = _tables(old, case, chunk, np.frombuffer(rows, "<f8").reshape(count, -1), measures)
        except (Damaged, ValueError, TypeError, IndexError):
            if is_salvage:
                continue
            raise old.damaged() from None
        store.add(chunk, Finished(tables, None))
    store.commit()


def _tables(old: Database, case: int, chunk: Chunk, rows: Any, measures: list[str]) -> dict[str, Columns]:
    """For want of checksums, it holds each run to what must be true of it."""
    steps, converged = rows[:, 0].astype(np.int64), rows[:, 1] == 1
    if not np.all((steps == chunk.max_steps) | (converged & (steps > 0))):
        raise old.damaged()
    tables = {RUNS: {"steps": steps, "converged": converged, **dict(zip(measures, rows.T[2:], strict=True))}}
    if not chunk.is_recorded:
        return tables
    series, languages = [], []
    for run, row in zip(chunk.span, rows, strict=True):
        query = "SELECT series, states, languages FROM records WHERE case_ = ? AND run = ?"
        points, states, words = old.row(query, case, run)
        series.append(np.frombuffer(points, "<f8").reshape(-1, 1 + len(measures)))
        languages.append(np.frombuffer(words, "<i8").reshape(-1, states))
        if not np.array_equal(series[-1][-1], np.delete(row, 1), equal_nan=True):
            raise old.damaged()
    step, *columns = np.concatenate(series).T
    tables[SERIES] = {"step": step.astype(np.int64), **dict(zip(measures, columns, strict=True))}
    return tables | {"languages": {"language": np.stack(languages)}}
