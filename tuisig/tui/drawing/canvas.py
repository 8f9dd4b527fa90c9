"""A grid of cells to draw on, and the widget that shows one."""

from functools import lru_cache
from typing import Any

import numpy as np
from rich.cells import cell_len, set_cell_size
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tuisig.core.arrays import Integers
from tuisig.tui.drawing.look import Look

BOLD = 1 << 24  # add it to a foreground colour
GLYPH, FRONT, BACK = range(3)
SPACE = ord(" ")


def codes(glyphs: str) -> Integers:
    return np.frombuffer(glyphs.encode("utf-32-le"), np.uint32).astype(np.int64)


def _one_per_cell(text: str) -> str:
    """A wide character's second cell holds a 0, and a character of no width is dropped."""
    return "".join(glyph.ljust(cell_len(glyph), "\0") for glyph in text if cell_len(glyph))


@lru_cache(maxsize=4096)
def _style(front: int, back: int) -> Style:
    colour, background = (Color.from_rgb(c >> 16 & 255, c >> 8 & 255, c & 255) for c in (front, back))
    return Style(color=colour, bgcolor=background, bold=front >= BOLD)


class Canvas:
    """Whatever is drawn outside it is cut off."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.cells = np.empty((3, height, width), np.int32)
        self.cells[:] = np.array([SPACE, look.text, look.background])[:, None, None]

    def text(
        self, x: int, y: int, text: str, front: int | None = None, back: int | None = None, room: int = 1000
    ) -> int:
        """Writes text, with an ellipsis if it has no room, and returns where it ends."""
        room = min(room, self.width - x)
        if not (0 <= y < self.height and x >= 0 and room > 0 and text):
            return x
        if (length := cell_len(text)) > room:
            text, length = set_cell_size(text, room - 1) + "…", room
        if length != len(text):
            text = _one_per_cell(text).ljust(length)[:length]
        self.cells[GLYPH, y, x : x + length] = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        self.cells[FRONT, y, x : x + length] = self.look.text if front is None else front
        if back is not None:
            self.cells[BACK, y, x : x + length] = back
        return x + length

    def right(self, end: int, y: int, text: str, front: int | None = None) -> int:
        """Writes text that ends at a column, and returns where it starts."""
        start = max(0, end - cell_len(text))
        self.text(start, y, text, front, room=end - start)
        return start

    def chip(self, x: int, y: int, text: str, colour: int, room: int = 1000) -> int:
        """Text on a word's or language's colour."""
        return self.text(x, y, text, self.look.ink_on(int(colour)), colour, room)

    def block(self, x: int, y: int, glyphs: Integers, front: Any, back: Any = None) -> None:
        """Draws a rectangle of glyphs. Colours are numbers or arrays, and a glyph of 0 leaves its cell alone."""
        height, width = min(glyphs.shape[0], self.height - y), min(glyphs.shape[1], self.width - x)
        if min(height, width) > 0 and min(x, y) >= 0:
            for plane, values in enumerate((glyphs, front) if back is None else (glyphs, front, back)):
                shown = np.broadcast_to(values, glyphs.shape)[:height, :width]
                np.copyto(self.cells[plane, y : y + height, x : x + width], shown, where=glyphs[:height, :width] > 0)

    def pixels(self, x: int, y: int, colours: Integers) -> None:
        """Draws square pixels, two to a cell."""
        if len(colours) % 2:
            colours = np.vstack([colours, np.full(colours.shape[1], self.look.background)])
        upper, lower = colours[::2], colours[1::2]
        self.block(x, y, np.where(upper == lower, SPACE, ord("▀")), upper, lower)

    def strip(self, y: int) -> Strip:
        glyphs, front, back = self.cells[:, y]
        line = glyphs.tobytes().decode("utf-32-le")
        starts = [0, *(np.flatnonzero((front[1:] != front[:-1]) | (back[1:] != back[:-1])) + 1).tolist()]
        runs = zip(starts, [*starts[1:], None], front[starts].tolist(), back[starts].tolist(), strict=True)
        if "\0" not in line:
            return Strip([Segment(line[start:end], _style(*colours)) for start, end, *colours in runs], self.width)
        segments = [Segment(line[start:end].replace("\0", ""), _style(*colours)) for start, end, *colours in runs]
        return Strip(segments).adjust_cell_length(self.width, segments[-1].style)


class Drawn(Widget):
    """Draws itself on a canvas, and repaints only the rows that have changed."""

    ALLOW_SELECT = False

    _canvas: Canvas | None = None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height):
            return
        before, canvas = self._canvas, Canvas(width, height, self.app.look)  # type: ignore[attr-defined]
        self.draw(canvas)
        self._canvas = canvas
        if before is None or before.cells.shape != canvas.cells.shape:
            self.refresh()
            return
        changed = (before.cells != canvas.cells).any(axis=0)
        rows, columns = np.flatnonzero(changed.any(axis=1)).tolist(), changed.argmax(axis=1).tolist()
        if rows:
            self.refresh(*(Region(columns[y], y, width - columns[y], 1) for y in rows))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            return Strip.blank(self.size.width, self.rich_style)
        return self._canvas.strip(y)
