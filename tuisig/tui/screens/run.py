"""The main screen: what its keys do to the run that it shows."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding
from textual.screen import Screen

from tuisig.errors import InputError, TuisigError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load
from tuisig.experiment.presets import DEFAULT, following_preset, preset_paths, presets
from tuisig.tui.editing.fields import key_fields
from tuisig.tui.editing.nudging import nudged
from tuisig.tui.engine import speeds
from tuisig.tui.engine.thread import Controls
from tuisig.tui.engine.watch import Edit, Watch, case_place
from tuisig.tui.panels.base import Panel
from tuisig.tui.screens.chooser import ChooserScreen, Entry
from tuisig.tui.screens.edit import EditScreen
from tuisig.tui.screens.help import HelpScreen
from tuisig.tui.screens.jump import JumpScreen
from tuisig.tui.screens.stage import Stage
from tuisig.tui.widgets.actions import RUN_ACTIONS, RUN_KEYS, bindings

if TYPE_CHECKING:
    from tuisig.tui.engine.all_runs import AllRuns  # which imports the batch and the statistics

MOST_LISTED_CASES = 200


class RunScreen(Stage):
    BINDINGS: ClassVar = [
        *bindings(RUN_ACTIONS),
        *(Binding(str(number), f"panel({number})", priority=True) for number in range(1, 10)),
        Binding("escape", "back", priority=True),
    ]

    def __init__(
        self,
        watch: Watch,
        speed: float | None = None,
        paused: bool = False,
        *,
        step: int = 0,
        notes: bool = False,
        gently: bool = False,
        versus: Watch | None = None,
    ) -> None:
        """It can open on the `notes`, start `gently` and gather speed, or open beside another run."""
        self._speed_before = speeds.natural_speed(watch.case)  # to go back to from flat out
        speed = speed or speeds.opening_speed(watch)
        super().__init__(watch, Controls(speeds.gentle_speed(0, speed) if gently else speed, paused), notes)
        self.full_speed = speed if gently else None
        self._first_step, self._first_versus = step, versus
        self._all_runs: AllRuns | None = None
        self._all_runs_of: Experiment | None = None  # what was on screen when they began

    def on_mount(self) -> None:
        self.call_next(self._begin)  # once the stage has opened the run

    def _begin(self) -> None:
        self._warn()
        if self._first_step:
            self.engine.move(lambda _: self._first_step)
        if self._first_versus:
            self.app.call_later(self._compare, self.watched, self._first_versus, self._first_step)

    def on_unmount(self) -> None:
        self._close_all_runs()

    def _close_all_runs(self) -> None:
        if self._all_runs:
            self._all_runs.close()

    async def _push(self, screen: Screen[Any], then: Callable[[Any], Any] = lambda result: None) -> None:
        """`then` gets the screen's result, unless it was cancelled."""
        mounted = self.app.push_screen(screen, lambda result: None if result is None else then(result))
        self.control()
        await mounted  # so that the keys that follow do not get ahead of it

    def _steer(self, **controls: float) -> None:
        """Whoever steers the run has finished reading."""
        self.shows_notes = False
        if "speed" in controls:
            self.full_speed = None
        self.control(**controls)

    def _warn(self) -> None:
        experiment, warnings = self.watched.experiment, list(self.watched.experiment.warnings)
        if experiment.setup.opening_case(experiment.cases) is None:
            warnings.append(f"watch_case: there is no case {experiment.setup.watch_case}.")
        for warning in warnings:
            self.notify(warning, severity="warning", markup=False, timeout=10)

    # Time

    def action_pause(self) -> None:
        if self.state == "seeking":
            self.engine.stop_seeking()
            self._steer(paused=True)
        else:
            self._steer(paused=not (self.engine.controls.paused or self.shows_notes))

    def action_step(self, steps: int) -> None:
        self._move(lambda step: step + steps)

    def action_rewind(self) -> None:
        self._move(lambda step: step - max(1, step // 10))

    async def action_jump(self) -> None:
        await self._push(JumpScreen(self.watched.case.parameters), self._go_to)

    def on_panel_step_chosen(self, message: Panel.StepChosen) -> None:
        self._go_to(message.step)

    def _go_to(self, step: int) -> None:
        self._move(lambda _: step)

    def _move(self, where: Callable[[int], int]) -> None:
        self._steer(paused=True)
        self.engine.move(where)

    def action_faster(self) -> None:
        self._steer(speed=speeds.faster(self.engine.controls.speed))

    def action_slower(self) -> None:
        self._steer(speed=speeds.slower(self.engine.controls.speed))

    def action_flat_out(self) -> None:
        speed = self.full_speed or self.engine.controls.speed
        if math.isinf(speed):
            self._steer(speed=self._speed_before, paused=False)
        else:
            self._speed_before = speed
            self._steer(speed=math.inf, paused=False)

    def action_carry_on(self) -> None:
        if self.state != "stopped":
            self.notify("The run has not ended. Once it has, m carries on.")
        elif self._try_edit({}):
            self._steer(paused=False)

    # Runs

    def action_restart(self) -> None:
        self.shows_notes = False
        try:
            self.open(self.watched.reloaded())
        except TuisigError as error:
            self.fail(str(error))

    def action_new_seed(self) -> None:
        self.shows_notes = False
        self.open(self.watched.reseeded())

    def action_next_case(self, cases: int) -> None:
        if len(self.watched.origin.experiment.cases) == 1 and not self.watched.unedited:
            self.notify("This experiment has only one case.")
        else:
            self.open(self.watched.neighbour(cases))

    async def action_presets(self) -> None:
        await self._choose("Presets", self._preset_entries(), self.watched.experiment.name)

    def action_next_preset(self) -> None:
        following = following_preset(self.watched.experiment.name)
        self._open_preset(following.name if following else DEFAULT)

    def _open_preset(self, name: str, notes: bool = True) -> None:
        self._open_afresh(Watch.opening(load(preset_paths()[name])), notes)

    def _open_afresh(self, watch: Watch, notes: bool = False) -> None:
        self.shows_notes, self.full_speed = notes, None
        self.open(watch, speed=speeds.opening_speed(watch), paused=False, agent=0)
        self._warn()

    async def action_all_runs(self) -> None:
        from tuisig.tui.engine.all_runs import AllRuns
        from tuisig.tui.screens.all_runs import AllRunsScreen

        watch = self.watched
        runs = self._all_runs
        if runs is None or not (watch.experiment is self._all_runs_of or watch.experiment is runs.source):
            self._close_all_runs()
            runs = self._all_runs = AllRuns(watch.with_control())
            self._all_runs_of = watch.experiment
        runs.cursor = watch.case.index, watch.run if watch.run < runs.experiment.runs else 0
        await self._push(AllRunsScreen(runs, self.dashboard.log_time), self._open_afresh)

    async def action_versus(self) -> None:
        watch = self.watched
        if control := watch.control():
            await self._compare(control, watch, self.step)
        elif len(watch.origin.experiment.cases) > 1:
            await self._compare(watch.origin, watch.neighbour(1), self.step)
        else:
            self.notify("Edit something with e, and then v shows the run with and without it.")

    async def _compare(self, first: Watch, second: Watch, step: int) -> None:
        from tuisig.tui.versus.screen import VersusScreen

        speed, paused = self.full_speed or self.engine.controls.speed, self.engine.controls.paused
        await self._push(VersusScreen(first, second, step=step, speed=speed, paused=paused))

    def action_save(self) -> None:
        from tuisig.tui.engine.saving import save_view

        self._steer()
        frame = self._drawn.frame if self._drawn else None
        if frame is None:
            self.notify("There is nothing to save yet.")
            return
        try:
            folder = save_view(frame, self.app.export_screenshot())
        except (OSError, InputError) as error:
            self.notify(f"Could not save: {error}", severity="error", markup=False)
        else:
            self.live_app.saved.append(folder)
            trust = " --trust" if self.watched.experiment.has_code else ""
            self.notify(f"Saved. To replay it:\ntuisig live {folder / 'experiment.yaml'}{trust}", markup=False)

    # Parameters

    async def action_edit(self, key: str = "") -> None:
        await self._push(EditScreen(self.watched, self.step, self._has_stopped, key), self._apply)

    def action_nudge(self, upwards: bool) -> None:
        if key := self._marked_knob():
            value = nudged(self.watched.case.parameters.at(self.step), key, upwards)
            if value != self.knobs.values[key]:
                self._try_edit({key: value})

    def action_next_knob(self) -> None:
        was_in_sight = self.knobs.display
        if self._marked_knob() and was_in_sight:
            self.knobs.mark_next()

    def action_mark_knob(self, key: str) -> None:
        self.knobs.mark(key)

    def _marked_knob(self) -> str:
        self.has_used_knobs = True
        self.redraw()
        if not self.knobs.marked:
            self.notify("No number here can change during a run. e edits the others.")
        return self.knobs.marked

    @property
    def _has_stopped(self) -> bool:
        return bool(self.frame and self.frame.snapshot.converged)

    def _try_edit(self, values: dict[str, Any]) -> bool:
        try:
            self._apply(self.watched.edited(values, self.step, self._has_stopped))
        except TuisigError as error:
            self.notify(str(error), severity="warning", markup=False)
            return False
        return True

    def _apply(self, edit: Edit) -> None:
        if edit.step is None:
            self.open(edit.watch)
            self._warn()
        else:
            self.watched = edit.watch
            self.engine.revise(edit.watch, edit.step)
            self.redraw()

    # The screen

    def action_notes(self) -> None:
        self.shows_notes = not self.shows_notes
        self.control()

    def action_choose_agent(self, steps: int) -> None:
        if self.card.display:
            self.card.page.scroll_relative(y=steps, animate=False)
        else:
            self.control(agent=self.engine.controls.agent + steps)

    def on_panel_agent_chosen(self, message: Panel.AgentChosen) -> None:
        self.control(agent=message.agent)

    def on_card_clicked(self) -> None:
        self._steer()

    def action_panel(self, number: int) -> None:
        self.dashboard.pick(number)

    def action_zoom(self) -> None:
        if self.shows_notes:  # its key is also enter
            self._steer()
        else:
            self.dashboard.zoom(not self.dashboard.zoomed)

    def action_back(self) -> None:
        if self.shows_notes:
            self._steer()
        elif self.dashboard.zoomed:
            self.dashboard.zoom(False)
        elif self is not self.app.screen_stack[0]:
            self.dismiss()

    def action_log_time(self) -> None:
        self.dashboard.log_time = not self.dashboard.log_time
        self.redraw(everything=True)

    async def action_help(self) -> None:
        panel = self.dashboard.current
        await self._push(HelpScreen(f"The {panel.NAME} panel", panel.help(self.frame), RUN_KEYS))

    async def action_palette(self) -> None:
        entries = [*self._command_entries(), *self._parameter_entries(), *self._case_entries()]
        await self._choose("Search", [*entries, *(entry._replace(group="Presets") for entry in self._preset_entries())])

    async def _choose(self, title: str, entries: list[Entry], current: str = "") -> None:
        await self._push(ChooserScreen(title, entries, current), lambda entry: entry.act())

    def _command_entries(self) -> list[Entry]:
        return [
            Entry("Commands", a.title, a.shown, f"{a.help}.", f"key: {a.shown}", partial(self.run_action, a.action))
            for a in RUN_ACTIONS
            if a.action != "palette"
        ]

    def _parameter_entries(self) -> list[Entry]:
        entries = []
        for key, field in key_fields(self.watched, self.step).items():
            title, edit = f"{key}: {field.text or 'none'}", partial(self.action_edit, key)
            entries.append(Entry("Parameters", title, key, field.help, "enter edits it", edit))
        return entries

    def _case_entries(self) -> list[Entry]:
        experiment, entries = self.watched.origin.experiment, []
        for case in experiment.cases if 1 < len(experiment.cases) <= MOST_LISTED_CASES else ():
            place, watch = case_place(case, experiment), Watch(experiment, case, self.watched.run)
            entries.append(Entry("Cases", case.label, place, experiment.title, place, partial(self.open, watch)))
        return entries

    def _preset_entries(self) -> list[Entry]:
        # The list has shown the notes, so the card need not.
        return [
            Entry(p.topic, p.title, p.name, p.notes, f"tuisig live {p.name}", partial(self._open_preset, p.name, False))
            for p in presets()
        ]
