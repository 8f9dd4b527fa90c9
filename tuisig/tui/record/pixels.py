"""Turns cells into an image with a palette."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tuisig.core.arrays import Integers
from tuisig.tui.drawing.canvas import BOLD
from tuisig.tui.record.glyphs import HEIGHT, LEVELS, WIDTH, ink_of

CLEAR = 0  # the palette's entry for cells that are left out
MOST_COLOURS = 255


def image_of(cells: NDArray[np.int32], wanted: NDArray[np.bool_] | None = None) -> Image.Image:
    """Of a canvas's cells, or of those that are wanted."""
    rows, columns = cells.shape[1:]
    wanted = np.ones((rows, columns), bool) if wanted is None else wanted
    # A screen has few kinds of cell, and each is coloured once.
    kinds, kind_of, counts = np.unique(cells[:, wanted], axis=1, return_inverse=True, return_counts=True)
    glyphs, fronts, backs = kinds
    ink = np.stack([ink_of(chr(glyph), bool(front & BOLD)) for glyph, front in zip(glyphs, fronts, strict=True)])
    shares = np.linspace(0, 1, LEVELS)[:, None]
    blends = (shares * _channels(fronts)[:, None] + (1 - shares) * _channels(backs)[:, None]).round().astype(np.int64)
    pixels = np.stack([(ink == level).sum(axis=(1, 2)) * counts for level in range(LEVELS)], axis=1)
    palette, entries = _palette(blends.reshape(-1, 3), pixels.ravel())
    tiles = (entries + 1).astype(np.uint8).reshape(-1, LEVELS)[np.arange(len(ink))[:, None, None], ink]

    grid = np.full((rows, columns, HEIGHT, WIDTH), CLEAR, np.uint8)
    grid[wanted] = tiles[kind_of.ravel()]
    image = Image.fromarray(grid.swapaxes(1, 2).reshape(rows * HEIGHT, columns * WIDTH))
    image.putpalette([0, 0, 0, *palette.ravel().tolist()])
    return image


def _channels(colours: NDArray[np.int32]) -> Integers:
    """[colour, red green blue]"""
    return np.stack([colours >> shift & 255 for shift in (16, 8, 0)], axis=1).astype(np.int64)


def _palette(colours: Integers, pixels: Integers) -> tuple[Integers, Integers]:
    """The colours that cover the most pixels, and for each given colour the nearest of those."""
    distinct, which = np.unique(colours, axis=0, return_inverse=True)
    covered = np.bincount(which.ravel(), pixels)
    palette = distinct[np.argsort(-covered, kind="stable")[: min(MOST_COLOURS, np.count_nonzero(covered))]]
    nearest = ((distinct[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
    return palette, nearest[which.ravel()]
