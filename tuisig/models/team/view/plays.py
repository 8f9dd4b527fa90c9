"""The last plays, in words."""

from typing import Any

from tuisig.models.team.snapshot import Play
from tuisig.models.team.view.words import write_path
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.panels.log import LogPanel


class TeamPlaysPanel(LogPanel):
    """One line is one play: the state, the senders' words, each relay's word, and the receiver's action. It succeeds
    (✓) if the action is the state, and then every player is rewarded for what she did.
    """

    NAME = "Team plays"

    def write(self, canvas: Canvas, frame: Any, x: int, y: int, play: Play, ink: int, /) -> None:
        look = canvas.look
        mark, colour = ("✓ ", look.good) if play.succeeded else ("✗ ", look.bad)
        x = canvas.text(x, y, mark, colour + BOLD)
        x = canvas.text(x, y, f"state {play.state + 1}", ink)
        action = f"action {play.choices[-1] + 1}"
        x = write_path(canvas, frame.snapshot.parameters, x, y, play.choices, canvas.width - x - len(action))
        canvas.text(x, y, action, ink)
