"""Draws a panel in its box with no app around it, as tours and side by side do."""

from functools import cache

from textual.geometry import Region

from tuisig.tui.drawing.boxes import draw_border, inside_of, within
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.layout import WIDE


def padding_of(canvas: Canvas) -> int:
    return int(canvas.width >= WIDE)


def draw_panel(
    canvas: Canvas, region: Region, kind: type[Panel], frame: Frame, is_zoomed: bool, colour: int | None, name: str = ""
) -> None:
    """A `name` leads its title."""
    panel = _panel(kind)
    panel.is_zoomed = is_zoomed
    with within(canvas, inside_of(region, padding_of(canvas))) as inside:
        panel.paint(inside, frame)
    lead = f"{name} · " if name else ""
    title, legend = panel.borders(frame, region.width - len(lead))[0], panel.borders(frame, region.width)[1]
    draw_border(canvas, region, lead + title.removeprefix(f"{panel.number} "), legend, colour)  # no key picks it here


@cache
def _panel(kind: type[Panel]) -> Panel:
    return kind(0)
