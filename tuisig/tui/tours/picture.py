"""Draws a moment of a tour, the same on a terminal and in a recording."""

from collections.abc import Sequence

from textual.geometry import Region

from tuisig.tui.drawing.boxes import within
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.prose import wrapped, write_prose
from tuisig.tui.engine.frame import Frame
from tuisig.tui.narration import narrate
from tuisig.tui.panels.layout import arrange
from tuisig.tui.panels.unmounted import draw_panel
from tuisig.tui.tours.tour import Cue, Tour
from tuisig.tui.versus.sides import draw_sides
from tuisig.tui.widgets.bars import write_title

MOST_DOTS = 12


def draw_tour(canvas: Canvas, tour: Tour, index: int, frames: Sequence[Frame]) -> None:
    look, cue, first = canvas.look, tour.cues[index], frames[0]
    step = max(frame.snapshot.step for frame in frames)
    x = _write_place(canvas, index, len(tour.cues))
    x = canvas.right(x - 2, 0, f"{first.snapshot.parameters.step_name} {step:,}")
    subject = first.watch.case.label if len(tour.experiment.cases) > 1 else first.view.subject
    write_title(canvas, tour.experiment.title, subject if len(frames) == 1 else "side by side", x)

    # Room for the longest caption, so that the panels stay put.
    rows = max(2, *(len(wrapped(each.scene.caption, canvas.width - 2)) for each in tour.cues))
    write_prose(canvas, 1, cue.scene.caption or narrate(first), look.warm + BOLD, rows)
    with within(canvas, Region(0, 1 + rows, canvas.width, canvas.height - 1 - rows)) as body:
        if len(frames) > 1:
            draw_sides(body, frames, cue.panel, cue.scene.zoom)
        else:
            _draw_panels(body, first, cue)


def _write_place(canvas: Canvas, index: int, scenes: int) -> int:
    """A dot for each scene. It returns where they start."""
    look = canvas.look
    if not 1 < scenes <= MOST_DOTS:
        return canvas.right(canvas.width - 1, 0, f"{index + 1} of {scenes}" if scenes > 1 else "", look.dim)
    x = canvas.right(canvas.width - 1, 0, "·" * (scenes - index - 1), look.dim)
    return canvas.right(x, 0, "●" * (index + 1), look.accent)


def _draw_panels(canvas: Canvas, frame: Frame, cue: Cue) -> None:
    kinds = frame.view.panels
    placed = dict(zip(kinds, arrange(frame.view.layout(), canvas.width, canvas.height), strict=False))
    pointed = next((kind for kind in kinds if cue.panel == kind.NAME), None)
    is_zoomed = False
    if pointed and (cue.scene.zoom or pointed not in placed):  # a short screen leaves the last panels out
        placed, is_zoomed = {pointed: Region(0, 0, canvas.width, canvas.height)}, True
    for kind, region in placed.items():
        draw_panel(canvas, region, kind, frame, is_zoomed, canvas.look.accent if kind is pointed else None)
