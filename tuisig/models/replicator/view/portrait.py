"""The phase portrait in the live view."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from textual.geometry import Region

from tuisig.analysis.wording import short
from tuisig.core.arrays import Reals
from tuisig.models.replicator.planes import Plane
from tuisig.models.replicator.portrait import POOLING, SIGNALING, Portrait
from tuisig.tui.drawing import braille
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.look import Look
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel

MARKS = "×·◆◆"  # by ending
ARROWS = "→↗↑↖←↙↓↘"
LEGEND_WIDTH = 18
WIDEST = 1.5  # a plane may be stretched so far, to use the room


class PortraitPanel(Panel):
    """This run's path is the bright line to ●. The others are those of other starts under the present parameters,
    coloured by where they end; pooling is any rest that is not perfect. An arrow is the mean direction of the paths
    near it. The plane is a projection, so paths can cross.

    With 2 states and messages, across is how much more often senders say ku in state 1 than in state 2, and up is how
    much more often receivers take ku for state 1 than mi. With 3, the six signaling systems are the corners, named by
    their words for states 1, 2 and 3; each word pulls its own way by its tie to state 1 less its tie to state 3,
    times success. In other games, across is the senders' success with the best possible receiver, and up is the
    receivers' with the best possible sender.
    """

    NAME = "Portrait"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "where each start ends", "● this run"

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        look, portrait = canvas.look, frame.points[-1].kept.portrait
        if canvas.width < LEGEND_WIDTH + 10 or canvas.height < 5:
            return
        cells, box = _backdrop(portrait, canvas.width, canvas.height, look, frame.snapshot.parameters.step_name)
        canvas.cells[:] = cells
        path = np.array([point.kept.place for point in frame.points])
        _draw_paths(canvas, box, portrait.plane, path[None], [look.text + BOLD])
        canvas.text(*_cell(box, portrait.plane, path[-1]), "●", look.text + BOLD)


@lru_cache(maxsize=4)
def _backdrop(
    portrait: Portrait, width: int, height: int, look: Look, step_name: str
) -> tuple[NDArray[np.int32], Region]:
    """All but the present path, and where the plane is."""
    canvas, plane = Canvas(width, height, look), portrait.plane
    box = _plane_box(plane, width - LEGEND_WIDTH, height)
    colours = [look.warm, look.dim, look.accent, look.word(2)]  # by ending
    starts = portrait.sample(box.width // 3 + box.height)
    quiet = [look.tint(colour, 0.65) if look.coloured else look.dim for colour in colours]
    _draw_paths(canvas, box, plane, portrait.paths[starts], [quiet[ending] for ending in portrait.endings[starts]])
    _draw_flow(canvas, box, portrait)
    for start in starts:
        if portrait.endings[start] == POOLING:
            canvas.text(*_cell(box, plane, portrait.paths[start, -1]), MARKS[POOLING], look.warm + BOLD)
    if plane.axes:
        _draw_axes(canvas, box, plane)
    _draw_corners(canvas, box, plane, colours[SIGNALING : len(portrait.ending_names)])
    _draw_legend(canvas, portrait, colours, step_name)
    return canvas.cells, box


def _plane_box(plane: Plane, width: int, height: int) -> Region:
    """In the middle of this room, less margins for the axes or the corners' names."""
    left, right, ends = (4, 0, 1) if plane.axes else (2, 2, 0)
    rows = min(height - 2 * ends, (width - left - right) * 2 // 3)
    columns = min(width - left - right, round(2 * rows * WIDEST))
    return Region((width + left - right - columns) // 2, (height - rows) // 2, columns, rows)


def _spots(box: Region, plane: Plane, places: Reals) -> Reals:
    """Places on the plane in cells from a box's upper left, with the plane's edges in the middle of the outer cells."""
    shares = ((places - plane.low) / (1 - plane.low)).clip(0, 1)
    return np.array(0.5 + (shares * (1, -1) + (0, 1)) * (box.width - 1, box.height - 1))


def _cell(box: Region, plane: Plane, place: Reals) -> tuple[int, int]:
    x, y = _spots(box, plane, place)
    return box.x + int(x), box.y + int(y)


def _draw_paths(canvas: Canvas, box: Region, plane: Plane, paths: Reals, colours: list[int]) -> None:
    """[path, point, x and y]. A cell has the dots of all its paths, in the colour of the last."""
    glyphs, fronts = np.zeros((2, box.height, box.width), np.int64)
    for spots, colour in zip(_spots(box, plane, paths), colours, strict=True):
        own = braille.glyphs(braille.segments(box.width, box.height, spots[:-1], spots[1:]))
        glyphs |= own
        fronts[own > 0] = colour
    canvas.block(box.x, box.y, glyphs, fronts)


def _draw_flow(canvas: Canvas, box: Region, portrait: Portrait) -> None:
    places, directions = portrait.flow(max(box.width // 6, 3), max(box.height // 3, 3))
    for place, (across, up) in zip(places, directions * (box.width, 2 * box.height), strict=True):
        arrow = ARROWS[round(math.atan2(up, across) / math.tau * len(ARROWS)) % len(ARROWS)]
        canvas.text(*_cell(box, portrait.plane, place), arrow, canvas.look.dim)


def _draw_axes(canvas: Canvas, box: Region, plane: Plane) -> None:
    assert plane.axes
    look, low = canvas.look, f"{plane.low:g}"
    for y in range(box.y, box.bottom):
        canvas.text(box.x - 1, y, "│", look.faint)
    canvas.text(box.x - 1, box.bottom, "└" + "─" * box.width, look.faint)
    canvas.right(box.x - 1, box.y, "1", look.dim)
    canvas.right(box.x - 1, box.bottom, low, look.dim)
    across, up = f" {plane.axes[0]} → ", f"↑ {plane.axes[1]}"
    end = canvas.text(box.x + max(0, (box.width - len(across)) // 2), box.bottom, across, look.dim)
    if end < box.right:
        canvas.text(box.right - 1, box.bottom, "1", look.dim)
    canvas.text(box.x - 1, box.y - 1, up, look.dim)


def _draw_corners(canvas: Canvas, box: Region, plane: Plane, colours: list[int]) -> None:
    for index, (name, place) in enumerate(plane.corners.items()):
        x, y = _cell(box, plane, place)
        colour = colours[index % len(colours)]
        canvas.text(x, y, MARKS[SIGNALING], colour + BOLD)
        if not plane.axes:  # where there are axes, the legend names the corners
            start = x + round(place[0] * 3) - len(name) // 2
            canvas.text(max(0, min(start, box.right + 2 - len(name))), y + (1 if place[1] < -0.5 else -1), name, colour)


def _whole_percent(share: float) -> str:
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _draw_legend(canvas: Canvas, portrait: Portrait, colours: list[int], step_name: str) -> None:
    x, y, dim = (
        canvas.width - LEGEND_WIDTH + 1,
        max(0, (canvas.height - len(portrait.listed_endings) - 3) // 2),
        canvas.look.dim,
    )
    if not portrait.steps:
        canvas.text(x, y, "too large for", dim)
        canvas.text(x, y + 1, "other starts", dim)
        return
    canvas.text(x, y, f"{len(portrait.paths)} starts, at", dim)
    canvas.text(x, y + 1, f"{step_name} {short(portrait.steps)}", dim)
    for line, ending in enumerate(portrait.listed_endings, y + 3):
        canvas.text(x, line, f"{MARKS[ending]} {portrait.ending_names[ending]}", colours[ending])
        canvas.right(canvas.width, line, _whole_percent(portrait.ending_shares[ending]))
