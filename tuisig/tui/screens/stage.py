"""What the main screen shows of a run, and how it keeps up with the engine. Its keys are in `run.py`."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from tuisig.core.cache import cache_root
from tuisig.tui.engine import speeds
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.thread import Controls, Engine, Report
from tuisig.tui.engine.watch import Watch, case_place
from tuisig.tui.narration import narrate
from tuisig.tui.screens.base import KeyedScreen
from tuisig.tui.textual_internals import free_removed_widgets
from tuisig.tui.view import view_of
from tuisig.tui.widgets.actions import RUN_ACTIONS
from tuisig.tui.widgets.bars import Caption, StatusBar
from tuisig.tui.widgets.card import Card
from tuisig.tui.widgets.dashboard import Dashboard
from tuisig.tui.widgets.knobs import Knobs
from tuisig.tui.widgets.prompts import footer_actions, next_steps

SMALLEST = (60, 18)
ROWS_FOR_KNOBS = 30  # on a shorter screen they show once they are used
COLUMNS_FOR_ONE_CAPTION_LINE = 190
SLOW_SECONDS = 2.5  # of one piece of work, after which the screen says why it waits
STARTING = "Starting the engine."
COMPILING = "Compiling the engine for this machine. This takes some seconds, and only the first time."
BUSY = "This step is taking long. After an edit, the engine may have to be compiled once more."
STUCK = "This step is taking long. If your own code never returns, mend its file and press r."


class Stage(KeyedScreen[None]):
    ACTIONS: ClassVar = RUN_ACTIONS
    AUTO_FOCUS = ""

    class Reported(Message):
        pass

    def __init__(self, watch: Watch, controls: Controls, notes: bool) -> None:
        super().__init__()
        self.watched, self.report = watch, Report()
        self.engine = Engine(controls, self._receive)
        self.status, self.caption, self.dashboard = StatusBar(), Caption(), Dashboard()
        self.knobs, self.card = Knobs(), Card()
        self.status.watched = watch
        self.shows_notes = notes
        self.has_used_knobs = False
        self.full_speed: float | None = None  # that a gentle start is working up to
        self.once_running: Callable[[], None] = lambda: None
        self._has_run = False
        self.has_cache = any(cache_root().glob("*/*/*.nbi"))
        self._drawn: Report | None = None
        self._is_due = False
        self._failure = ""

    @property
    def error(self) -> str:
        return self._failure or self.report.error

    @property
    def frame(self) -> Frame | None:
        """The latest, unless it is of a run that has been left."""
        frame, watch = self.report.frame, self.watched
        return frame if frame and (frame.watch.case.stream, frame.watch.run) == (watch.case.stream, watch.run) else None

    @property
    def step(self) -> int:
        return self.frame.snapshot.step if self.frame else 0

    @property
    def state(self) -> str:
        if self.error:
            return "error"
        if self.frame is None:
            return "loading"
        if self.report.seeking:
            return "seeking"
        if self.frame.snapshot.finished:
            return "stopped"
        if self.shows_notes:
            return "paused" if self.step else "ready"
        if self.engine.controls.paused:
            return "paused"
        return "waiting" if self.engine.controls.held else "running"

    def compose(self) -> ComposeResult:
        yield from (self.status, self.caption, self.dashboard, self.knobs, self.footer, self.card)
        yield Static(f"The terminal is too small.\nIt needs {SMALLEST[0]} × {SMALLEST[1]}.", id="too-small")

    def on_mount(self) -> None:
        self._watchdog = self.set_interval(0.25, self._check_on_engine)
        self.open(self.watched)
        self.call_after_refresh(self.engine.start)  # paint first: importing numba holds everything up

    def on_unmount(self) -> None:
        self.engine.abandon()

    def on_resize(self) -> None:
        self.set_class(self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1], "too-small")
        self.caption.styles.height = 1 if self.size.width >= COLUMNS_FOR_ONE_CAPTION_LINE else 2
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.control()

    def on_screen_resume(self) -> None:
        self.control()

    def open(self, watch: Watch, **controls: float) -> None:
        if self.engine.busy_seconds > SLOW_SECONDS / 2:  # it may never come back
            self.engine.abandon()
            self.engine = Engine(self.engine.controls, self._receive)
            self.engine.start()
        self.watched, self.report, self._failure = watch, Report(), ""
        self.view = view_of(watch.case)
        self.dashboard.arrange_as(self.view)
        free_removed_widgets()
        self.engine.control(**controls)
        self.engine.open(watch)
        self.control()

    def control(self, **changes: float) -> None:
        """The run also waits for as long as anything covers it."""
        self.engine.control(held=self.shows_notes or bool(self._failure) or not self.is_active, **changes)
        self.redraw()

    def fail(self, message: str) -> None:
        """Shows an error that is not the engine's, until a run is opened."""
        self._failure = message
        self.control()

    def _receive(self, report: Report) -> None:
        """Called on the engine's thread."""
        self.report = report
        if not self._is_due:
            self._is_due = True
            self.post_message(self.Reported())

    def on_stage_reported(self) -> None:
        if self.live_app.link.is_behind():
            # Not `set_timer`: it never fires if the thread stalls for longer than the delay.
            asyncio.get_running_loop().call_later(0.005, self.post_message, self.Reported())
            return
        self._is_due = False
        if self.report.frame and not self._has_run:
            self._has_run = True
            self.once_running()
        if self.is_active:
            self._gather_speed()
            self.redraw()
            self.call_after_refresh(self.live_app.link.frame_sent)

    def _gather_speed(self) -> None:
        if self.full_speed is not None:
            speed = speeds.gentle_speed(self.step, self.full_speed)
            if speed != self.engine.controls.speed:
                self.engine.control(speed=speed)
            if speed == self.full_speed:
                self.full_speed = None

    def _check_on_engine(self) -> None:
        """An engine that is compiling or stuck sends nothing. One that rests needs no checking."""
        if self.engine.busy_seconds > SLOW_SECONDS:
            self.redraw()
        elif self.engine.is_idle:
            self._watchdog.pause()

    def redraw(self, everything: bool = False) -> None:
        report, frame, state, status = self.report, self.frame, self.state, self.status
        self._watchdog.resume()
        status.watched, status.subject, status.state = self.watched, self.view.subject, state
        status.step, status.speed, status.rate = self.step, self.engine.controls.speed, report.rate
        status.redraw()
        self.caption.text, self.caption.stressed = self._caption_text(), state == "stopped"
        self._redraw_card()
        self.caption.redraw()
        self.knobs.show(self.watched.case.parameters.at(self.step), self.view.main_keys)
        self.knobs.display = bool(self.knobs.values) and (self.has_used_knobs or self.size.height >= ROWS_FOR_KNOBS)
        if frame and state == "stopped" and not self.shows_notes:
            self.footer.show(next_steps(frame), lead="Next")
        else:
            self.footer.show(footer_actions(state, len(self.watched.origin.experiment.cases) > 1, self.knobs.display))
        if everything or report is not self._drawn:
            self._drawn = report
            self.dashboard.show(frame)

    def _caption_text(self) -> str:
        is_slow = self.engine.busy_seconds > SLOW_SECONDS
        if self.error:
            return ""
        if self.frame is None:
            return COMPILING if is_slow or not (self.has_cache or self._has_run) else STARTING
        if is_slow:
            return STUCK if self.watched.experiment.has_code else BUSY
        return narrate(self.frame)

    def _redraw_card(self) -> None:
        experiment, is_loading = self.watched.origin.experiment, self.frame is None
        covers_wait = is_loading and experiment.notes and (self.card.has_notes or self.caption.text == COMPILING)
        if self.error:
            self.card.show("The run failed", Content(self.error), "r try again · e edit · q quit", is_error=True)
        elif self.shows_notes:
            start = "space start" if self.step == 0 else "space go on"
            self.card.show(experiment.title, self._notes(), f"{start} · p presets · ? help")
        elif covers_wait:
            self.card.show(experiment.title, self._notes(), "it starts by itself · q quit")
        else:
            self.card.hide()
        self.dashboard.set_class(self.card.display, "covered")
        if self.card.display and self.caption.text == COMPILING:  # which the card has said
            self.caption.text = ""

    def _notes(self) -> Content:
        experiment, case = self.watched.origin.experiment, self.watched.origin.case
        paragraphs = [Content(experiment.notes or "This experiment has no notes.")]
        if len(experiment.cases) > 1:
            place = f"On screen is {case_place(case, experiment)}: "
            paragraphs.append(Content.assemble((place, "$dim"), case.label, (". c goes to the next.", "$dim")))
        if self.caption.text == COMPILING:
            paragraphs.append(Content.styled(COMPILING, "$warning"))
        return Content("\n\n").join(paragraphs)
