"""Two runs that advance in step."""

import asyncio
import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.geometry import Region

from tuisig.analysis.wording import short
from tuisig.core.parameters import MOST_STEPS
from tuisig.errors import TuisigError
from tuisig.tui.drawing.boxes import within
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.prose import write_prose
from tuisig.tui.engine import speeds
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.thread import FRAME_SECONDS
from tuisig.tui.engine.watch import Watch
from tuisig.tui.panels.trends import TrendsPanel
from tuisig.tui.screens.painted import PaintedScreen
from tuisig.tui.versus.sides import draw_sides, side_names, side_panels
from tuisig.tui.widgets.actions import Action, bindings
from tuisig.tui.widgets.bars import write_title

if TYPE_CHECKING:
    from tuisig.tui.versus.abreast import Abreast

ACTIONS = (
    Action("space", "space", "pause", "pause", "Pause or go on", 3),
    Action("plus,equals_sign", "+", "faster", "faster", "Faster", 4, ("+/-", "speed")),
    Action("minus", "-", "slower", "slower", "Slower"),
    Action("f", "f", "flat_out", "flat out", "Flat out, or back to the speed before"),
    Action("full_stop,right", ".", "step(1)", "step", "One step forward", 9),
    Action("comma,left", ",", "step(-1)", "back", "One step back", 10),
    Action("r", "r", "restart", "restart", "Play both again", 7),
    Action("n", "n", "next_run", "next run", "Play the next run of both", 6),
    Action("tab", "tab", "next_panel", "panel", "Show another panel of both", 5),
    Action("z,enter", "z", "zoom", "zoom", "Zoom the trends, then the panels", 8),
    Action("down", "↓", "choose_agent(1)", "next agent", "Choose the next agent"),
    Action("up", "↑", "choose_agent(-1)", "previous agent", "Choose the previous agent"),
    Action("t", "t", "app.toggle_dark", "theme", "Switch between dark and light"),
    Action("g", "g", "app.toggle_plain", "plain glyphs", "Switch between blocks and plain ASCII"),
    Action("escape,v", "esc", "dismiss", "one run", "Go back to the one run", 2),
    Action("q", "q", "app.quit", "quit", "Quit", 1),
)
ZOOMS = ("", "trends", "panels")


