"""The states of the game, as things that a person can see, and how to draw things and words."""

from typing import NamedTuple

import numpy as np

from tuisig.core.words import word_name
from tuisig.tui.drawing.canvas import BOLD, Canvas, codes

SIZE = 8  # pixels across and down


class Thing(NamedTuple):
    name: str
    colour: int  # its place among the look's colours
    pixels: str  # row by row


THINGS = (
    Thing("star", 4, "...##... ...##... ######## .######. ..####.. .######. .##..##. .#....#."),
    Thing("fish", 0, "...##... ..####.# .####### #.#####. #######. .####### ..####.# ...#...."),
    Thing("tree", 2, "...##... ..####.. .######. ..####.. .######. ######## ...##... ...##..."),
    Thing("heart", 5, "........ .##..##. ######## ######## ######## .######. ..####.. ...##..."),
    Thing("house", 1, "...##... ..####.. .######. ######## .######. .##..##. .##..##. .##..##."),
    Thing("moon", 6, "..####.. .###.... ###..... ###..... ###..... ####...# .######. ..####.."),
)
WORD_COLOURS = (7, 3, 6, 1, 5, 2)  # unlike the first things' colours, which would hint at a meaning


class Sign(NamedTuple):
    """A thing or a word, as it is shown."""

    name: str
    colour: int
    pixels: str = ""


def thing(canvas: Canvas, index: int) -> Sign:
    name, colour, pixels = THINGS[index]
    return Sign(name, canvas.look.word(colour), pixels)


def word(canvas: Canvas, index: int) -> Sign:
    return Sign(word_name(index), canvas.look.word(WORD_COLOURS[index]))


def draw_sign(canvas: Canvas, sign: Sign) -> None:
    """As large as fits, in the middle."""
    scale = min(canvas.width // SIZE, 2 * canvas.height // SIZE)
    if sign.pixels and scale:
        _draw_picture(canvas, sign, scale)
    else:
        _draw_bubble(canvas, sign, max(scale, 1))


def _draw_picture(canvas: Canvas, sign: Sign, scale: int) -> None:
    inked = np.array([[pixel == "#" for pixel in row] for row in sign.pixels.split()])
    inked = inked.repeat(scale, axis=0).repeat(scale, axis=1)
    glyphs = codes(" ▀▄█")[inked[::2] + 2 * inked[1::2]]
    height, width = glyphs.shape
    canvas.block((canvas.width - width) // 2, (canvas.height - height) // 2, glyphs, sign.colour)


def _draw_bubble(canvas: Canvas, sign: Sign, scale: int) -> None:
    width, height = min(canvas.width, 2 + 6 * scale), max(3, 2 * scale - 1) if canvas.height > 3 else 1
    x, y, ink = (canvas.width - width) // 2, (canvas.height - height) // 2, canvas.look.ink_on(sign.colour)
    for row in range(height):
        canvas.text(x, y + row, (sign.name if row == height // 2 else "").center(width), ink + BOLD, sign.colour)
    if height > 1:
        canvas.text(x + 1, y + height, "█▀", sign.colour)
