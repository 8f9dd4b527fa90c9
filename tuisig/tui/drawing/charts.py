"""Charts on a canvas. Their scales are given, never fitted to the data."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from textual.geometry import Region

from tuisig.core.arrays import Integers, Reals
from tuisig.tui.drawing import braille
from tuisig.tui.drawing.canvas import BOLD, FRONT, GLYPH, SPACE, Canvas, codes
from tuisig.tui.drawing.look import SHADES
from tuisig.tui.drawing.timeline import Timeline

EIGHTHS = codes(" ▁▂▃▄▅▆▇█")
LEAST_LEADING_SHARE = 0.02


class Stripe(NamedTuple):
    """One layer of a stream chart, or one part of a bar."""

    name: str
    colour: int
    glyph: str = "█"


def round_up(value: float) -> float:
    """The next of 1, 1.5, 2, 3, 4, 6, 8, 10 and so on."""
    unit = 10 ** math.floor(math.log10(max(value, 1)))
    return float(next(factor * unit for factor in (1, 1.5, 2, 3, 4, 6, 8, 10) if factor * unit >= value))


def columns(steps: Sequence[int] | Reals, end: float, width: int, is_log: bool = False) -> Integers:
    return Timeline(end, is_log=is_log).columns(steps, width)


def area(canvas: Canvas, box: Region, shares: Reals, colour: int) -> None:
    """Fills each column up to its share of the height."""
    canvas.text(box.x, box.bottom - 1, "▁" * box.width, canvas.look.tint(canvas.look.faint, 0.6))
    heights = np.maximum((np.nan_to_num(shares).clip(0, 1) * box.height * 8).round(), shares > 0).astype(np.int64)
    filled = (heights - 8 * np.arange(box.height - 1, -1, -1)[:, None]).clip(0, 8)
    canvas.block(box.x, box.y, np.where(filled > 0, EIGHTHS[filled], 0), colour)


def line(canvas: Canvas, box: Region, shares: Reals, colour: int) -> None:
    """A fine line through two shares for each column."""
    shares = np.nan_to_num(shares)
    before = np.append(shares[:1], shares[:-1])
    dots = braille.spans(box.width, box.height, np.minimum(shares, before), np.maximum(shares, before))
    canvas.block(box.x, box.y, braille.glyphs(dots), colour)


def curve(canvas: Canvas, box: Region, low: Reals, high: Reals, colour: int) -> None:
    """A fine line that spans two shares in each half column, on an even shade that shows the chart's extent."""
    if not canvas.look.shaded:
        canvas.block(box.x, box.y, np.full((box.height, box.width), SPACE), colour, canvas.look.tint(colour, 0.09))
    canvas.block(box.x, box.y, braille.glyphs(braille.spans(box.width, box.height, low, high)), colour + BOLD)


def reference(canvas: Canvas, box: Region, share: float, name: str) -> None:
    """A dotted line at a share of the height, behind what is drawn. Its name goes where it covers no line."""
    look, level = canvas.look, np.full(2 * box.width, share)
    level[1::2] = np.nan
    dots = braille.glyphs(braille.spans(box.width, box.height, level, level))
    is_free = canvas.cells[FRONT, box.y : box.bottom, box.x : box.right] < BOLD
    canvas.block(box.x, box.y, dots * is_free, look.tint(look.dim, 0.8))
    row, text = int(dots[:, 0].argmax()), f" {name} "
    for start in range(box.width - len(text), -1, -1):
        if is_free[row, start : start + len(text)].all():
            canvas.text(box.x + start, box.y + row, text, look.dim)
            return
    if box.x >= len(text) and (canvas.cells[GLYPH, box.y + row, box.x - len(text) : box.x] == SPACE).all():
        canvas.right(box.x, box.y + row, text, look.dim)


def band(canvas: Canvas, box: Region, low: Reals, high: Reals, colour: int) -> None:
    """Shades the cells between two shares for each column."""
    rows = (box.height - 1 - np.arange(box.height))[:, None]
    inside = (rows + 0.75 >= low * box.height) & (rows + 0.25 <= high * box.height)
    if canvas.look.shaded:
        canvas.block(box.x, box.y, inside * ord("░"), canvas.look.faint)
    else:
        canvas.block(box.x, box.y, inside * SPACE, colour, canvas.look.tint(colour, 0.22))


def time_axis(
    canvas: Canvas, x: int, y: int, width: int, end: float, marks: Sequence[int] = (), is_log: bool = False
) -> None:
    Timeline(end, marks, is_log).draw_axis(canvas, x, y, width)


