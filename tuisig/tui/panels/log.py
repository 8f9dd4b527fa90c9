"""The last steps, in words."""

from typing import Any

from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel


class LogPanel(Panel):
    """A line for each of the view's events. A subclass has a `NAME`, a docstring, `write` and maybe `explain`."""

    def labels(self, frame: Frame) -> tuple[str, str]:
        if frame.before:
            return f"{frame.snapshot.parameters.step_name} {frame.snapshot.step:,}", ""
        steps = [step for step, _ in frame.events[-2:]]
        return "a sample" if len(steps) == 2 and steps[1] - steps[0] > 1 else "", ""

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        look, events = canvas.look, frame.events
        if not events:
            canvas.text(0, 0, f"No {frame.snapshot.parameters.step_name} yet.", look.dim)
            return
        top = self.explain(canvas, frame, events[-1][1]) if frame.before else 0
        if top:
            events, top = events[:-1], top + 1
        digits = len(f"{frame.snapshot.step:,}")
        for y, (step, event) in zip(range(top, canvas.height), reversed(events), strict=False):
            canvas.right(digits, y, f"{step:,}", look.dim)
            self.write(canvas, frame, digits + 2, y, event, look.dim if y else look.text)

    def write(self, canvas: Canvas, frame: Any, x: int, y: int, event: Any, ink: int, /) -> None:
        """One event, from x on. Its plain words are in `ink`."""
        raise NotImplementedError

    def explain(self, canvas: Canvas, frame: Any, event: Any, /) -> int:
        """The last event from start to end, in a frame that has `before`. Returns the lines that it took."""
        return 0
