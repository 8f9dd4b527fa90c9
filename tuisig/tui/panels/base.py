"""What all panels share."""

from typing import Any, ClassVar

from rich.cells import cell_len
from textual.content import Content
from textual.message import Message

from tuisig.tui.drawing.canvas import Canvas, Drawn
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
        self.note = ""  # `paint` says here what it had no room for
        self.hint = ""  # and the dashboard, which panels it has no room for
        self._borders = ("", "")

    def show(self, frame: Frame | None) -> None:
        self.frame = frame
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if self.frame:
            self.paint(canvas, self.frame)
        borders = self.borders(self.frame, self.outer_size.width)
        if borders != self._borders:
            title, legend = self._borders = borders
            self.border_title, self.border_subtitle = Content(title), Content(legend) if legend else None

    def borders(self, frame: Frame | None, width: int) -> tuple[str, str]:
        """The texts on the top and bottom borders of a box, once it is painted. Last parts that do not fit go."""
        detail, legend = self.labels(frame) if frame else ("", "")
        title = _joined([f"{self.number} {self.NAME}", *detail.split(" · ")], width - 6)
        return title, _joined([self.hint, self.note if frame else "", *legend.split(" · ")], width - 6)

    def help(self, frame: Any) -> str:
        """In paragraphs. The frame may be None."""
        return self.__doc__ or ""

    def labels(self, frame: Any) -> tuple[str, str]:
        """What follows the name on the top border, and the legend on the bottom one."""
        return "", ""

    def paint(self, canvas: Canvas, frame: Any) -> None:
        """Draws the kind of frame that its view makes, on a canvas of any size."""
        raise NotImplementedError


def fitting(count: int, lines: int) -> int:
    """How many of some items to show in so many lines, when the last line must say how many more there are."""
    return count if count <= lines else max(lines - 1, 0)


def _joined(parts: list[str], room: int) -> str:
    parts = [part for part in parts if part]
    while len(parts) > 1 and cell_len(" · ".join(parts)) > room:
        parts.pop()
    return " · ".join(parts)
