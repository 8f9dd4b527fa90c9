"""The matrices of the Evolutionary Language Game."""

from textual.geometry import Region

from tuisig.core.arrays import Reals
from tuisig.core.words import word_name
from tuisig.models.elg.snapshot import ElgSnapshot
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.stripes import agent_name

TITLES = ("A associates", "P speaks", "Q hears", "everyone's A", "everyone's P", "everyone's Q")
SHORT_TITLES = ("A", "P", "Q", "all A", "all P", "all Q")


class MatricesPanel(Panel):
    """Each heat map has a row for each object and a column for each signal.

    A counts how often the agent has heard each signal for each object, relative to its largest count. P is the chance
    that it says a signal for an object, and Q the chance that it takes a signal for an object. The second set is the
    mean of the whole population. A perfect language has one strong cell in every row and column.
    Up and down choose another agent.
    """

    NAME = "Matrices"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        assert isinstance(frame.snapshot, ElgSnapshot)
        return (
            f"agent {agent_name(frame, frame.agent)}, fitness {frame.snapshot.fitness[frame.agent]:.2f}",
            "object × signal",
        )

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        snapshot = frame.snapshot
        assert isinstance(snapshot, ElgSnapshot)
        own = snapshot.agents.tolist().index(frame.agent)
        matrices = [
            *(_relative(snapshot.association[own]), snapshot.speaking[own], snapshot.hearing[own]),
            *(_relative(snapshot.mean_association), snapshot.mean_speaking, snapshot.mean_hearing),
        ]
        objects, signals = shape = matrices[0].shape
        across = 3 if canvas.height >= 2 * min(objects, 6) + 2 else 6
        pitch, storey = (canvas.width + 1) // across, canvas.height // (6 // across)
        has_names = storey >= objects + 2 and (pitch - 3) // signals >= 3
        head, margin = 1 + has_names, 2 * has_names
        if storey <= head or pitch < 2:
            return
        width, height = charts.heat_size(canvas, shape, pitch - 1 - margin, storey - head)
        for index, matrix in enumerate(matrices):
            x, y = index % across * pitch + margin, index // across * ((canvas.height + 1) // 2)
            canvas.text(x, y, (TITLES if pitch - margin > 12 else SHORT_TITLES)[index], room=pitch - 1)
            charts.heat(canvas, Region(x, y + head, width, height), matrix)
            for signal in range(signals * has_names):
                canvas.text(
                    x + signal * (width // signals) + (width // signals - 1) // 2,
                    y + 1,
                    word_name(signal),
                    canvas.look.dim,
                )
            for row in range(min(objects, 9) * has_names):
                canvas.text(
                    x - 2,
                    y + head + row * (height // objects) + (height // objects - 1) // 2,
                    str(row + 1),
                    canvas.look.dim,
                )


def _relative(counts: Reals) -> Reals:
    return counts / max(float(counts.max()), 1e-9)
