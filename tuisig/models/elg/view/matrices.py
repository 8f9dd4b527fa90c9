"""The matrices of the Evolutionary Language Game."""

from textual.geometry import Region

from tuisig.analysis.wording import short
from tuisig.core.arrays import Reals
from tuisig.core.words import word_name
from tuisig.models.elg.snapshot import ElgSnapshot
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.matrix import draw_matrix, numbered
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.stripes import agent_name

TITLES = {
    "A": "A associates",
    "P": "P speaks",
    "Q": "Q hears",
    "all A": "everyone's A",
    "all P": "everyone's P",
    "all Q": "everyone's Q",
}
MOST_TELLING = ("P", "all P", "A", "Q", "all Q", "all A")
LEAST_SIDE = 6  # rows or columns that each matrix of a large game gets


class MatricesPanel(Panel):
    """Each heat map has a row for each object and a column for each signal.

    A counts how often the agent has heard each signal for each object. P is the chance that it says a signal for an
    object, and Q the chance that it takes a signal for an object. The second set is the mean of the whole population.
    A perfect language has one strong cell in every row and column.

    Up and down choose another agent. While you step, it shows the last student.
    """

    NAME = "Matrices"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        assert isinstance(frame.snapshot, ElgSnapshot)
        agent, role = _shown_agent(frame), "student" if frame.is_following else "agent"
        return f"{role} {agent_name(frame, agent)} · fitness {short(frame.snapshot.fitness[agent])}", "object × signal"

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        snapshot = frame.snapshot
        assert isinstance(snapshot, ElgSnapshot)
        own = snapshot.agents.tolist().index(_shown_agent(frame))
        matrices = (
            *(snapshot.association[own], snapshot.speaking[own], snapshot.hearing[own]),
            *(snapshot.mean_association, snapshot.mean_speaking, snapshot.mean_hearing),
        )
        objects, signals = matrices[0].shape
        storeys = 2 if canvas.height >= 2 * (min(objects, LEAST_SIDE) + 2) else 1
        least_width = 2 * min(signals, LEAST_SIDE) + len(str(objects)) + 2
        across = next((n for n in (len(TITLES) // storeys, 3, 2) if n * least_width <= canvas.width + 1), 1)
        kept = MOST_TELLING[: across * storeys]
        self.note = f"{len(kept)} of {len(TITLES)} shown" if len(kept) < len(TITLES) else ""
        pitch, storey = (canvas.width + 1) // across, (canvas.height + 1) // storeys
        shown = [(name, matrix) for name, matrix in zip(TITLES, matrices, strict=True) if name in kept]
        for index, (name, matrix) in enumerate(shown):
            y = index // across * storey
            box = Region(index % across * pitch, y, pitch - 1, min(canvas.height // storeys, canvas.height - y))
            title = TITLES[name] if box.width >= len(TITLES[name]) else name
            draw_titled(canvas, box, title, matrix, is_counts=name.endswith("A"))


def draw_titled(canvas: Canvas, box: Region, title: str, matrix: Reals, is_counts: bool) -> None:
    """Counts are shaded against the largest."""
    canvas.text(box.x, box.y, title, room=box.width)
    objects, signals = matrix.shape
    draw_matrix(
        canvas,
        Region(box.x, box.y + 1, box.width, box.height - 1),
        matrix / (matrix.max() or 1) if is_counts else matrix,
        numbered(objects),
        [*map(word_name, range(signals))],
        matrix if is_counts else None,
    )


def _shown_agent(frame: PopulationFrame) -> int:
    return frame.view.involved(frame.events[-1][1])[0] if frame.is_following else frame.agent