class VersusScreen(PaintedScreen):
    ACTIONS = ACTIONS
    BINDINGS: ClassVar = bindings(ACTIONS)

    def __init__(self, first: Watch, second: Watch, speed: float, step: int = 0, paused: bool = False) -> None:
        super().__init__()
        self.watches, self.speed, self.paused = (first, second), speed, paused
        self.frames: list[Frame] = []
        self._goal: float = step  # the step that the runs should have reached by now
        self._drops_goal = False  # once the work in hand is done
        self._agent = self._panel = self._zoom = 0
        self._other_speed = speeds.natural_speed(first.case)  # to go back to from flat out
        self._error = ""
        self._runs: Abreast | None = None

    @property
    def step(self) -> int:
        return max((frame.snapshot.step for frame in self.frames), default=0)

    @property
    def finished(self) -> bool:
        return bool(self.frames) and all(frame.snapshot.finished for frame in self.frames)

    @property
    def _is_behind(self) -> bool:
        return self._goal >= self.step + 1 and not (self.finished or self._error)

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._play())
        self._show_keys()

    async def _play(self) -> None:
        shown, before = None, time.monotonic()
        while True:
            now = time.monotonic()
            if self._drops_goal or self.finished:
                self._goal, self._drops_goal = min(self._goal, self.step + self._goal % 1), False
            if self.frames and not (self.paused or self.finished or self._is_behind):
                self._goal = min(self._goal + self.speed * min(max(now - before, 1e-3), 0.25), MOST_STEPS)
            before, wanted = now, (self.watches, math.floor(self._goal), self._agent)
            if not self._error and (wanted != shown or self._is_behind):
                await self._show(*wanted)
                shown = wanted
            await asyncio.sleep(0 if self._is_behind else max(0, now + FRAME_SECONDS - time.monotonic()))

    async def _show(self, watches: tuple[Watch, Watch], goal: int, agent: int) -> None:
        try:
            frames = await self.in_background(self._approach, watches, goal, agent)
        except TuisigError as error:
            self._error = str(error)
        else:
            self.frames = frames if watches is self.watches else []
        await self.send_frame()

    def _approach(self, watches: tuple[Watch, Watch], goal: int, agent: int) -> list[Frame]:
        from tuisig.tui.versus.abreast import Abreast  # here, because importing numba takes a second

        if self._runs is None or self._runs.watches is not watches:
            self._runs = Abreast(watches)
        self._runs.approach(goal, FRAME_SECONDS)
        return self._runs.frames(agent)

    def paint(self, canvas: Canvas) -> None:
        look, watch = canvas.look, self.watches[0]
        state = "■ stopped" if self.finished else "● paused " if self.paused else "▶ running"
        speed = "max" if math.isinf(self.speed) else f"{short(self.speed)}/s"
        x = canvas.right(canvas.width - 1, 0, state, look.accent + BOLD)
        x = canvas.right(x - 2, 0, speed, look.dim)
        x = canvas.right(x - 2, 0, f"{watch.case.parameters.step_name} {self.step:,}")
        x = canvas.right(x - 2, 0, f"seed {watch.case.seed} run {watch.run}", look.dim)
        write_title(canvas, watch.experiment.title, "side by side", x)
        if self._error or not self.frames:
            write_prose(canvas, 1, self._error or "Starting both runs.", look.warm + BOLD)
            return
        for y, (name, frame) in enumerate(zip(side_names(*self.watches), self.frames, strict=True), 1):
            view, snapshot = frame.view, frame.snapshot
            ending = f"Stopped at {snapshot.step:,}. " if snapshot.converged else ""
            write_prose(canvas, y, f"{name}: {ending}{view.progress(frame)}", look.dim, rows=1)
        kinds, zoom = side_panels(self.frames[0]), ZOOMS[self._zoom % len(ZOOMS)]
        panel = TrendsPanel.NAME if zoom == "trends" else kinds[self._panel % len(kinds)].NAME
        with within(canvas, Region(0, 3, canvas.width, canvas.height - 3)) as body:
            draw_sides(body, self.frames, panel, bool(zoom))

    def _steer(self, speed: float, paused: bool) -> None:
        self._drops_goal = not self.paused  # which may be far ahead
        self.speed, self.paused = speed, paused
        self._show_keys()
        self.redraw()

    def _show_keys(self) -> None:
        self.footer.show([a._replace(title="go on") if self.paused and a.action == "pause" else a for a in ACTIONS])

    def action_pause(self) -> None:
        self._steer(self.speed, not self.paused)

    def action_faster(self) -> None:
        self._steer(speeds.faster(self.speed), self.paused)

    def action_slower(self) -> None:
        self._steer(speeds.slower(self.speed), self.paused)

    def action_flat_out(self) -> None:
        if math.isinf(self.speed):
            self._steer(self._other_speed, paused=False)
        else:
            self._other_speed = self.speed
            self._steer(math.inf, paused=False)

    def action_step(self, steps: int) -> None:
        self._goal = max(0, (math.floor(self._goal) if self.paused else self.step) + steps)
        self._steer(self.speed, paused=True)
        self._drops_goal = False

    def action_restart(self) -> None:
        self._open(self.watches[0].run)

    def action_next_run(self) -> None:
        self._open((self.watches[0].run + 1) % 2**32)

    def _open(self, run: int) -> None:
        first, second = (replace(watch, run=run) for watch in self.watches)
        self.watches, self.frames, self._goal, self._error = (first, second), [], 0, ""

    def action_next_panel(self) -> None:
        self._panel += 1
        self.redraw()

    def action_zoom(self) -> None:
        self._zoom += 1
        self.redraw()

    def action_choose_agent(self, steps: int) -> None:
        self._agent += steps
