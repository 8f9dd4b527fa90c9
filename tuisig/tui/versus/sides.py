"""Draws two runs: a panel of each, over their trends."""

from collections.abc import Sequence

from textual.geometry import Region

from tuisig.core.values import brief, plain
from tuisig.tui.drawing.boxes import boxed
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.watch import Watch
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.trends import TrendsPanel
from tuisig.tui.panels.unmounted import draw_panel, padding_of
from tuisig.tui.versus.trends import draw_trends, side_colours


def side_names(first: Watch, second: Watch) -> tuple[str, str]:
    """Cases go by their labels, and an edited run by its edits."""
    if first.experiment is second.experiment:
        return first.case.label, second.case.label
    before, after = first.case.parameters, second.case.parameters
    edits = []
    for change in after.changes:
        if change not in before.changes:
            edits += [f"{key}={brief(plain(value))} from {change.at:,}" for key, value in change.set.items()]
    for key in first.case.given | second.case.given:
        is_written_alike = first.case.given.get(key) == second.case.given.get(key)
        old, new = plain(before.value(key)), plain(after.value(key))
        if key != "changes" and not is_written_alike and old != new:
            edits.append(f"{key}={brief(new)}")
    return "not edited", ", ".join(edits) or "edited"


def side_panels(frame: Frame) -> list[type[Panel]]:
    return [kind for kind in frame.view.panels if not issubclass(kind, TrendsPanel)]


def draw_sides(canvas: Canvas, frames: Sequence[Frame], panel: str = "", zoom: bool = False) -> None:
    """A panel's name picks what both sides show, or the trends for `zoom`."""
    is_trends = panel == TrendsPanel.NAME
    height = (0 if is_trends else canvas.height) if zoom else canvas.height * 9 // 20
    names, half = side_names(frames[0].watch, frames[1].watch), canvas.width // 2
    if height:
        regions = Region(0, 0, half, height), Region(half, 0, canvas.width - half, height)
        for frame, name, region, colour in zip(frames, names, regions, side_colours(canvas), strict=True):
            kinds = side_panels(frame)
            kind = next((kind for kind in kinds if panel == kind.NAME), kinds[0])
            draw_panel(canvas, region, kind, frame, zoom, colour, name)
    if height < canvas.height:
        region = Region(0, height, canvas.width, canvas.height - height)
        steps = f"{frames[0].snapshot.parameters.step_name}s"
        title = TrendsPanel.NAME if height else f"{TrendsPanel.NAME} · ← {names[0]} · → {names[1]}"
        with boxed(canvas, region, title, steps, padding=padding_of(canvas)) as inside:
            draw_trends(inside, frames)
