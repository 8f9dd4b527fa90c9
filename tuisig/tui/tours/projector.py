"""Makes the frames of any moment of a tour."""

from typing import TYPE_CHECKING

from tuisig.tui.engine.frame import Frame
from tuisig.tui.tours.tour import Cue

if TYPE_CHECKING:
    from tuisig.tui.versus.abreast import Abreast

CLOSE_SPEED = 10  # steps a second, up to which the panels follow each step from start to end


class Projector:
    def __init__(self) -> None:
        self._runs: Abreast | None = None

    def frames(self, cue: Cue, step: int) -> list[Frame]:
        from tuisig.tui.versus.abreast import Abreast  # here, because importing numba takes a second

        if self._runs is None or self._runs.watches is not cue.watches:
            self._runs = Abreast(cue.watches)
        self._runs.go_to(step)
        return self._runs.frames(cue.agent, closely=cue.speed <= CLOSE_SPEED)
