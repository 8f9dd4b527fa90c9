"""The two bars above the panels: what is running, and what it means."""

import math
import textwrap

from rich.cells import cell_len

from tuisig.analysis.wording import short
from tuisig.tui.drawing.canvas import BOLD, Canvas, Drawn
from tuisig.tui.engine.watch import Watch, case_place
from tuisig.tui.widgets.footer import Clickable

SHORTEST_TITLE = 12  # below this it is left out
WIDE, WIDE_WITH_CASES = 80, 100  # columns from which the seed has room


def write_title(canvas: Canvas, title: str, detail: str, end: int, needs_detail: bool = False) -> None:
    look, x = canvas.look, _write_logo(canvas)
    room = end - x - 2
    title_room = max(room - len(detail) - 2, room // 3) if needs_detail else room
    x = canvas.text(x, 0, " ".join(title.split()), look.text + BOLD, room=title_room)
    if needs_detail or end - x - 4 >= len(detail):
        canvas.text(x + 2, 0, detail, look.dim, room=end - x - 4)


def _write_logo(canvas: Canvas) -> int:
    return canvas.text(0, 0, " tuisig ", canvas.look.background + BOLD, canvas.look.accent) + 1


class StatusBar(Clickable):
    watched: Watch
    subject = ""  # such as "3 agents"
    step = 0
    state = "loading"
    speed = 0.0  # as set
    rate = 0.0  # as measured

    def draw(self, canvas: Canvas) -> None:
        look, watch, origin = canvas.look, self.watched, self.watched.origin
        has_cases = len(origin.experiment.cases) > 1
        marks = {"running": ("▶", look.good), "stopped": ("■", look.accent), "error": ("✗", look.bad)}
        glyph, colour = marks.get(self.state, ("●", look.warm))
        parts = [
            (f"{glyph} {self.state:<7}", colour + BOLD, "pause"),
            (self._speed_text, look.dim, "flat_out"),
            (f"{watch.case.parameters.step_name} {self.step:,}", look.text, "jump"),
        ]
        if canvas.width >= (WIDE_WITH_CASES if has_cases else WIDE):
            run = f" run {watch.run}" if watch.run else ""
            parts.append((f"seed {watch.case.seed}{run}", look.dim, "new_seed"))
        x, self.targets = canvas.width + 1, []
        for text, colour, action in parts:
            end, x = x - 2, canvas.right(x - 2, 0, text, colour)
            self.targets.append((range(x, end), action))
        if has_cases:
            self._draw_case(canvas, x - 2)
        else:
            write_title(canvas, origin.experiment.title, "edited" if watch.unedited else self.subject, x)
        self.targets.append((range(x), "notes"))

    @property
    def _speed_text(self) -> str:
        if self.state == "running" and 0 < self.rate < 0.8 * self.speed:
            return f"{short(self.rate)}/s"
        return "max" if math.isinf(self.speed) else f"{short(self.speed)}/s"

    def _draw_case(self, canvas: Canvas, end: int) -> None:
        look, origin, x = canvas.look, self.watched.origin, _write_logo(canvas)
        place = case_place(origin.case, origin.experiment)
        label = f"{origin.case.label}, edited" if self.watched.unedited else origin.case.label
        title_room = end - x - cell_len(f"  c {place}  {label}")
        if title_room >= SHORTEST_TITLE:
            x = canvas.text(x, 0, " ".join(origin.experiment.title.split()), look.text + BOLD, room=title_room) + 2
        self.targets.append((range(x, end), "next_case(1)"))
        x = canvas.text(x, 0, "c", look.accent + BOLD, room=end - x) + 1
        x = canvas.text(x, 0, place, look.dim, room=end - x) + 2
        canvas.text(x, 0, label, room=end - x)


class Caption(Drawn):
    text = ""
    stressed = False

    def draw(self, canvas: Canvas) -> None:
        lines = textwrap.wrap(self.text, max(canvas.width - 2, 10), max_lines=canvas.height, placeholder="…")
        for y, line in enumerate(lines):
            canvas.text(1, y, line, canvas.look.warm + BOLD if self.stressed else canvas.look.dim)
