"""Keeps the series of a block's runs while it advances."""

from typing import Any

import numpy as np

from tuisig.batch.strides import EARLY_POINTS, MOST_POINTS, default_stride, next_point, series_steps
from tuisig.core.arrays import Columns, Integers, Reals
from tuisig.core.block import Block, Checkpoint

EARLY_SLOTS = {step: slot for slot, step in enumerate(EARLY_POINTS.tolist())}


class Recorder:
    """While runs may yet stop, it keeps the points that they would need. A run's series depends on its end alone."""

    def __init__(self, block: Block[Any], every: int | None) -> None:
        p = block.case.parameters
        self.block = block
        self.every = every
        self._may_stop = p.stop != "never"
        self._has_since = any(table.has_since for table in p.tables)
        self.stride = every or (1 if self._may_stop else default_stride(p.max_steps))
        # The early points come first in `points`, and then those on the stride.
        self._early = 0 if every else int(EARLY_POINTS.searchsorted(4 * default_stride(p.max_steps)))
        on_stride = p.max_steps // every + 1 if every else MOST_POINTS
        self.points = np.zeros((self._early + on_stride, len(block.runs), len(block.case.measures)))
        self.points[[0, self._early]] = block.peek(0)
        self._marks = block.marks().copy() if self._has_since else np.zeros((len(block.runs), 0), np.int64)
        self._changed = np.zeros(self._marks.shape, np.int64)  # the last step at which a mark was seen to be new

    def advance(self, steps: int) -> None:
        block = self.block
        goal = min(block.step + steps, block.case.parameters.max_steps)
        while block.step < goal:
            step = block.step
            point = step - step % self.every + self.every if self.every else next_point(step, self.stride)
            block.advance(min(goal, point) - step)
            if point <= goal and not self._record(point):
                break

    def _record(self, step: int) -> bool:
        """Whether any run has come this far."""
        going: Any = True
        if self._may_stop:
            going = self.block.progress["steps"][:, None] == step
            if not going.any():
                return False
            if not self.every and step == MOST_POINTS * self.stride:
                on_stride = self.points[self._early :]
                np.copyto(on_stride[: MOST_POINTS // 2], on_stride[::2], where=going)
                self.stride *= 2
        values = self.block.peek(step)
        if step % self.stride == 0:
            np.copyto(self.points[self._early + step // self.stride], values, where=going)
        if EARLY_SLOTS.get(step, self._early) < self._early:
            self.points[EARLY_SLOTS[step]] = values
        if self._has_since:
            self._note_marks(step, going)
        return True

    def _note_marks(self, step: Any, measured: Any) -> None:
        marks = self.block.marks()
        is_new = marks != self._marks
        if measured is not True:
            is_new &= measured
        np.copyto(self._changed, step, where=is_new)
        np.copyto(self._marks, marks, where=is_new)

    def finish(self, places: Integers, last: Reals) -> tuple[Columns, Integers]:
        """The series and the `since` of some of the block's runs, which have ended and were just measured as `last`."""
        ends = self.block.steps
        if self._has_since:
            self._note_marks(ends[:, None], True)
        points = [series_steps(end, self.every) for end in ends[places].tolist()]
        since = np.array([at[at.searchsorted(self._changed[place])] for place, at in zip(places, points, strict=True)])

        lengths, steps = np.array([*map(len, points)]), np.concatenate(points)
        strides = np.repeat([self.every or default_stride(end) for end in ends[places].tolist()], lengths)
        slots = np.where(steps % strides == 0, self._early + steps // strides, EARLY_POINTS.searchsorted(steps))
        finals = lengths.cumsum() - 1
        slots[finals] = 0  # an end need not be a point that was recorded
        values = self.block.rounded(self.points[slots, np.repeat(places, lengths)])
        values[finals] = last[places]
        names = (measure.name for measure in self.block.case.measures)
        return {"step": steps, **dict(zip(names, values.T, strict=True))}, since

    @property
    def layout(self) -> str:
        return repr([self.points.shape, self._marks.shape, [measure.name for measure in self.block.case.measures]])

    def save(self) -> Checkpoint:
        filled = self.block.step // self.every + 1 if self.every else None
        return {
            "recorded points": self.points[:filled].tobytes(),
            "recorded stride": str(self.stride).encode(),
            "recorded marks": self._marks.tobytes(),
            "recorded changes": self._changed.tobytes(),
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        arrays = {"points": self.points, "marks": self._marks, "changes": self._changed}
        for name, array in arrays.items():
            saved = np.frombuffer(checkpoint[f"recorded {name}"], array.dtype)
            array.flat[: len(saved)] = saved
        self.stride = int(checkpoint["recorded stride"])
