"""The thread that runs the watched simulation, at the chosen speed, and sends frames to the screen."""

import math
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from tuisig.core.pace import Pace
from tuisig.errors import TuisigError
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.watch import Watch

if TYPE_CHECKING:
    from tuisig.tui.engine.session import Session

FRAME_SECONDS = 1 / 25
FRAME_SHARE = 0.08  # the most of its time that the engine spends on frames
RELOGGED_STEPS = 12  # before the step that a rewind goes to
MOST_LOGGED_SPEED = 50  # up to here, every step is logged
MOST_FOLLOWED_SPEED = 10  # and up to here, shown from start to end


@dataclass(frozen=True)
class Controls:
    """Set by the screen, as a whole, and read by the thread."""

    speed: float  # steps per second; inf is flat out
    paused: bool = False
    agent: int = 0
    held: bool = False  # something covers the run, which waits without being paused


@dataclass(frozen=True)
class Report:
    frame: Frame | None = None
    rate: float = 0  # steps per second, as measured
    seeking: bool = False
    error: str = ""


def explain(error: Exception) -> str:
    return str(error) if isinstance(error, TuisigError) else f"{type(error).__name__}: {error}"


class Engine:
    """All public methods return at once, and may be called from any one other thread."""

    def __init__(self, controls: Controls, deliver: Callable[[Report], None]) -> None:
        self.controls = controls
        self._busy_since: float | None = None  # when the work in hand began
        self._deliver = deliver
        self._orders: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._session: Session | None = None
        self._sought: int | None = None  # the step that a rewind or a jump is playing up to
        self._pace = Pace()
        self._restart_clock()

    @property
    def busy_seconds(self) -> float:
        """How long the work in hand has taken. Long work is compiling, or a user's rule that does not return."""
        since = self._busy_since
        return 0 if since is None else time.monotonic() - since

    @property
    def is_idle(self) -> bool:
        return self._orders.empty() and self._busy_since is None and self._rests()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._orders.put(None)

    def abandon(self) -> None:
        """Nothing can interrupt the work in hand, so the thread ends when it can, and is not heard from again."""
        self._deliver = lambda report: None
        self.stop()

    def control(self, **changes: float) -> None:
        self.controls = replace(self.controls, **changes)  # type: ignore[arg-type]
        self._orders.put(partial(self._restart_clock, time.monotonic()))

    def open(self, watch: Watch) -> None:
        self._orders.put(lambda: self._open(watch))

    def move(self, where: Callable[[int], int]) -> None:
        """Goes to a step that depends on the present one."""
        self._orders.put(lambda: self._move(where))

    def stop_seeking(self) -> None:
        self._orders.put(self._arrive)

    def revise(self, watch: Watch, step: int) -> None:
        self._orders.put(lambda: self._revise(watch, step))

    def _restart_clock(self, asked_at: float | None = None) -> None:
        """The wait for the next step counts from when it was asked for, which may be before a compile."""
        self._owed, self._owed_at, self._frame_due = 0.0, asked_at or time.monotonic(), 0.0
        self._rate, self._rate_from = 0.0, (time.monotonic(), self._session.step if self._session else 0)

    def _arrive(self) -> None:
        self._sought = None
        self._restart_clock()

    def _open(self, watch: Watch) -> None:
        # Here, because importing numba takes a second.
        from tuisig.core.simulation import Simulation
        from tuisig.tui.engine.session import Session

        self._session, self._sought, self._pace = None, None, Pace()
        Simulation(watch.case, watch.run).advance(1)  # compiles now, so that the first step comes at once
        self._session = Session(watch)
        self._restart_clock()

    def _move(self, where: Callable[[int], int]) -> None:
        if session := self._session:
            self._sought = max(0, where(session.step if self._sought is None else self._sought))
            if self._sought < session.step:
                session.fall_back(max(0, self._sought - RELOGGED_STEPS))
            self._work(session)

    def _revise(self, watch: Watch, step: int) -> None:
        self._move(lambda _: step)
        while self._session and self._sought is not None:
            self._work(self._session)
        if self._session:
            self._session.revise(watch)

    def _serve(self) -> None:
        while True:
            try:
                order = self._orders.get(timeout=self._idle_seconds())
            except queue.Empty:
                order = self._tick
            if order is None:
                return
            self._busy_since = time.monotonic()
            try:
                order()
                wants_frame = order != self._tick or time.monotonic() >= self._frame_due or self._rests()
                if wants_frame and self._orders.empty():
                    self._report()
            except Exception as error:
                self._session = None
                self._deliver(Report(error=explain(error)))
            self._busy_since = None

    def _rests(self) -> bool:
        session, controls = self._session, self.controls
        if session is None:
            return True
        return self._sought is None and (controls.paused or controls.held or session.finished)

    def _idle_seconds(self) -> float | None:
        if self._rests():
            return None
        if self._sought is not None or math.isinf(self.controls.speed):
            return 0
        next_step = self._owed_at + (1 - self._owed) / self.controls.speed
        is_behind = self._owed > self.controls.speed * FRAME_SECONDS + 1
        return 0 if is_behind else max(0, max(next_step, self._frame_due) - time.monotonic())

    def _tick(self) -> None:
        if self._session and not self._rests():
            self._work(self._session)

    def _work(self, session: "Session") -> None:
        """One slice."""
        if self._sought is not None:
            if self._sought - session.step > RELOGGED_STEPS:
                self._pace.advance(session, self._sought - session.step - RELOGGED_STEPS)
            while 0 < self._sought - session.step <= RELOGGED_STEPS and not session.finished:
                session.step_and_log()
            if session.step >= self._sought or session.finished:
                self._arrive()
            return
        now, speed, before = time.monotonic(), self.controls.speed, session.step
        # What cannot be made up within a moment is written off.
        self._owed = min(self._owed + (now - self._owed_at) * speed, speed / 4 + 1) if speed < math.inf else 2.0**62
        self._owed_at = now
        steps = int(self._owed)
        if speed <= MOST_LOGGED_SPEED:
            for _ in range(steps):
                session.step_and_log()
        elif steps:
            self._pace.advance(session, steps)
        self._owed -= session.step - before

    def _report(self) -> None:
        if session := self._session:
            started, (since, step) = time.monotonic(), self._rate_from
            if started - since >= 0.5:
                self._rate, self._rate_from = (session.step - step) / (started - since), (started, session.step)
            cost = time.thread_time()
            is_slow = self._rests() or self.controls.speed <= MOST_FOLLOWED_SPEED
            frame = session.frame(self.controls.agent, closely=is_slow and self._sought is None)
            cost = time.thread_time() - cost
            # Counted from when this frame was due, or the wait for a slice to end would slow every frame.
            late = min(started - self._frame_due, FRAME_SECONDS / 2) if self._frame_due else 0
            self._frame_due = started - max(late, 0) + min(max(FRAME_SECONDS, cost / FRAME_SHARE), 1 + cost)
            self._deliver(Report(frame, self._rate, self._sought is not None))
