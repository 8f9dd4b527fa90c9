"""Takes a tour's frames on a clock of its own, so that a busy machine gives the same ones."""

from collections.abc import Iterator
from typing import NamedTuple

from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.look import Look
from tuisig.tui.record.formats import FRAME_MILLISECONDS
from tuisig.tui.tours.picture import draw_tour
from tuisig.tui.tours.projector import Projector
from tuisig.tui.tours.tour import Tour


class Moment(NamedTuple):
    scene: int
    step: int


def moments(tour: Tour, scene: int) -> list[Moment]:
    """One for each frame of a scene. The last is the scene's end."""
    cue = tour.cues[scene]
    count = max(1, round(cue.seconds * 1000 / FRAME_MILLISECONDS))
    steps = [cue.step_after(cue.seconds * frame / count) for frame in range(count - 1)]
    return [Moment(scene, step) for step in [*steps, cue.end]]


def canvases(tour: Tour, wanted: list[Moment], size: tuple[int, int], look: Look) -> Iterator[Canvas]:
    projector, before = Projector(), None
    for moment in wanted:
        if moment != before:
            canvas, before = Canvas(*size, look), moment
            draw_tour(canvas, tour, moment.scene, projector.frames(tour.cues[moment.scene], moment.step))
        yield canvas
