"""Makes frames and paints panels, with no app."""

from tests.tui.driving import watch_of
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.look import look_for
from tuisig.tui.engine.session import Session

LOOKS = [look_for(True, 2**24, False), look_for(False, 256, False), look_for(True, 16, False), look_for(True, 0, True)]


def session_at(step, source, **options):
    session = Session(watch_of(source, **options))
    session.advance(step)
    return session


def frame_at(step, source, **options):
    return session_at(step, source, **options).frame(0, closely=True)


class Painted:
    def __init__(self, frame, name, size=(76, 18), look=LOOKS[0], **attributes):
        self.panel = next(kind for kind in frame.view.panels if name == kind.NAME)(1)
        vars(self.panel).update(attributes)
        self.canvas = Canvas(*size, look)
        self.panel.paint(self.canvas, frame)
        self.lines = [self.canvas.strip(y).text for y in range(size[1])]
        self.text = "\n".join(self.lines)
        self.title, self.legend = self.panel.borders(frame, size[0] + 2)
