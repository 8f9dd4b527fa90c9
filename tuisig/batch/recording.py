"""Keeps the series of a block's runs while it advances."""

from typing import Any

import numpy as np

from tuisig.batch.strides import MOST_POINTS, default_stride
from tuisig.core.arrays import Reals
from tuisig.core.block import Block, Checkpoint


class Recorder:
    def __init__(self, block: Block[Any], every: int | None) -> None:
        p = block.case.parameters
        self.block = block
        self.every = every
        # A run that cannot stop early would end on this stride anyway.
        self.stride = every or (default_stride(p.max_steps) if p.stop == "never" else 1)
        length = p.max_steps // every + 1 if every else MOST_POINTS
        self.points = np.zeros((length, len(block.runs), len(block.case.measures)))
        self.points[0] = block.peek(0)

    def advance(self, steps: int) -> None:
        block = self.block
        goal = min(block.step + steps, block.case.parameters.max_steps)
        while block.step < goal:
            block.advance(min(goal - block.step, self.stride - block.step % self.stride))
            if block.step % self.stride == 0:
                self._record()
                if block.finished:
                    break

    def _record(self) -> None:
        block = self.block
        if block.case.parameters.stop == "never":
            self.points[block.step // self.stride] = block.peek(0)
            return
        going = block.steps == block.step
        if block.step // self.stride == len(self.points):
            self.points[: MOST_POINTS // 2, going] = self.points[::2, going]
            self.stride *= 2
        np.copyto(self.points[block.step // self.stride], block.peek(block.step), where=going[:, None])

    def series(self, run: int, steps: int, last: Reals) -> Reals:
        """[point, step and then each measure] of a run that has ended on these measures."""
        at = np.arange(0, steps, self.every or default_stride(steps))
        values = np.vstack([self.block.rounded(self.points[: len(at), run]), last])
        return np.column_stack([np.append(at, steps), values])

    def save(self) -> Checkpoint:
        filled = self.block.step // self.every + 1 if self.every else None
        return {"points": self.points[:filled].tobytes(), "stride": str(self.stride).encode()}

    def restore(self, checkpoint: Checkpoint) -> None:
        points = np.frombuffer(checkpoint["points"]).reshape(-1, *self.points.shape[1:])
        self.points[: len(points)] = points
        self.stride = int(checkpoint["stride"])
