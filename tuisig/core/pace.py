"""Cuts a long run into slices, since nothing can interrupt a kernel."""

import time
from typing import Any, Protocol

FIRST_STEPS = 4


class Advancing(Protocol):
    """A block, or something that advances one and has it as `block`."""

    def advance(self, steps: int) -> None: ...


class Pace:
    """Learns how many steps fit in a slice. Slices under 20 ms lose much of their time waiting for the GIL."""

    def __init__(self, seconds: float = 0.02) -> None:
        self.seconds = seconds
        self.steps = FIRST_STEPS
        self._parameters: Any = None

    def advance(self, advancing: Advancing, most: int) -> None:
        """One slice, of at most `most` steps. A change may make steps far dearer, so the learning starts over there."""
        block: Any = getattr(advancing, "block", advancing)
        if block.parameters is not self._parameters:
            self._parameters, self.steps = block.parameters, FIRST_STEPS
        steps = min(self.steps, most, block.next_change - block.step)
        start = time.thread_time()
        advancing.advance(steps)
        fitting = steps * self.seconds / max(time.thread_time() - start, 1e-6)
        if steps == self.steps or fitting < steps:
            self.steps = max(1, int(min(fitting, 4 * self.steps)))
