"""The last plays, in words."""

from tuisig.core.words import NO_WORD
from tuisig.models.signaling.snapshot import Play
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.log import LogPanel
from tuisig.tui.panels.stripes import agent_name, write_word


class PlaysPanel(LogPanel):
    """One line is one play. A sender sees a state of the world and says a word. The receiver hears only the word,
    and acts. The play succeeds (✓) if his action matches the state, and then both add balls for what they did.

    Up to 50 plays a second, every play is shown. Pause, and step with . and , to follow each.
    """

    NAME = "Plays"

    def write(self, canvas: Canvas, frame: PopulationFrame, x: int, y: int, play: Play, ink: int) -> None:
        look, won, is_roomy = canvas.look, play.state == play.action, canvas.width - x >= 62
        is_pair = frame.snapshot.parameters.network == "pair"
        sender, receiver = (
            ("she", "he") if is_pair else (agent_name(frame, play.sender), agent_name(frame, play.receiver))
        )
        x = canvas.text(x, y, "✓ " if won else "✗ ", (look.good if won else look.bad) + BOLD)
        verb = "invents" if play.invented else "says"
        x = canvas.text(
            x,
            y,
            f"{sender} sees {play.state + 1}, {verb} " if canvas.width - x >= 40 else f"{sender}: {play.state + 1} ",
            ink,
        )
        x = canvas.text(x, y, "a word", ink) if play.said == NO_WORD else write_word(canvas, frame, x, y, play.said)
        x = canvas.text(x, y, f" → {receiver} ", ink)
        if play.heard != play.said:
            x = write_word(canvas, frame, canvas.text(x, y, "hears " * is_roomy, ink), y, play.heard) + 1
        verb = ("picks " if play.known else "guesses ") * (canvas.width - x >= 10)
        x = canvas.text(x, y, f"{verb}{play.action + 1}", ink)
        if is_roomy and not play.known:
            kept = "both keep the new word" if play.invented else f"{receiver} adopts the word"
            canvas.text(
                x + 2, y, kept if won else "the word is dropped" if play.invented else "it was new to him", look.dim
            )
