"""What all panels share."""

from typing import Any, ClassVar

from textual.content import Content
from textual.message import Message

from tuisig.tui.drawing.canvas import Canvas, Drawn
from tuisig.tui.drawing.charts import round_up
from tuisig.tui.engine.frame import Frame


class Panel(Drawn, can_focus=True):
    """Its docstring is its help."""

    DEFAULT_CSS = """
    Panel {
        border: round $faint;
        border-title-color: $foreground;
        border-subtitle-color: $dim;
        &:focus { border: round $accent; border-title-color: $accent; border-title-style: bold; }
    }
    """
    NAME: ClassVar[str]

    class AgentChosen(Message):
        def __init__(self, agent: int) -> None:
            super().__init__()
            self.agent = agent

    class StepChosen(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.frame: Frame | None = None
        self.log_time = self.is_zoomed = False
        self._labels = ("", "")

    def show(self, frame: Frame | None) -> None:
        self.frame = frame
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        detail, legend = self.labels(self.frame) if self.frame else ("", "")
        labels = " · ".join(filter(None, [f"{self.number} {self.NAME}", detail])), legend
        if labels != self._labels:
            self._labels = labels
            self.border_title, self.border_subtitle = Content(labels[0]), Content(legend) if legend else None
        if self.frame:
            self.paint(canvas, self.frame)

    def labels(self, frame: Any) -> tuple[str, str]:
        """What follows the name on the top border, and the legend on the bottom one."""
        return "", ""

    def paint(self, canvas: Canvas, frame: Any) -> None:
        """Draws the kind of frame that its view makes, on a canvas of any size."""
        raise NotImplementedError


def fitting(count: int, lines: int) -> int:
    """How many of some items to show in so many lines, when the last line must say how many more there are."""
    return count if count <= lines else max(lines - 1, 0)


def time_span(frame: Frame) -> tuple[float, list[int]]:
    """Where the time axis ends, and the steps of changes."""
    p, snapshot = frame.watch.case.parameters, frame.snapshot
    end = snapshot.step if snapshot.finished else min(round_up(max(snapshot.step, 40)), p.max_steps)
    return end, [change.at for change in p.changes]
