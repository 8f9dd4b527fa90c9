"""What the charts over time share."""

import numpy as np
from textual import events

from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import round_up
from tuisig.tui.drawing.timeline import Timeline
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel

LEAST_SPAN = 10


def timeline_of(frame: Frame, is_log: bool = False) -> Timeline:
    p, step = frame.watch.case.parameters, frame.snapshot.step
    end = step if frame.snapshot.finished else min(round_up(max(step, LEAST_SPAN)), p.max_steps)
    return Timeline(max(end, 1), [change.at for change in p.changes], is_log)


class TimePanel(Panel):
    """It follows log time, and a click on it asks to go to that step. `paint` calls `draw_time`."""

    _axis: tuple[Timeline, int, int] | None = None  # with its left and width

    def draw_time(self, canvas: Canvas, frame: Frame, left: int, width: int) -> Timeline:
        """Draws the axis on the last line."""
        timeline = timeline_of(frame, self.log_time)
        timeline.draw_axis(canvas, left, canvas.height - 1, width)
        self._axis = timeline, left, width
        return timeline

    def time_legend(self, frame: Frame) -> str:
        return f"{frame.snapshot.parameters.step_name}s{', log time' if self.log_time else ''}"

    def on_click(self, event: events.Click) -> None:
        if self._axis and (offset := event.get_content_offset(self)):
            timeline, left, width = self._axis
            if left <= offset.x < left + width:
                self.post_message(self.StepChosen(int(np.round(timeline.step_at((offset.x - left + 0.5) / width)))))
