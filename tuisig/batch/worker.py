"""Works on a task, in a thread or on a Dask worker."""

import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Event
from typing import Any

import numpy as np

from tuisig.batch import costs
from tuisig.batch.chunks import RUNS, SERIES, Finished, Outcome, Task, Unfinished
from tuisig.batch.recording import Recorder
from tuisig.batch.scouting import is_worth_scouting, least_ends
from tuisig.core.arrays import Columns, Integers
from tuisig.core.block import Block, Flags, open_block
from tuisig.core.pace import Pace
from tuisig.errors import TuisigError

TURN_SECONDS = 2.0  # between checkpoints, so the most that a crash loses
LONGEST_TURN_SECONDS = 60.0
SLICE_SECONDS = 0.05
SAVED_BYTES_PER_SECOND = 10e6  # a huge run takes long to save, so it does that less often


def turns(task: Task, stopping: Event) -> Iterator[Outcome]:
    """A checkpoint after each turn, and at last the results. Once `stopping` is set, a checkpoint is the last."""
    try:
        yield from _turns(task, stopping)
    except MemoryError:
        size = costs.run_bytes(task.case, task.chunk.record_every, task.chunk.is_recorded) / 1e6
        case = f" of the case {task.case.label}" if task.case.varied else ""
        raise TuisigError(
            f"There is not enough memory: a run{case} may take {max(size, 1):,.0f} MB. Allow more memory, or lower "
            f"--jobs, {task.case.parameters.size_key} or max_steps. Finished runs are kept."
        ) from None


def _turns(task: Task, stopping: Event) -> Iterator[Outcome]:
    started, chunk, p = time.thread_time(), task.chunk, task.case.parameters
    places, ends = chunk.runs - chunk.span.start, None
    if chunk.is_recorded and task.checkpoint is None and is_worth_scouting(p, chunk.record_every):
        ends = least_ends(_open(task, places), stopping)
    block = _open(task, places)
    recorder = Recorder(block, chunk.record_every, ends) if chunk.is_recorded else None
    parts: list[Block[Any] | Recorder] = [block, recorder] if recorder else [block]
    is_resumed = task.checkpoint is not None and task.checkpoint.get("layout") == _layout(parts)
    if task.checkpoint and is_resumed:
        for part in parts:
            part.restore(task.checkpoint)
    size = max(p.run_bytes, _size(task.checkpoint or {}))
    task.checkpoint = None  # it may be huge

    def unfinished() -> Unfinished:
        nonlocal size
        checkpoint = {name: data for part in parts for name, data in part.save().items()} | {"layout": _layout(parts)}
        size = _size(checkpoint)
        return Unfinished(checkpoint, float(np.where(block.converged, 1, block.steps / p.max_steps)[places].sum()))

    pace, turn_began = Pace(SLICE_SECONDS), time.monotonic()
    while not block.finished:
        pace.advance(recorder or block, p.max_steps)
        turn = min(max(TURN_SECONDS, size / SAVED_BYTES_PER_SECOND), LONGEST_TURN_SECONDS)
        is_last = stopping.is_set()
        if not block.finished and (is_last or time.monotonic() - turn_began > turn):
            with suppress(MemoryError):  # there may be room for the runs, if not for a copy
                yield unfinished()
            if is_last:
                return
            turn_began = time.monotonic()
    yield Finished(_tables(block, recorder, places), None if is_resumed else time.thread_time() - started)


def _open(task: Task, places: Integers) -> Block[Any]:
    block = open_block(task.case, task.chunk.span)
    # A block's runs are consecutive, so those in between sit still, as if they had stopped.
    block.progress["converged"] |= ~_are_among(places, block)
    return block


def _are_among(places: Integers, block: Block[Any]) -> Flags:
    return np.bincount(places, minlength=len(block.runs)) > 0


def _layout(parts: list[Block[Any] | Recorder]) -> bytes:
    return repr([part.layout for part in parts]).encode()


def _size(checkpoint: dict[str, bytes]) -> int:
    return sum(map(len, checkpoint.values()))


def _tables(block: Block[Any], recorder: Recorder | None, places: Integers) -> dict[str, Columns]:
    last = block.rounded(block.peek(_are_among(places, block)))
    rows: Columns = {"steps": block.steps[places], "converged": block.converged[places]}
    rows |= dict(zip((measure.name for measure in block.case.measures), last[places].T, strict=True))
    if recorder is None:
        return {RUNS: rows}
    series, since = recorder.finish(places, last)
    tables, own = {RUNS: rows, SERIES: series}, block.tables()
    for table in block.case.parameters.tables:
        tables[table.name] = {name: column[places] for name, column in own[table.name].items()}
        if table.has_since:
            tables[table.name]["since"] = since
    return tables
