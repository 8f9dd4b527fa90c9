"""Keeps one run, or two, at the step that a screen or a recording asks for."""

from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.session import Session
from tuisig.tui.engine.watch import Watch

LOGGED_STEPS = 8  # the last ones before a frame are taken one by one, so that the log has them all


class Abreast:
    def __init__(self, watches: tuple[Watch, ...]) -> None:
        self.watches = watches
        self._sessions = [Session(watch) for watch in watches]

    @property
    def step(self) -> int:
        """A run that has stopped stays behind."""
        return max(session.step for session in self._sessions)

    @property
    def finished(self) -> bool:
        return all(session.finished for session in self._sessions)

    def advance(self, steps: int) -> None:
        self.go_to(self.step + steps)

    def go_to(self, step: int) -> None:
        for session in self._sessions:
            if step < session.step:
                session.fall_back(max(0, step - LOGGED_STEPS))
            session.advance(max(0, step - LOGGED_STEPS - session.step))
            while session.step < step and not session.finished:
                session.step_and_log()

    def frames(self, agent: int, closely: bool = False) -> list[Frame]:
        return [session.frame(agent, closely) for session in self._sessions]
