"""The pixels of one cell. Blocks, braille and box lines are drawn as shapes, since a font would leave seams."""

import unicodedata
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from tuisig.core.arrays import Reals

WIDTH, HEIGHT = 12, 24
LEVELS = 5  # of ink in a pixel. Few keep a GIF small, and these give the three shades exactly
FONT_SIZE, BASELINE = 20, 19
FINE = 4  # shapes are drawn this many times larger, for smooth edges

Rectangle = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the cell

_SHADES = {"░": 1, "▒": 2, "▓": 3}
_BLOCKS: dict[str, Rectangle] = {
    "▀": (0, 0, 1, 1 / 2),
    "▔": (0, 0, 1, 1 / 8),
    "▐": (1 / 2, 0, 1, 1),
    "▕": (7 / 8, 0, 1, 1),
    **{glyph: (0, 1 - eighths / 8, 1, 1) for eighths, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{glyph: (0, 0, eighths / 8, 1) for eighths, glyph in enumerate("▏▎▍▌▋▊▉", 1)},
}
_QUADRANTS: dict[str, Rectangle] = {
    "UPPER LEFT": (0, 0, 1 / 2, 1 / 2),
    "UPPER RIGHT": (1 / 2, 0, 1, 1 / 2),
    "LOWER LEFT": (0, 1 / 2, 1 / 2, 1),
    "LOWER RIGHT": (1 / 2, 1 / 2, 1, 1),
}
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # column and row, by bit
_LIGHT_LINES, _HEAVY_LINES, _ARCS = "─│┌┐└┘├┤┬┴┼╴╵╶╷", "━┃┏┓┗┛┣┫┳┻╋╸╹╺╻", "╭╮╯╰"


@cache
def ink_of(glyph: str, bold: bool) -> NDArray[np.uint8]:
    """[row, column]: from 0 for the background to LEVELS - 1 for the foreground."""
    if glyph in _SHADES:
        return np.full((HEIGHT, WIDTH), _SHADES[glyph], np.uint8)
    cover: Reals = np.asarray(_shape(glyph) or _letter(glyph, bold)) / 255
    return (cover * (LEVELS - 1)).round().astype(np.uint8)


def _letter(glyph: str, bold: bool) -> Image.Image:
    image = Image.new("L", (WIDTH, HEIGHT))
    if glyph != "\0":  # the second cell of a wide character
        ImageDraw.Draw(image).text((0, BASELINE), glyph, 255, _font(bold), anchor="ls")
    return image


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", name)
    return ImageFont.truetype(path, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


def _shape(glyph: str) -> Image.Image | None:
    image = Image.new("L", (FINE * WIDTH, FINE * HEIGHT))
    pen, name = ImageDraw.Draw(image), unicodedata.name(glyph, "")
    if glyph in _ARCS:
        _draw_arc(pen, name)
    elif (rectangles := _rectangles(glyph, name)) is None:
        return None
    else:
        for left, top, right, bottom in rectangles:
            corners = left * image.width, top * image.height, right * image.width - 1, bottom * image.height - 1
            pen.rectangle([round(corner) for corner in corners], 255)
    return image.reduce(FINE)


def _rectangles(glyph: str, name: str) -> list[Rectangle] | None:
    if glyph in _BLOCKS:
        return [_BLOCKS[glyph]]
    if name.startswith("QUADRANT"):
        return [rectangle for corner, rectangle in _QUADRANTS.items() if corner in name]
    if name.startswith("BRAILLE"):
        dots = [dot for bit, dot in enumerate(_BRAILLE_DOTS) if ord(glyph) >> bit & 1]
        return [((x + 1 / 6) / 2, (y + 1 / 6) / 4, (x + 5 / 6) / 2, (y + 5 / 6) / 4) for x, y in dots]
    if glyph in _LIGHT_LINES + _HEAVY_LINES:
        return _arms(name, pixels=2 if glyph in _LIGHT_LINES else 4)
    return None


def _arms(name: str, pixels: int) -> list[Rectangle]:
    """The lines from the middle of the cell that a name such as LIGHT DOWN AND RIGHT calls for."""
    left, top = (1 - pixels / WIDTH) / 2, (1 - pixels / HEIGHT) / 2
    right, bottom = 1 - left, 1 - top
    arms: dict[str, Rectangle] = {
        "LEFT": (0, top, right, bottom),
        "RIGHT": (left, top, 1, bottom),
        "HORIZONTAL": (0, top, 1, bottom),
        "UP": (left, 0, right, bottom),
        "DOWN": (left, top, right, 1),
        "VERTICAL": (left, 0, right, 1),
    }
    return [arms[word] for word in name.split() if word in arms]


def _draw_arc(pen: ImageDraw.ImageDraw, name: str) -> None:
    """One corner of a rounded box, the rest of which lies outside the cell."""
    far = FINE * HEIGHT
    x, y = FINE * WIDTH // 2, FINE * HEIGHT // 2
    left, right = (x - FINE, x + far) if "RIGHT" in name else (x - far, x + FINE - 1)
    top, bottom = (y - FINE, y + far) if "DOWN" in name else (y - far, y + FINE - 1)
    pen.rounded_rectangle((left, top, right, bottom), x + FINE, outline=255, width=2 * FINE)
