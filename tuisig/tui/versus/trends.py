"""Two runs' measures over time, on shared axes."""

from collections.abc import Sequence

import numpy as np
from textual.geometry import Region

from tuisig.tui.drawing import braille, charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.timeline import Timeline
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.timed import timeline_of
from tuisig.tui.panels.trends import NUMBER_WIDTH, Trend, trends_of

LEAST_LINES = 4  # for each trend: its name, its two values and a gap
ROOMY_LINES = 6  # for a third trend, and further ones
NAME_WIDTH = 10


def side_colours(canvas: Canvas) -> tuple[int, int]:
    return canvas.look.accent, canvas.look.warm


def draw_trends(canvas: Canvas, frames: Sequence[Frame]) -> None:
    first, second = frames
    lines = canvas.height - 1
    trends = [trend for trend in trends_of(first) if trend.measure in second.snapshot.measures]
    trends = trends[: max(1, min(2, (lines + 1) // LEAST_LINES), (lines + 1) // ROOMY_LINES)]
    timelines = [timeline_of(frame) for frame in frames]
    timeline = Timeline(max(each.end for each in timelines), [mark for each in timelines for mark in each.marks])
    left, width = NAME_WIDTH + 1, canvas.width - NAME_WIDTH - 1 - NUMBER_WIDTH
    timeline.draw_axis(canvas, left, lines, width)
    pitch, spare = divmod(lines + 1, max(len(trends), 1))
    y = 0
    for index, trend in enumerate(trends):
        height = pitch - 1 + (spare if index == 0 else 0)
        canvas.text(0, y, trend.name, room=NAME_WIDTH)
        for row, (frame, colour) in enumerate(zip(frames, side_colours(canvas), strict=True), 1):
            canvas.text(
                0, y + row, f"{'←→'[row - 1]} {trend.text(frame.snapshot.measures[trend.measure])}", colour + BOLD
            )
        _draw_lines(canvas, Region(left, y, width, height), frames, timeline, trend)
        y += height + 1


def _draw_lines(canvas: Canvas, box: Region, frames: Sequence[Frame], timeline: Timeline, trend: Trend) -> None:
    look = canvas.look
    series = [np.array([(point.step, point.measures[trend.measure]) for point in frame.points]).T for frame in frames]
    lows, highs = zip(
        *(trend.scale(frame, values) for frame, (_, values) in zip(frames, series, strict=True)), strict=True
    )
    scale = min(lows), max(highs)
    first, second = (
        braille.spans(box.width, box.height, *timeline.extremes(steps, trend.shares(values, *scale), 2 * box.width))
        for steps, values in series
    )
    if not look.coloured:  # the second is dashed
        second[:, np.arange(second.shape[1]) % 4 >= 2] = False
    for dots, colour in zip((first, second), side_colours(canvas), strict=True):
        canvas.block(box.x, box.y, braille.glyphs(dots), colour + BOLD)
    # A cell has one colour, so where both lines pass it takes a third.
    is_shared = (braille.glyphs(first) > 0) & (braille.glyphs(second) > 0)
    canvas.block(box.x, box.y, np.where(is_shared, braille.glyphs(first | second), 0), look.text + BOLD)
    theirs = {other.measure: other.references for other in trends_of(frames[1])}
    for name, level in trend.references.items():
        if theirs.get(trend.measure, {}).get(name) == level and scale[0] <= level <= scale[1]:
            charts.reference(canvas, box, trend.shares(level, *scale), name)
    canvas.text(box.right + 1, box.y, trend.text(scale[1]), look.dim)
    canvas.text(box.right + 1, box.bottom - 1, trend.text(scale[0]), look.dim)
