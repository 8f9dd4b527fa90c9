"""The measures as they stand."""

from tuisig.analysis.wording import number
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel, fitting


class MeasuresPanel(Panel):
    """Each measure as it stands at this step, and what it means. These are the columns that a batch records."""

    NAME = "Measures"

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        look, measures = canvas.look, frame.watch.case.measures
        shown = fitting(len(measures), canvas.height)
        end = max(len(measure.name) for measure in measures) + 11
        for y, measure in enumerate(measures[:shown]):
            value = frame.snapshot.measures[measure.name]
            canvas.text(0, y, measure.name, look.accent)
            canvas.right(
                end, y, ("yes" if value else "no") if measure.kind == "flag" else number(value), look.text + BOLD
            )
            canvas.text(end + 2, y, measure.help, look.dim)
        if shown < len(measures):
            canvas.text(0, shown, f"+{len(measures) - shown} more", look.dim)
