"""Boxes with titles, for screens that are drawn on one canvas."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual.geometry import Region

from tuisig.tui.drawing.canvas import BOLD, Canvas


@contextmanager
def within(canvas: Canvas, region: Region) -> Iterator[Canvas]:
    """A canvas of its own for a part of this one."""
    x, y, width, height = region.intersection(Region(0, 0, canvas.width, canvas.height))
    part = Canvas(width, height, canvas.look)
    yield part
    canvas.cells[:, y : y + height, x : x + width] = part.cells


@contextmanager
def boxed(
    canvas: Canvas, region: Region, title: str = "", legend: str = "", colour: int | None = None, padding: int = 0
) -> Iterator[Canvas]:
    """Draws a border, and gives a canvas for the inside."""
    draw_border(canvas, region, title, legend, colour)
    with within(canvas, inside_of(region, padding)) as inside:
        yield inside


def inside_of(region: Region, padding: int) -> Region:
    return region.shrink((1, 1 + padding, 1, 1 + padding))


def draw_border(canvas: Canvas, region: Region, title: str, legend: str, colour: int | None) -> None:
    """A colour makes it stand out."""
    look, (x, y, width, height) = canvas.look, region
    border = look.faint if colour is None else colour
    canvas.text(x, y, f"╭{'─' * (width - 2)}╮", border)
    for row in range(y + 1, y + height - 1):
        canvas.text(x, row, "│", border)
        canvas.text(x + width - 1, row, "│", border)
    canvas.text(x, y + height - 1, f"╰{'─' * (width - 2)}╯", border)
    if title:
        canvas.text(x + 2, y, f" {title} ", look.text if colour is None else colour + BOLD, room=width - 4)
    if legend:
        canvas.text(x + max(2, width - 4 - len(legend)), y + height - 1, f" {legend} ", look.dim, room=width - 4)
