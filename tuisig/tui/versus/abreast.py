"""Keeps one run, or two, at the step that a screen or a recording asks for."""

import time

from tuisig.core.pace import Pace
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.session import Session
from tuisig.tui.engine.watch import Watch

LOGGED_STEPS = 8  # the last ones before a frame are taken one by one, so that the log has them all


class Abreast:
    def __init__(self, watches: tuple[Watch, ...]) -> None:
        self.watches = watches
        self._sessions = [Session(watch) for watch in watches]
        self._paces = [Pace() for _ in watches]

    @property
    def step(self) -> int:
        """A run that has stopped stays behind."""
        return max(session.step for session in self._sessions)

    @property
    def finished(self) -> bool:
        return all(session.finished for session in self._sessions)

    def approach(self, step: int, seconds: float) -> None:
        """Goes to a step, or as far towards it as the time allows."""
        due = time.monotonic() + seconds
        while self.step < step - LOGGED_STEPS and not self.finished and time.monotonic() < due:
            going = [pair for pair in zip(self._sessions, self._paces, strict=True) if not pair[0].finished]
            near = min(step - LOGGED_STEPS, self.step + min(pace.steps for _, pace in going))
            for session, pace in going:
                while session.step < near and not session.finished:
                    pace.advance(session, near - session.step)
        self.go_to(min(step, self.step + LOGGED_STEPS))

    def go_to(self, step: int) -> None:
        for session in self._sessions:
            if step < session.step:
                session.fall_back(max(0, step - LOGGED_STEPS))
            session.advance(max(0, step - LOGGED_STEPS - session.step))
            while session.step < step and not session.finished:
                session.step_and_log()

    def frames(self, agent: int, closely: bool = False) -> list[Frame]:
        return [session.frame(agent, closely) for session in self._sessions]
