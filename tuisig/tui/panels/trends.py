"""Measures over time."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from textual.geometry import Region

from tuisig.analysis.wording import percent, short
from tuisig.core.arrays import Reals
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.timeline import Timeline
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.timed import TimePanel

NUMBER_WIDTH = 6
LEAST_SHOWN = 3  # trends, if there is a line for each
ROOMY_LINES = 3  # for each further one
ROOMY_WIDTH = 44  # from here on, scales are written on the right


@dataclass(frozen=True)
class Trend:
    """One measure's chart. Its scale is the measure's `limits`, and grows as needed where those are infinite."""

    measure: str
    title: str = ""  # a word or two; by default the measure's name
    references: dict[str, float] = field(default_factory=dict)  # named levels to draw a line at, such as chance
    is_share: bool = False  # it reads as a percentage
    log_from: float = 0  # above 0, the scale is logarithmic and starts here
    is_vital: bool = False  # it and those before it are shown if there is one line for each

    @property
    def name(self) -> str:
        return self.title or self.measure.replace("_", " ")

    def text(self, value: float) -> str:
        if self.is_share:
            return percent(value)
        return f"{value:.0e}".replace("e-0", "e-") if 0 < abs(value) < 0.001 else short(value)

    def scale(self, frame: Frame, values: Reals) -> tuple[float, float]:
        """The bottom and the top."""
        case = frame.watch.case
        low, high = next(measure for measure in case.measures if measure.name == self.measure).limits(case.parameters)
        seen = np.array([0, *values[np.isfinite(values)], *self.references.values()])
        if math.isinf(low):
            low = -charts.round_up(-seen.min()) if seen.min() < 0 else 0
        if math.isinf(high):
            high = charts.round_up(seen.max())
        low = self.log_from or low
        return low, high if high > low else low + 1

    def shares(self, values: Any, low: float, high: float) -> Any:
        """Of the chart's height."""
        if self.log_from:
            return np.log(np.maximum(values, low) / low) / math.log(high / low)
        return (values - low) / (high - low)


class TrendsPanel(TimePanel):
    """The main measures over time, each with its present value. A scale is fixed wherever the measure has limits.
    Dotted lines are levels to judge it by, such as chance. ▲ marks a change of parameters, and a click goes to a step.
    """

    NAME = "Trends"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "", self.time_legend(frame)

    def help(self, frame: Frame | None) -> str:
        if frame is None:
            return super().help(frame)
        meanings = {measure.name: measure.help for measure in frame.watch.case.measures}
        lines = [f"{trend.name}: {meanings[trend.measure]}" for trend in trends_of(frame)]
        return "\n\n".join([super().help(frame), *lines])

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        look, lines, trends = canvas.look, canvas.height - 1, trends_of(frame)
        shown = trends[: _count_shown(trends, lines)]
        self.note = f"+{len(trends) - len(shown)} more" if len(shown) < len(trends) else ""
        if not shown:
            return
        gap = int(lines >= 5 * len(shown))
        tall, spare = divmod(lines + gap, len(shown))
        if tall > 3 + gap:  # the first matters most
            tall, spare = tall - 1, spare + len(shown)
        heights = [tall - gap + spare] + [tall - gap] * (len(shown) - 1)
        names = min(max(len(trend.name) for trend in shown), max(8, canvas.width // 5))
        left = names + NUMBER_WIDTH + 1 if tall == 1 else max(names, NUMBER_WIDTH) + 1
        width = canvas.width - left - (NUMBER_WIDTH if canvas.width >= ROOMY_WIDTH else 0)
        if width < 1:
            return
        timeline, y = self.draw_time(canvas, frame, left, width), 0
        for index, (trend, height) in enumerate(zip(shown, heights, strict=True)):
            colour = (look.accent, look.warm, look.good, look.bad)[index % 4]
            canvas.text(0, y, trend.name, colour, room=names)
            now = trend.text(frame.snapshot.measures[trend.measure])
            if tall == 1:
                canvas.right(left - 1, y, now, look.text + BOLD)
            else:
                canvas.text(0, y + 1, now, look.text + BOLD)
            _draw_trend(canvas, frame, Region(left, y, width, height), timeline, trend, colour)
            y += height + gap


def _count_shown(trends: list[Trend], lines: int) -> int:
    vital = max((place for place, trend in enumerate(trends, 1) if trend.is_vital), default=2)
    wanted = min(lines - 1, max(LEAST_SHOWN, lines // ROOMY_LINES))  # the first needs two lines for its references
    return min(lines, max(vital, wanted))


def trends_of(frame: Frame) -> list[Trend]:
    """The view's, with those of groups and of the user's own measures after the first."""
    trends, case = frame.view.trends(frame.snapshot), frame.watch.case
    listed = {trend.measure for trend in trends} | {measure.name for measure in case.parameters.all_measures}
    added = [frame.view.added_trend(measure.name) for measure in case.measures if measure.name not in listed]
    return [*trends[:1], *added, *trends[1:]]


def _draw_trend(canvas: Canvas, frame: Frame, box: Region, timeline: Timeline, trend: Trend, colour: int) -> None:
    steps = np.array([point.step for point in frame.points], float)
    values = np.array([point.measures[trend.measure] for point in frame.points], float)
    scale = trend.scale(frame, values)
    shares = trend.shares(values, *scale)
    if box.height == 1:  # where blocks have eight levels, and dots only four
        charts.area(canvas, box, shares[timeline.columns(steps, box.width)], colour)
    else:
        charts.curve(canvas, box, *timeline.extremes(steps, shares, 2 * box.width), colour)
        levels = {trend.shares(level, *scale): name for name, level in trend.references.items()}
        for share, name in levels.items():
            if 0 <= share < 1 or (share == 1 and box.height > 2):
                charts.reference(canvas, box, share, name)
    canvas.text(box.right + 1, box.y, trend.text(scale[1]), canvas.look.dim)
    if box.height > 1:
        canvas.text(box.right + 1, box.bottom - 1, trend.text(scale[0]), canvas.look.dim)
