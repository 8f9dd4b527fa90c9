"""The last steps, in words."""

from typing import Any

from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel


class LogPanel(Panel):
    """A line for each of the view's events. A subclass has a `NAME`, a docstring and `write`."""

    def labels(self, frame: Frame) -> tuple[str, str]:
        steps = [step for step, _ in frame.events[-2:]]
        return "a sample" if len(steps) == 2 and steps[1] - steps[0] > 1 else "", ""

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        events = frame.events[-canvas.height :]
        digits = len(f"{frame.snapshot.step:,}")
        for y, (step, event) in enumerate(events):
            ink = canvas.look.text if y == len(events) - 1 else canvas.look.dim
            canvas.right(digits, y, f"{step:,}", canvas.look.dim)
            self.write(canvas, frame, digits + 2, y, event, ink)

    def write(self, canvas: Canvas, frame: Any, x: int, y: int, event: Any, ink: int, /) -> None:
        """One event, from x on. Its plain words are in `ink`."""
        raise NotImplementedError
