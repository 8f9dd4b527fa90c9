"""Charts on a canvas. Their scales are given, never fitted to the data."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from textual.geometry import Region

from tuisig.analysis.wording import short
from tuisig.core.arrays import Integers, Reals
from tuisig.tui.drawing.canvas import BOLD, SPACE, Canvas, codes
from tuisig.tui.drawing.look import SHADES

EIGHTHS = codes(" ▁▂▃▄▅▆▇█")
BRAILLE = 0x2800
BRAILLE_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


class Stripe(NamedTuple):
    """One layer of a stream chart, or one part of a bar."""

    name: str
    colour: int
    glyph: str = "█"


def round_up(value: float) -> float:
    """The next of 1, 1.5, 2, 3, 4, 6, 8, 10 and so on."""
    unit = 10 ** math.floor(math.log10(max(value, 1)))
    return float(next(factor * unit for factor in (1, 1.5, 2, 3, 4, 6, 8, 10) if factor * unit >= value))


def columns(steps: Sequence[int] | Reals, end: float, width: int) -> Integers:
    """The point that each column shows, for the columns that the run has reached."""
    reached = min(width, math.ceil(steps[-1] / end * width) or 1)
    shown = np.searchsorted(steps, (np.arange(reached) + 0.5) * end / width, side="right") - 1
    shown[-1] = len(steps) - 1
    return shown


def area(canvas: Canvas, box: Region, shares: Reals, colour: int) -> None:
    """A column for each share of the box's height, from the left."""
    look = canvas.look
    canvas.text(box.x, box.bottom - 1, "▁" * box.width, look.faint)
    heights = np.maximum((np.nan_to_num(shares).clip(0, 1) * box.height * 8).round(), shares > 0).astype(np.int64)
    filled = (heights - 8 * np.arange(box.height - 1, -1, -1)[:, None]).clip(0, 8)
    canvas.block(box.x, box.y, np.where(filled > 0, EIGHTHS[filled], 0), look.gradient(colour, box.height)[:, None])


def line(canvas: Canvas, box: Region, shares: Reals, colour: int) -> None:
    """A braille line through two shares for each column."""
    levels = ((1 - np.nan_to_num(shares).clip(0, 1)) * (4 * box.height - 1)).round()
    before, rows = np.append(levels[:1], levels[:-1]), np.arange(4 * box.height)[:, None]
    dots = np.zeros((4 * box.height, 2 * box.width), np.int64)
    dots[:, : len(levels)] = (rows >= np.minimum(levels, before)) & (rows <= np.maximum(levels, before))
    bits = np.einsum("ayxb,yb->ax", dots.reshape(box.height, 4, box.width, 2), BRAILLE_DOTS)
    canvas.block(box.x, box.y, np.where(bits > 0, BRAILLE + bits, 0), colour)


def band(canvas: Canvas, box: Region, low: Reals, high: Reals, colour: int) -> None:
    """Shades the cells between two shares for each column."""
    rows = (box.height - 1 - np.arange(box.height))[:, None]
    inside = (rows + 0.75 >= low * box.height) & (rows + 0.25 <= high * box.height)
    if canvas.look.shaded:
        canvas.block(box.x, box.y, inside * ord("░"), canvas.look.faint)
    else:
        canvas.block(box.x, box.y, inside * SPACE, colour, canvas.look.tint(colour, 0.22))


