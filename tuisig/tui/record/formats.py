"""Writes a recording as it is made, so that its length takes no memory. Each frame holds only what has changed."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin
from rich.color import ColorSystem

from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.record.glyphs import HEIGHT, WIDTH
from tuisig.tui.record.pixels import CLEAR, image_of

FRAME_MILLISECONDS = 100
LONGEST_MILLISECONDS = 600_000  # that a GIF can show one frame for
GIF_BYTES = 31  # for each cell and second, which keeps 30 s of 100 x 30 under 3 MB
HIDE_CURSOR, SHOW_CURSOR, CLEAR_SCREEN = "\x1b[?25l", "\x1b[?25h", "\x1b[2J"


class Shot(NamedTuple):
    canvas: Canvas
    changed: NDArray[np.bool_]  # [row, column], since the shot before
    milliseconds: int


def shots(canvases: Iterable[Canvas]) -> Iterator[Shot]:
    """Frames that are alike make one longer shot."""
    shot = None
    for canvas in canvases:
        if shot is None:
            shot = Shot(canvas, np.ones((canvas.height, canvas.width), bool), 0)
        changed = (canvas.cells != shot.canvas.cells).any(axis=0)
        if changed.any():
            yield shot
            shot = Shot(canvas, changed, 0)
        shot = shot._replace(milliseconds=min(shot.milliseconds + FRAME_MILLISECONDS, LONGEST_MILLISECONDS))
    if shot:
        yield shot


def write_gif(file: BinaryIO, canvases: Iterable[Canvas]) -> None:
    for index, shot in enumerate(shots(_within_budget(canvases, file.tell))):
        rows, columns = np.nonzero(shot.changed)
        top, left = int(rows.min()), int(columns.min())
        box = np.s_[..., top : rows.max() + 1, left : columns.max() + 1]
        image = image_of(shot.canvas.cells[box], shot.changed[box])
        if index == 0:
            file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
        over_the_last = {"transparency": CLEAR, "disposal": 1, "include_color_table": True}
        offset = left * WIDTH, top * HEIGHT
        file.writelines(GifImagePlugin.getdata(image, offset, duration=shot.milliseconds, **over_the_last))
    file.write(b";")  # the trailer


def _within_budget(canvases: Iterable[Canvas], written: Callable[[], int]) -> Iterator[Canvas]:
    """Where so much moves that the file would grow too fast, frames are held for longer. The last is never lost."""
    for frames, (canvas, following) in enumerate(pairwise(chain(canvases, [None])), 1):
        assert canvas
        budget = GIF_BYTES * canvas.width * canvas.height * frames * FRAME_MILLISECONDS / 1000
        if written() <= budget or following is None:
            shown = canvas
        yield shown


def write_cast(file: BinaryIO, canvases: Iterable[Canvas]) -> None:
    """Version 2 of asciinema's format."""

    def write(entry: object) -> None:
        file.write(json.dumps(entry, ensure_ascii=False).encode() + b"\n")

    milliseconds = 0
    for shot in shots(canvases):
        if milliseconds == 0:
            write({"version": 2, "width": shot.canvas.width, "height": shot.canvas.height})
            write([0.0, "o", HIDE_CURSOR + CLEAR_SCREEN])
        rows = np.flatnonzero(shot.changed.any(axis=1)).tolist()
        write([milliseconds / 1000, "o", "".join(_row(shot.canvas, y) for y in rows)])
        milliseconds += shot.milliseconds
    write([milliseconds / 1000, "o", SHOW_CURSOR])


def _row(canvas: Canvas, y: int) -> str:
    parts = (style.render(text, color_system=ColorSystem.TRUECOLOR) for text, style, _ in canvas.strip(y) if style)
    return f"\x1b[{y + 1}H{''.join(parts)}"


def write_png(file: BinaryIO, canvases: Iterable[Canvas]) -> None:
    """The last frame."""
    for canvas in canvases:
        last = canvas
    image_of(last.cells).save(file, "png", optimize=True)


WRITERS: dict[str, Callable[[BinaryIO, Iterable[Canvas]], None]] = {
    ".gif": write_gif,
    ".cast": write_cast,
    ".png": write_png,
}
