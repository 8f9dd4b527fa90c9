"""Works on a task for one turn, in a thread or on a Dask worker."""

import io
import time
from threading import Event
from typing import Any
from zipfile import ZipFile

import numpy as np

from tuisig.batch.chunks import Finished, Task, Unfinished
from tuisig.batch.recording import Recorder
from tuisig.core.block import Block, Checkpoint, open_block
from tuisig.core.cache import engine_revision
from tuisig.core.pace import Pace
from tuisig.errors import TuisigError

TURN_SECONDS = 2.0  # between checkpoints, so the most that a crash loses
LONGEST_TURN_SECONDS = 60.0
SLICE_SECONDS = 0.05


def work(task: Task, stopping: Event | None = None) -> Finished | Unfinished:
    if task.revision != engine_revision():
        raise TuisigError(f"A worker has engine revision {engine_revision()}, not {task.revision}.")
    started = time.thread_time()
    block = open_block(task.case, task.runs)
    recorder = Recorder(block, task.record_every) if task.recorded else None
    parts: list[Block[Any] | Recorder] = [block, recorder] if recorder else [block]
    turn = TURN_SECONDS
    if task.checkpoint:
        checkpoint = _unpacked(task.checkpoint)
        for part in parts:
            part.restore(checkpoint)
        # A huge run takes long to save and take up again, so it does that less often.
        turn = min(max(turn, len(task.checkpoint) / 10e6, task.case.parameters.run_bytes / 10e6), LONGEST_TURN_SECONDS)

    deadline, pace, max_steps = time.monotonic() + turn, Pace(SLICE_SECONDS), task.case.parameters.max_steps
    while not block.finished:
        pace.advance(recorder or block, max_steps)
        if not block.finished and (time.monotonic() > deadline or (stopping and stopping.is_set())):
            saved = _packed({name: data for part in parts for name, data in part.save().items()})
            return Unfinished(saved, float(np.where(block.converged, 1, block.steps / max_steps).sum()))

    steps, measures = block.steps, block.measure()
    recorded = range(len(task.runs) if recorder else 0)
    return Finished(
        _widened(task, np.column_stack([steps, block.converged, measures]), 2),
        [_widened(task, recorder.series(run, int(steps[run]), measures[run]), 1) for run in recorded]
        if recorder
        else [],
        [block.languages(run) for run in recorded],
        time.thread_time() - started,
    )


def _widened(task: Task, rows: Any, first: int) -> Any:
    """With a column for each measure of the model, as the store keeps them."""
    every = task.case.parameters.all_measures
    wide = np.full((len(rows), first + len(every)), np.nan)
    wide[:, [*range(first), *(first + every.index(measure) for measure in task.case.measures)]] = rows
    return wide


def _packed(checkpoint: Checkpoint) -> bytes:
    """Not with `numpy.savez`: its loader parses Python source, which two threads cannot do at once on 3.11."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in checkpoint.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _unpacked(packed: bytes) -> Checkpoint:
    with ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
