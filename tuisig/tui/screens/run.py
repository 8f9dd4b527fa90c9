"""The main screen: one run, its panels and its controls."""

import asyncio
import math
import time
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from tuisig.errors import InputError
from tuisig.experiment.loading import load
from tuisig.experiment.presets import preset_paths
from tuisig.tui.engine import speeds
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.thread import Controls, Engine, Report
from tuisig.tui.engine.watch import Watch
from tuisig.tui.narration import narrate
from tuisig.tui.panels.base import Panel
from tuisig.tui.screens.help import HelpScreen
from tuisig.tui.widgets.actions import RUN_ACTIONS, Hints, bindings
from tuisig.tui.widgets.bars import Caption, StatusBar
from tuisig.tui.widgets.dashboard import Dashboard

if TYPE_CHECKING:
    from tuisig.tui.app import LiveApp
    from tuisig.tui.engine.all_runs import AllRuns
    from tuisig.tui.screens.edit import Edit

SMALLEST = (60, 18)
COMPILING_SECONDS = 1.5
COMPILING = "Compiling the engine for this machine. This takes some seconds, and only on a model's first start."


class RunScreen(Screen[None]):
    BINDINGS: ClassVar = [
        *bindings(RUN_ACTIONS),
        *(Binding(str(number), f"panel({number})") for number in range(1, 7)),
        Binding("escape", "unzoom"),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    AUTO_FOCUS = None

    class Reported(Message):
        pass

    def __init__(self, watch: Watch, speed: float | None, paused: bool) -> None:
        super().__init__()
        self.watched, self.report = watch, Report()
        self.engine = Engine(Controls(speed or speeds.natural_speed(watch.case.parameters), paused), self._receive)
        self.status, self.caption, self.dashboard = StatusBar(), Caption(), Dashboard()
        self.status.watched = watch
        self._drawn: Report | None = None
        self._is_due = False
        self.tour_caption = ""
        self._speed_before = speeds.natural_speed(watch.case.parameters)
        self._all_runs: AllRuns | None = None

    @property
    def live_app(self) -> "LiveApp":
        return cast("LiveApp", self.app)

    @property
    def frame(self) -> Frame | None:
        """The latest, unless it is of a run that has been left."""
        frame = self.report.frame
        return frame if frame and frame.watch.case.stream == self.watched.case.stream else None

    def compose(self) -> ComposeResult:
        yield from (self.status, self.caption, self.dashboard, Hints(RUN_ACTIONS))
        yield Static(f"The terminal is too small.\nIt needs {SMALLEST[0]} × {SMALLEST[1]}.", id="too-small")

    def on_mount(self) -> None:
        self._waiting = self.set_interval(0.25, self.redraw)
        self.dashboard.arrange_for(self.watched.case.parameters)
        self.engine.open(self.watched)
        self.call_after_refresh(self.engine.start)  # paint first: importing numba holds everything up

    def on_unmount(self) -> None:
        self.engine.stop()
        if self._all_runs:
            self._all_runs.close()

    def on_resize(self) -> None:
        self.set_class(self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1], "too-small")
        self.caption.styles.height = 1 if self.size.width >= 170 else 2

    def _receive(self, report: Report) -> None:
        self.report = report
        if not self._is_due:
            self._is_due = True
            self.post_message(self.Reported())

    def on_run_screen_reported(self) -> None:
        if self.live_app.link.is_behind():
            # Not `set_timer`: it never fires if the thread stalls for longer than the delay.
            asyncio.get_running_loop().call_later(0.005, self.post_message, self.Reported())
            return
        self._is_due = False
        if self.is_active:
            self.redraw()
            self.call_after_refresh(self.live_app.link.frame_sent)

    def on_screen_resume(self) -> None:
        self.redraw(everything=True)

    def redraw(self, everything: bool = False) -> None:
        report, frame, controls, status = self.report, self.frame, self.engine.controls, self.status
        busy_since = self.engine.busy_since
        is_slow = busy_since is not None and time.monotonic() - busy_since > COMPILING_SECONDS
        status.watched, status.speed, status.rate = self.watched, controls.speed, report.rate
        status.step = frame.snapshot.step if frame else 0
        if report.error:
            status.state, text = "error", f"The engine failed. {report.error} Press r to try again."
        elif frame is None:
            is_compiling = is_slow or not self.live_app.has_compiled
            status.state, text = "loading", COMPILING if is_compiling else self.tour_caption or "Starting the engine."
        else:
            self.live_app.has_compiled, is_over = True, frame.snapshot.finished
            status.state = (
                "seeking" if report.seeking else "stopped" if is_over else "paused" if controls.paused else "running"
            )
            text = self.tour_caption or narrate(frame)
        self.caption.text, self.caption.stressed = (
            text,
            bool(self.tour_caption) or status.state in ("error", "stopped"),
        )
        (self._waiting.resume if status.state == "loading" else self._waiting.pause)()
        status.redraw()
        self.caption.redraw()
        if everything or report is not self._drawn:
            self._drawn = report
            self.dashboard.show(frame)

    def open(self, watch: Watch, **controls: float) -> None:
        self.watched, self.report = watch, Report()
        self.dashboard.arrange_for(watch.case.parameters)
        self.engine.open(watch)
        self.control(**controls)

    def control(self, **changes: float) -> None:
        self.engine.control(**changes)
        self.redraw()

    def action_pause(self) -> None:
        self.control(paused=not self.engine.controls.paused)

    def action_step(self, steps: int) -> None:
        self.control(paused=True)
        self.engine.move(lambda step: step + steps)

    def action_rewind(self) -> None:
        self.control(paused=True)
        self.engine.move(lambda step: step - max(1, step // 10))

    def action_faster(self) -> None:
        self.control(speed=speeds.faster(self.engine.controls.speed))

    def action_slower(self) -> None:
        self.control(speed=speeds.slower(self.engine.controls.speed))

    def action_flat_out(self) -> None:
        speed = self.engine.controls.speed
        self._speed_before = self._speed_before if math.isinf(speed) else speed
        self.control(speed=self._speed_before if math.isinf(speed) else math.inf, paused=False)

    def action_restart(self) -> None:
        self.open(self.watched)

    def action_new_seed(self) -> None:
        self.open(self.watched.reseeded())

    def action_next_case(self) -> None:
        experiment = self.watched.experiment
        if len(experiment.cases) == 1:
            self.notify("There is no other case. After an edit, p opens the whole preset again.")
        else:
            self.open(
                Watch(
                    experiment,
                    experiment.cases[(self.watched.case.index + 1) % len(experiment.cases)],
                    self.watched.run,
                )
            )

    def action_choose_agent(self, steps: int) -> None:
        self.control(agent=self.engine.controls.agent + steps)

    def on_panel_agent_chosen(self, message: Panel.AgentChosen) -> None:
        self.control(agent=message.agent)

    def action_panel(self, number: int) -> None:
        self.dashboard.pick(number)

    def action_zoom(self) -> None:
        self.dashboard.zoom(not self.dashboard.zoomed)

    def action_unzoom(self) -> None:
        self.dashboard.zoom(False)

    def action_help(self) -> None:
        panel = self.dashboard.current
        self.app.push_screen(
            HelpScreen(f"The {panel.NAME} panel", panel.__doc__ or "", self.watched.experiment, RUN_ACTIONS)
        )

    def action_presets(self) -> None:
        from tuisig.tui.screens.presets import PresetsScreen

        def chosen(name: str | None) -> None:
            if name:
                experiment = load(preset_paths()[name])
                self._open_afresh(Watch(experiment, experiment.cases[0], experiment.setup.watch))

        self.app.push_screen(PresetsScreen(self.watched.experiment.name), chosen)

    def _open_afresh(self, watch: Watch) -> None:
        self.open(watch, speed=speeds.natural_speed(watch.case.parameters), paused=False, agent=0)
        self.live_app.warn(watch.experiment)

    async def action_edit(self) -> None:
        from tuisig.tui.screens.edit import EditScreen

        was_paused = self.engine.controls.paused

        def apply(edit: "Edit | None") -> None:
            if edit and edit.step is None:
                self.open(edit.watch)
                self.live_app.warn(edit.watch.experiment)
            elif edit and edit.step:
                self.watched = edit.watch
                self.engine.revise(edit.watch, edit.step)
            self.control(paused=was_paused)

        self.control(paused=True)
        has_stopped = bool(self.frame and self.frame.snapshot.converged)
        # Waiting for the form keeps the keys that follow from getting ahead of it.
        await self.app.push_screen(EditScreen(self.watched, self.status.step, has_stopped), apply)

    def action_all_runs(self) -> None:
        from tuisig.tui.engine.all_runs import AllRuns
        from tuisig.tui.screens.all_runs import AllRunsScreen

        was_paused = self.engine.controls.paused
        if self._all_runs is None or self._all_runs.source is not self.watched.experiment:
            if self._all_runs:
                self._all_runs.close()
            self._all_runs = AllRuns(self.watched.experiment)
            self._all_runs.cursor = self.watched.case.index, self.watched.run % self._all_runs.experiment.runs
        self.control(paused=True)
        self.app.push_screen(
            AllRunsScreen(self._all_runs),
            lambda watch: self._open_afresh(watch) if watch else self.control(paused=was_paused),
        )

    def action_save(self) -> None:
        from tuisig.tui.engine.saving import save_view

        self.redraw()
        frame = self._drawn and self._drawn.frame
        try:
            if frame:
                self.live_app.saved.append(save_view(frame, self.app.export_screenshot()))
                self.notify(
                    f"Saved. To replay it:\ntuisig live {self.live_app.saved[-1] / 'experiment.yaml'}", markup=False
                )
        except (OSError, InputError) as error:
            self.notify(f"Could not save: {error}", severity="error", markup=False)
