"""Measures over time."""

import math
from dataclasses import dataclass, field

import numpy as np
from textual.geometry import Region

from tuisig.analysis.wording import percent, short
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel, time_span


@dataclass(frozen=True)
class Trend:
    """One measure's chart. Its scale is the measure's `limits`, and grows as needed where those are infinite."""

    measure: str
    title: str = ""  # a word or two; by default the measure's name
    references: dict[str, float] = field(default_factory=dict)  # named levels to draw a line at, such as chance
    is_share: bool = False  # it reads as a percentage
    log_from: float = 0  # above 0, the scale is logarithmic and starts here


class TrendsPanel(Panel):
    """Measures over time. Each scale is fixed, with its top shown at the upper left; ▲ marks a change of parameters.

    Success is the exact chance that the next play succeeds. Force is the force of innovation: black balls per agent.
    Words counts all that anyone knows, and its scale grows as needed. Bits is the information in a message. Learners
    and pooling count agents. Fitness is how many objects get across in a conversation, and its scale ends at the
    optimum. Variants counts distinct speaking matrices. Evolving genes are shown as population means, noise on a
    logarithmic scale.
    """

    NAME = "Trends"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "", f"{frame.snapshot.parameters.step_name}s"

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        look, p, rows = canvas.look, frame.watch.case.parameters, canvas.height - 1
        trends = {trend.measure: trend for trend in frame.view.trends(frame.snapshot)}
        names = list(trends)[: max(1, min(rows, max(3, rows // 4)))]
        left = 14 if rows >= 2 * len(names) else 19
        end, marks = time_span(frame)
        if canvas.width <= left or rows < 1:
            return
        points = [
            frame.points[i] for i in charts.columns([point.step for point in frame.points], end, canvas.width - left)
        ]
        gap, y = int(rows >= 4 * len(names)), 0
        for index, name in enumerate(names):
            tall = (rows + gap) // len(names) - gap + ((rows + gap) % len(names) if index == 0 else 0)
            values = np.array([point.measures[name] for point in points], float)
            top = next(measure for measure in p.measures if measure.name == name).limits(p)[1]
            if math.isinf(top):
                top = charts.round_up(max(10, *(point.measures[name] for point in frame.points)))
            shares = (
                np.log10(values.clip(1e-6) / 1e-6) / math.log10(top / 1e-6) if trends[name].log_from else values / top
            )
            colour = (look.accent, look.warm, look.good, look.bad)[index % 4]
            charts.area(canvas, Region(left, y, canvas.width - left, tall), shares, colour)
            text = percent if trends[name].is_share else short
            now = f"{values[-1]:.0e}" if trends[name].log_from else text(round(values[-1], 2))
            canvas.text(0, y, trends[name].title or name, colour, room=8 + (left == 14))
            canvas.right(left - 1, y, text(top), look.dim)
            canvas.text(*((0, y + 1) if left == 14 else (9, y)), now, look.text + BOLD)
            if tall > 1:
                canvas.right(left - 1, y + tall - 1, "1e-6" if trends[name].log_from else "0", look.dim)
            y += tall + gap
        charts.time_axis(canvas, left, rows, canvas.width - left, end, marks)
