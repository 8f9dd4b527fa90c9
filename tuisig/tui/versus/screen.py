"""Two runs that advance in step."""

import asyncio
import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.geometry import Region

from tuisig.analysis.wording import short
from tuisig.core.pace import Pace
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
        self._agent = self._panel = self._zoom = 0
        self._other_speed = speeds.natural_speed(first.case)  # to go back to from flat out
        self._error = ""
        self._runs: Abreast | None = None
        self._pace = Pace()

    @property
    def step(self) -> int:
        return max((frame.snapshot.step for frame in self.frames), default=0)

    @property
    def finished(self) -> bool:
        return bool(self.frames) and all(frame.snapshot.finished for frame in self.frames)

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._play())

    async def _play(self) -> None:
        shown, before = None, time.monotonic()
        while True:
            now = time.monotonic()
            if self.frames and not (self.paused or self.finished) and self._goal < self.step + 1:
                # While the runs are behind, the clock waits for them.
                self._goal += min(self.speed * min(now - before, 0.25), 2 * self._pace.steps)
            before = now
            wanted = self.watches, math.floor(self._goal), self._agent
            if not self._error and (wanted != shown or (not self.finished and wanted[1] > self.step)):
                await self._show(*wanted)
                shown = wanted
            is_behind = self._goal >= self.step + 1 or (math.isinf(self.speed) and not self.paused)
            is_busy = is_behind and not (self.finished or self._error)
            await asyncio.sleep(0 if is_busy else max(0, now + FRAME_SECONDS - time.monotonic()))

    async def _show(self, watches: tuple[Watch, Watch], goal: int, agent: int) -> None:
        try:
            frames = await self.in_background(self._approach, watches, goal, agent)
        except TuisigError as error:
            self._error = str(error)
        else:
            self.frames = frames if watches is self.watches else []
            if self.finished:
                self._goal = min(self._goal, self.step)
        await self.send_frame()

    def _approach(self, watches: tuple[Watch, Watch], goal: int, agent: int) -> list[Frame]:
        """Goes as far towards a step as one frame's time allows."""
        from tuisig.tui.versus.abreast import Abreast  # here, because importing numba takes a second

        if self._runs is None or self._runs.watches is not watches:
            self._runs = Abreast(watches)
        runs, due = self._runs, time.monotonic() + FRAME_SECONDS
        if goal < runs.step:
            runs.go_to(goal)
        while runs.step < goal and not runs.finished and time.monotonic() < due:
            self._pace.advance(runs, goal - runs.step)
        return runs.frames(agent)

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

    def action_pause(self) -> None:
        self._set_paused(not self.paused)

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.footer.show([a._replace(title="go on") if paused and a.action == "pause" else a for a in ACTIONS])
        self.redraw()

    def action_faster(self) -> None:
        self.speed = speeds.faster(self.speed)
        self.redraw()

    def action_slower(self) -> None:
        self.speed = speeds.slower(self.speed)
        self.redraw()

    def action_flat_out(self) -> None:
        self.speed, self._other_speed = self._other_speed if math.isinf(self.speed) else math.inf, self.speed
        self._set_paused(False)

    def action_step(self, steps: int) -> None:
        self._goal = max(0, math.floor(self._goal) + steps)
        self._set_paused(True)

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
