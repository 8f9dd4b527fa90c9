"""Time along a chart, evenly or logarithmically."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tuisig.analysis.wording import short
from tuisig.core.arrays import Integers, Reals
from tuisig.tui.drawing.canvas import BOLD, Canvas


class Timeline(NamedTuple):
    """From step 0 to `end`. A place on it runs from 0 to 1."""

    end: float
    marks: Sequence[int] = ()  # the steps of changes
    is_log: bool = False

    def place(self, steps: Any) -> Any:
        return np.log1p(steps) / math.log1p(self.end) if self.is_log else np.divide(steps, self.end)

    def step_at(self, places: Any) -> Any:
        return np.expm1(places * math.log1p(self.end)) if self.is_log else places * self.end

    def reached(self, step: float, width: int) -> int:
        """The columns that a run fills by this step."""
        return min(width, max(1, math.ceil(self.place(step) * width)))

    def columns(self, steps: Sequence[int] | Reals, width: int) -> Integers:
        """The point that each column shows, for the columns that the run has reached."""
        middles = self.step_at((np.arange(self.reached(steps[-1], width)) + 0.5) / width)
        shown: Integers = np.searchsorted(steps, middles, side="right") - 1
        shown[-1] = len(steps) - 1
        return shown

    def extremes(self, steps: Reals, values: Reals, width: int) -> tuple[Reals, Reals]:
        """The lowest and highest that a line through the points gets in each column, so that no peak is lost."""
        reached = self.reached(steps[-1], width)
        edges = np.interp(self.step_at(np.arange(reached + 1) / width), steps, values)
        low, high = np.fmin(edges[:-1], edges[1:]), np.fmax(edges[:-1], edges[1:])
        column = np.minimum(self.place(steps) * width, reached - 1).astype(np.int64)
        np.fmin.at(low, column, values)
        np.fmax.at(high, column, values)
        return low, high

    def draw_axis(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        """Marks come first. A number that would touch one, or another number, is moved inwards or left out."""
        look = canvas.look
        canvas.text(x, y, "─" * width, look.faint)
        taken = np.zeros(width, np.bool_)
        for mark in self.marks:
            if mark <= self.end:
                column = min(int(self.place(mark) * width), width - 1)
                canvas.text(x + column, y, "▲", look.warm + BOLD)
                taken[column] = True

        def write(text: str, start: int) -> bool:
            is_free = 0 <= start <= width - len(text) and not taken[start : start + len(text)].any()
            if is_free:
                canvas.text(x + start, y, text, look.dim)
                taken[start : start + len(text)] = True
            return is_free

        last = f" {short(self.end)}"
        if not write(last, width - len(last)):
            next((start for start in range(width - len(last), width // 2, -1) if write(f"{last} ", start)), None)
        write("0 ", 0)
        for tick in self._ticks(width):
            text = f" {short(tick)} "
            write(text, int(self.place(tick) * width) - len(text) // 2)

    def _ticks(self, width: int) -> list[float]:
        if self.is_log:
            return [10.0**power for power in range(1, math.ceil(math.log10(max(self.end, 1))))]
        parts = 4 if width > 70 and self.end % 4 == 0 else 2 if width > 30 and self.end % 2 == 0 else 1
        return [self.end * part / parts for part in range(1, parts)]