def stream(canvas: Canvas, box: Region, shares: Reals, stripes: Sequence[Stripe], leader: int | None = None) -> None:
    """[stripe, column] stacked from the bottom up, with each stripe named where it is thickest.

    A `leader` stays in sight where it is thinner than a pixel.
    """
    look, per_cell = canvas.look, 1 if canvas.look.shaded else 2
    pixels = per_cell * box.height
    heights = 1 - (np.arange(pixels) + 0.5) / pixels
    tops = shares.cumsum(axis=0)
    layers = (tops[:-1, None] <= heights[:, None]).sum(axis=0)
    if leader is not None:
        alive = np.flatnonzero(shares[leader] >= LEAST_LEADING_SHARE)
        middles = 1 - tops[leader, alive] + shares[leader, alive] / 2
        layers[(middles * pixels).astype(np.int64).clip(0, pixels - 1), alive] = leader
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
            if (layers[per_cell * y : per_cell * (y + 1), x - 1 : x + len(name) + 1] == index).mean() >= 0.8:
                _name(canvas, box.x + x, box.y + y, stripes[index])


def _name(canvas: Canvas, x: int, y: int, stripe: Stripe) -> None:
    if canvas.look.shaded and stripe.glyph != "█":
        canvas.text(x, y, stripe.name)
    else:
        canvas.chip(x, y, stripe.name, stripe.colour)


def bar(canvas: Canvas, box: Region, shares: Reals, stripes: Sequence[Stripe], details: Sequence[str] = ()) -> None:
    """Parts side by side, each with its name if that fits, and with a detail after it if that fits too."""
    ends = (shares.cumsum() / shares.sum() * box.width).round().astype(np.int64).tolist()
    for index, (start, end, stripe) in enumerate(zip([0, *ends], ends, stripes, strict=False)):
        for y in range(box.y, box.bottom):
            canvas.text(box.x + start, y, stripe.glyph * (end - start), stripe.colour)
        name, room = stripe.name, end - start - (len(stripes) > 1)
        if details and details[index] and len(name) + len(details[index]) + 3 <= room:
            name = f"{name} ({details[index]})".strip()
        if 0 < len(name) <= room:
            x, y = box.x + (start + end - len(name)) // 2, box.y + (box.height - 1) // 2
            if stripe.glyph == "█":
                canvas.chip(x, y, name, stripe.colour)
            else:
                canvas.text(x, y, name)


def heat_size(canvas: Canvas, shape: tuple[int, ...], width: int, height: int) -> tuple[int, int]:
    """The columns and rows that a heat map takes in this much room."""
    rows, across = shape
    if rows > height:
        wide = max(1, min(3, width // across))
        return min(width, across * wide), min(height, rows if canvas.look.shaded else math.ceil(rows / 2))
    tall = max(1, min(height // rows, (width // across + 1) // 2, 3))
    wide = max(1, min(width // across, 2 * tall + 4))
    return min(width, across * wide), rows * tall


def heat(canvas: Canvas, box: Region, values: Reals, counts: Reals | None = None) -> None:
    """Values from 0 to 1, with them or `counts` written in cells that have room.

    Where cells must share a pixel it shows the largest, so that no strong link is lost.
    """
    look = canvas.look
    halves = not look.shaded and len(values) > box.height
    rows = min(len(values), 2 * box.height) if halves else box.height
    picture = np.maximum.reduceat(values, np.arange(rows) * values.shape[0] // rows, axis=0)
    picture = np.maximum.reduceat(picture, np.arange(box.width) * values.shape[1] // box.width, axis=1).clip(0, 1)
    if look.shaded:
        levels = np.ceil(picture * (len(SHADES) - 1) - 0.1).astype(np.int64)
        canvas.block(box.x, box.y, codes(SHADES)[levels], np.where(levels > 0, look.accent, look.faint))
    else:
        colours = np.array(look.ramp)[(np.sqrt(picture) * (len(look.ramp) - 1)).round().astype(np.int64)]
        canvas.pixels(box.x, box.y, colours if halves else colours.repeat(2, axis=0))
    least_width = 6 if look.shaded and counts is None else 3  # a number hides much of a shade
    if box.width >= least_width * values.shape[1] and box.height >= values.shape[0]:
        _write_cells(canvas, box, values, counts)


def _write_cells(canvas: Canvas, box: Region, values: Reals, counts: Reals | None) -> None:
    look = canvas.look
    wide, tall = box.width // values.shape[1], box.height // values.shape[0]
    for row, column in np.argwhere(values >= 0.095 if counts is None else counts >= 0.05).tolist():
        value = float(values[row, column] if counts is None else counts[row, column])
        text = f"{value:.0f}" if value >= 0.95 else f"{value:.1f}"[1:]
        x, y = box.x + column * wide + (wide - len(text) + 1) // 2, box.y + row * tall + (tall - 1) // 2
        if len(text) <= wide:
            canvas.text(x, y, text, look.background if values[row, column] > 0.4 and not look.shaded else look.text)
