"""Keeps the series of a block's runs while it advances."""

from typing import Any

import numpy as np

from tuisig.batch.strides import EARLY_POINTS, MOST_POINTS, default_stride, series_steps
from tuisig.batch.tape import Readings, Tape, follow
from tuisig.core.arrays import Columns, Integers, Reals
from tuisig.core.block import NEVER, Block, Checkpoint, Relay

SAVED = ("strides", "points", "last_marks", "changed")


class Recorder:
    """A run's series depends on its end alone. While it may yet stop, all points that it could need are kept."""

    def __init__(self, block: Block[Any], every: int | None, least_ends: Integers | None = None) -> None:
        p, runs = block.case.parameters, len(block.runs)
        self.block = block
        self.every = every
        self._has_since = any(table.has_since for table in p.tables)
        stride = every or default_stride(p.max_steps)
        early_steps = EARLY_POINTS[: 0 if every else EARLY_POINTS.searchsorted(4 * stride)]
        slots = len(early_steps) + 1 + (p.max_steps // every + 1 if every else MOST_POINTS)
        marks, is_open_ended = self._marks(), p.stop != "never" and not every
        strides = np.full(runs, 1 if is_open_ended else stride)
        if least_ends is not None:
            strides[:] = [*map(default_stride, least_ends.tolist())]
        self.tape = Tape(
            progress=block.progress.view(np.int64).reshape(runs, -1),
            wanted=block.wanted,
            watched=block.watched,
            watches_between=is_open_ended and self._has_since,
            early_steps=np.concatenate([early_steps, [NEVER]]),
            strides=strides,
            points=np.zeros((runs, slots, len(block.case.measures))),
            last_marks=np.zeros(marks.shape, np.int64),
            changed=np.zeros(marks.shape, np.int64),
        )
        self._follow(0, block.peek(np.ones(runs, np.bool_)))

    def advance(self, steps: int) -> None:
        block = self.block
        goal = min(block.step + steps, block.case.parameters.max_steps)
        point = self._follow(goal)
        while block.step < goal and point < NEVER:
            wanted = block.wanted.copy()  # a test of the measures overwrites it
            block.advance(min(goal, point) - block.step)
            if point <= goal:
                arrived = block.progress["steps"] == point
                point = self._follow(goal, block.peek(wanted & arrived, arrived))

    def _follow(self, goal: int, values: Reals | None = None) -> int:
        """Keeps any values of the present step, goes on as far as compiled code can, and returns the next point."""
        block, relay = self.block, self.block.relay()
        if relay:
            readings = Readings(block.kernel_values, block.kernel_columns, self._marks())
        else:
            table = np.zeros((0, 0)) if values is None else values
            readings = Readings(table, np.arange(table.shape[1]), self._marks())
        block.step, point = follow(self.tape, readings, relay or Relay(), block.step, goal, values is not None)
        return point

    def _marks(self) -> Integers:
        return self.block.marks() if self._has_since else np.zeros((len(self.block.runs), 0), np.int64)

    def finish(self, places: Integers, last: Reals) -> tuple[Columns, Integers]:
        """The series and the `since` of some of the block's runs, which have ended and were just measured as `last`."""
        tape, ends = self.tape, self.block.steps
        changed = np.where(self._marks() != tape.last_marks, ends[:, None], tape.changed)
        points = [series_steps(end, self.every) for end in ends[places].tolist()]
        since = np.array([at[at.searchsorted(changed[place])] for place, at in zip(places, points, strict=True)])

        lengths, steps = np.array([*map(len, points)]), np.concatenate(points)
        runs = places.repeat(lengths)
        turns, rest = np.divmod(steps, tape.strides[runs])
        slots = np.where(rest, EARLY_POINTS.searchsorted(steps), len(tape.early_steps) + turns)
        finals = lengths.cumsum() - 1
        slots[finals] = 0  # an end need not be a point that was recorded
        values = self.block.rounded(tape.points[runs, slots])
        values[finals] = last[places]
        names = (measure.name for measure in self.block.case.measures)
        return {"step": steps, **dict(zip(names, values.T, strict=True))}, since

    @property
    def layout(self) -> str:
        shapes = [(name, getattr(self.tape, name).shape) for name in SAVED]
        return repr([*shapes, [measure.name for measure in self.block.case.measures]])

    def _saved(self, name: str) -> Any:
        """Under `record_every`, most points may lie ahead."""
        array = getattr(self.tape, name)
        return array[:, : self.block.step // self.every + 2] if name == "points" and self.every else array

    def save(self) -> Checkpoint:
        return {f"recorded {name}": self._saved(name).tobytes() for name in SAVED}

    def restore(self, checkpoint: Checkpoint) -> None:
        """After the block's."""
        for name in SAVED:
            array = self._saved(name)
            array[...] = np.frombuffer(checkpoint[f"recorded {name}"], array.dtype).reshape(array.shape)
