"""The mean strategies P and Q."""

from textual.geometry import Region

from tuisig.core.words import word_name
from tuisig.models.replicator.snapshot import ReplicatorSnapshot
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.matrix import draw_matrix, numbered
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel


class MeansPanel(Panel):
    """P is the share of senders who say each word in each state, and Q the share of receivers who take each word for
    each state. Both have a row for each state, so in a signaling system they look alike, with one bright cell in each
    row. In pooling, two rows of P share a word.
    """

    NAME = "Means"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "", "state × word"

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        snapshot = frame.snapshot
        assert isinstance(snapshot, ReplicatorSnapshot)
        p = snapshot.parameters
        states, words = numbered(p.states), [*map(word_name, range(p.messages))]
        half, top = (canvas.width + 1) // 2, int(canvas.height > p.states + 1)
        for x, title, matrix in (0, "P: senders", snapshot.speaking), (half, "Q: receivers", snapshot.hearing.T):
            draw_matrix(canvas, Region(x, top, half - 1, canvas.height - top), matrix, states, words)
            canvas.text(x, 0, title if top else title[0], room=half - 1)
