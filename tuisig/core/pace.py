"""Cuts a long run into slices, since nothing can interrupt a kernel."""

import time
from typing import Protocol


class Advancing(Protocol):
    def advance(self, steps: int) -> None: ...


class Pace:
    """Learns how many steps fit in a slice. Slices under 20 ms lose much of their time waiting for the GIL."""

    def __init__(self, seconds: float = 0.02) -> None:
        self.seconds = seconds
        self.steps = 16

    def advance(self, block: Advancing, most: int) -> None:
        """One slice, of at most `most` steps."""
        steps = min(self.steps, most)
        start = time.thread_time()
        block.advance(steps)
        fitting = steps * self.seconds / max(time.thread_time() - start, 1e-6)
        if steps == self.steps or fitting < steps:
            self.steps = max(1, int(min(fitting, 4 * self.steps)))