def time_axis(canvas: Canvas, x: int, y: int, width: int, end: float, marks: Sequence[int] = ()) -> None:
    look = canvas.look
    canvas.text(x, y, "─" * width, look.faint)
    canvas.text(x, y, "0", look.dim)
    if width > 30 and all(abs(mark / end - 0.5) * width > 4 for mark in marks):
        canvas.text(x + width // 2 - 2, y, f" {short(end / 2)} ", look.dim)
    canvas.right(x + width, y, f" {short(end)}", look.dim)
    for mark in (mark for mark in marks if mark <= end):
        canvas.text(x + min(int(mark / end * width), width - 1), y, "▲", look.warm + BOLD)


def stream(canvas: Canvas, box: Region, shares: Reals, stripes: Sequence[Stripe]) -> None:
    """[stripe, column] stacked from the bottom up, with each stripe named where it is thickest."""
    look, per_cell = canvas.look, 1 if canvas.look.shaded else 2
    heights = 1 - (np.arange(per_cell * box.height) + 0.5) / (per_cell * box.height)
    tops = shares.cumsum(axis=0)
    layers = (tops[:-1, None] <= heights[:, None]).sum(axis=0)
    colours = np.array([stripe.colour for stripe in stripes])[layers]
    if look.shaded:
        canvas.block(box.x, box.y, codes("".join(stripe.glyph for stripe in stripes))[layers], colours)
    else:
        canvas.pixels(box.x, box.y, colours)
    for index in np.flatnonzero(shares.max(axis=1) * box.height >= 0.9).tolist():
        name, reached = stripes[index].name, shares.shape[1]
        if name and len(name) + 2 <= reached:
            # Of places that are nearly as thick, the latest.
            thickness = np.minimum(shares[index, : reached - len(name) - 1], shares[index, len(name) + 1 :])
            x = int(np.flatnonzero(thickness >= 0.85 * thickness.max())[-1]) + 1
            y = min(int((1 - tops[index, x] + shares[index, x] / 2) * box.height), box.height - 1)
            if (layers[per_cell * y : per_cell * (y + 1), x - 1 : x + len(name) + 1] == index).mean() >= 0.7:
                _name(canvas, box.x + x, box.y + y, stripes[index])


def _name(canvas: Canvas, x: int, y: int, stripe: Stripe) -> None:
    if canvas.look.shaded and stripe.colour not in canvas.look.words:
        canvas.text(x, y, stripe.name)
    else:
        canvas.chip(x, y, stripe.name, stripe.colour)


def bar(canvas: Canvas, box: Region, shares: Reals, stripes: Sequence[Stripe]) -> None:
    """Parts side by side, each with its name if that fits."""
    ends = (shares.cumsum() / shares.sum() * box.width).round().astype(np.int64).tolist()
    for start, end, stripe in zip([0, *ends], ends, stripes, strict=False):
        if end > start:
            for y in range(box.y, box.bottom):
                canvas.text(box.x + start, y, stripe.glyph * (end - start), stripe.colour)
            if stripe.name and end - start >= len(stripe.name) + (len(stripes) > 1):
                _name(canvas, box.x + (start + end - len(stripe.name)) // 2, box.y + (box.height - 1) // 2, stripe)


def heat_size(canvas: Canvas, shape: tuple[int, ...], width: int, height: int) -> tuple[int, int]:
    """The columns and rows that a heat map takes in this much room."""
    rows, across = shape
    if rows > height:
        return across * max(1, min(2, width // across)) if across <= width else width, min(
            height, rows if canvas.look.shaded else -(-rows // 2)
        )
    tall = max(1, min(height // rows, width // across // 3, 3))
    return min(width, across * max(1, min(width // across, 2 * tall + 4))), rows * tall


def heat(canvas: Canvas, box: Region, values: Reals) -> None:
    """Values from 0 to 1. Where cells must share a pixel it shows the largest, so that no strong link is lost."""
    look = canvas.look
    halves = not look.shaded and len(values) > box.height
    rows = min(len(values), 2 * box.height) if halves else box.height
    picture = np.maximum.reduceat(values, np.arange(rows) * values.shape[0] // rows, axis=0)
    picture = np.maximum.reduceat(picture, np.arange(box.width) * values.shape[1] // box.width, axis=1).clip(0, 1)
    if look.shaded:
        levels = np.ceil(picture * (len(SHADES) - 1) - 0.1).astype(np.int64)
        canvas.block(box.x, box.y, codes(SHADES)[levels], np.where(levels > 0, look.accent, look.faint))
        return
    colours = np.array(look.ramp)[(np.sqrt(picture) * (len(look.ramp) - 1)).round().astype(np.int64)]
    canvas.pixels(box.x, box.y, colours if halves else colours.repeat(2, axis=0))
    wide, tall = box.width // values.shape[1], box.height // values.shape[0]
    for row, column in np.argwhere(values >= 0.095).tolist() if wide >= 3 and tall else []:
        value = float(values[row, column])
        text = "1" if value >= 0.95 else f"{value:.1f}"[1:]
        x, y = box.x + column * wide + (wide - len(text) + 1) // 2, box.y + row * tall + (tall - 1) // 2
        canvas.text(x, y, text, look.background if value > 0.4 else look.text)
