"""The two bars above the panels: what is running, and what it means."""

import math
import textwrap

from tuisig.analysis.wording import counted, short
from tuisig.tui.drawing.canvas import BOLD, Canvas, Drawn
from tuisig.tui.engine.watch import Watch


def write_title(canvas: Canvas, title: str, detail: str, end: int, needs_detail: bool = False) -> None:
    look = canvas.look
    x = canvas.text(0, 0, " tuisig ", look.background + BOLD, look.accent) + 1
    room = end - x - 2
    title_room = max(room - len(detail) - 2, room // 3) if needs_detail else room
    x = canvas.text(x, 0, " ".join(title.split()), look.text + BOLD, room=title_room)
    if needs_detail or end - x - 4 >= len(detail):
        canvas.text(x + 2, 0, detail, look.dim, room=end - x - 4)


class StatusBar(Drawn):
    watched: Watch
    step = 0
    state = "starting"
    speed = 0.0  # as set
    rate = 0.0  # as measured

    def draw(self, canvas: Canvas) -> None:
        look, (experiment, case) = canvas.look, (self.watched.experiment, self.watched.case)
        glyph, colour = {"running": ("▶", look.good), "stopped": ("■", look.accent), "error": ("✗", look.bad)}.get(
            self.state, ("●", look.warm)
        )
        x = canvas.right(canvas.width - 1, 0, f"{glyph} {self.state:<7}", colour + BOLD)
        is_limited = self.state == "running" and 0 < self.rate < 0.8 * self.speed
        speed = f"{short(self.rate)}/s" if is_limited else "max" if math.isinf(self.speed) else f"{short(self.speed)}/s"
        x = canvas.right(x - 2, 0, speed, look.dim)
        x = canvas.right(x - 2, 0, f"{case.parameters.step_name} {self.step:,}")
        x = canvas.right(x - 2, 0, f"seed {case.seed}" + f" run {self.watched.run}" * (self.watched.run > 0), look.dim)
        is_alone = len(experiment.cases) == 1
        detail = counted(case.parameters.agents, "agent") if is_alone else case.label
        write_title(canvas, experiment.title, detail, x, needs_detail=not is_alone)


class Caption(Drawn):
    text = ""
    stressed = False

    def draw(self, canvas: Canvas) -> None:
        lines = textwrap.wrap(self.text, max(canvas.width - 2, 10), max_lines=canvas.height, placeholder="…")
        for y, line in enumerate(lines):
            canvas.text(1, y, line, canvas.look.warm + BOLD if self.stressed else canvas.look.dim)
