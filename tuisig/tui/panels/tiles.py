"""Draws agents as patches in the colours of their languages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.tui.drawing.canvas import Canvas, codes
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.engine.geography import NOBODY
from tuisig.tui.panels.groups import group_marks
from tuisig.tui.panels.stripes import LETTERS, language_stripe, leaning_stripe

TILE_PIXELS = 16  # with this many for each agent, each is drawn as a tile of its own


class Dress(NamedTuple):
    """How each agent is drawn. Each array has one more item at its end, which is for `NOBODY`."""

    colours: Integers
    letters: Integers
    is_settled: NDArray[np.bool_]
    marks: Integers  # of groups, or 0


def dress_of(canvas: Canvas, frame: PopulationFrame) -> Dress:
    look, census, leanings = canvas.look, frame.census, frame.leanings
    settled = [language_stripe(canvas, frame, language) for language in [*census.languages, ()]]
    leaning = [leaning_stripe(canvas, frame, language) for language in [*leanings.languages, ()]]
    stripes = [*settled, *leaning, Stripe(" ", look.background)]
    # A rank of -1, or one past the listed languages, gives the last of its kind.
    leans_to = np.where(leanings.rank < 0, len(leanings.languages), leanings.rank.clip(max=len(leanings.languages)))
    kinds = np.where(census.rank < 0, len(settled) + leans_to, census.rank.clip(max=len(census.languages)))
    kinds = np.append(kinds, len(stripes) - 1)
    return Dress(
        np.array([stripe.colour for stripe in stripes])[kinds],
        codes("".join(stripe.name for stripe in stripes))[kinds],
        kinds < len(settled),
        np.append(group_marks(frame), 0),
    )


def draw_agents(canvas: Canvas, top: int, owners: Integers, dress: Dress, is_square: bool = True) -> None:
    """`owners` is [y, x] in pixels, two to a cell, from a line `top` down. Only square patches look well as tiles."""
    look, upper, lower = canvas.look, owners[::2], owners[1::2]
    if look.shaded:
        is_filled = dress.is_settled[upper] & (dress.letters[upper] != ord("+"))
        colours = dress.colours[upper]
        front = np.where(is_filled, _inks(canvas, colours), colours)
        canvas.block(0, top, dress.letters[upper], front, np.where(is_filled, colours, look.background))
    elif is_square and owners.size >= TILE_PIXELS * len(dress.colours):
        _draw_tiles(canvas, top, owners, dress)
        return
    else:
        canvas.pixels(0, top, dress.colours[owners])
        y, x = np.indices(upper.shape)
        is_lettered = (y % 2 == 0) & ((x + 2 * y) % 8 == 2) & (dress.colours[upper] == dress.colours[lower])
        is_lettered &= np.isin(dress.letters, codes(LETTERS))[upper]
        canvas.block(0, top, is_lettered * dress.letters[upper], _inks(canvas, dress.colours[upper]))
    if dress.marks.any():
        _label(canvas, top, np.where(dress.marks[owners] > 0, owners, NOBODY), dress)


def _inks(canvas: Canvas, colours: Integers) -> Integers:
    kinds, which = np.unique(colours, return_inverse=True)
    return np.array([canvas.look.ink_on(colour) for colour in kinds.tolist()])[which].reshape(colours.shape)


def _draw_tiles(canvas: Canvas, top: int, owners: Integers, dress: Dress) -> None:
    is_edge = np.diff(owners, axis=1, append=owners[:, -1:]) != 0
    if owners.size >= 2 * TILE_PIXELS * len(dress.colours):
        is_edge |= np.diff(owners, axis=0, append=owners[-1:]) != 0
    canvas.pixels(0, top, np.where(is_edge, canvas.look.background, dress.colours[owners]))
    _label(canvas, top, np.where(is_edge, NOBODY, owners), dress)


def _label(canvas: Canvas, top: int, owners: Integers, dress: Dress) -> None:
    """Writes each agent's mark, or else her letter, in the middle of her pixels."""
    y, x = np.nonzero(owners != NOBODY)
    agents, which, pixels = np.unique(owners[y, x], return_inverse=True, return_counts=True)
    rows, columns = ((np.bincount(which, along) / pixels).astype(np.int64) for along in (y / 2, x))
    labelled = np.full((len(owners) // 2, owners.shape[1]), NOBODY)
    labelled[rows, columns] = agents
    glyphs = np.where(dress.marks > 0, dress.marks, dress.letters)[labelled] * (labelled != NOBODY)
    canvas.block(0, top, glyphs, _inks(canvas, dress.colours[labelled]), dress.colours[labelled])
