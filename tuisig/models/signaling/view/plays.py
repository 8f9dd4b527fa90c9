"""The last plays, in words."""

from tuisig.core.words import NO_WORD
from tuisig.models.signaling.snapshot import Play
from tuisig.models.signaling.view.story import Story, players
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.phrases import Phrase, write_phrase
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.log import LogPanel
from tuisig.tui.panels.stripes import word_stripe


class PlaysPanel(LogPanel):
    """One line is one play, the latest on top. A sender sees a state of the world and says a word. The receiver hears
    only the word, and acts. The play succeeds (✓) if his action matches the state.

    When the run is paused or slow, the last play is told in full: what each drew, and how many such balls the urn
    held before and after. The bars are those two urns. Step with . and , to follow each play.
    """

    NAME = "Plays"

    def explain(self, canvas: Canvas, frame: PopulationFrame, play: Play) -> int:
        return Story(canvas, frame, play).tell()

    def write(self, canvas: Canvas, frame: PopulationFrame, x: int, y: int, play: Play, ink: int) -> None:
        look, is_won, (she, he) = canvas.look, play.state == play.action, players(frame, play, starts_sentence=False)
        x = canvas.text(x, y, "✓ " if is_won else "✗ ", (look.good if is_won else look.bad) + BOLD)
        said = "a word" if play.said == NO_WORD else word_stripe(canvas, frame, play.said)
        heard: Phrase = [] if play.heard == play.said else [word_stripe(canvas, frame, play.heard), " "]
        says, acts = "invents" if play.invented else "says", "picks" if play.known else "guesses"
        hearer = f" → {he} mishears " if heard else f" → {he} "
        full: Phrase = [f"{she} sees {play.state + 1}, {says} ", said, hearer, *heard, f"{acts} {play.action + 1}"]
        brief: Phrase = [f"{she}: {play.state + 1} ", said, f" → {he}: ", *heard, str(play.action + 1)]
        write_phrase(canvas, x, y, [*full, _fate(play)], full, brief, ink=ink)


def _fate(play: Play) -> str:
    if play.known:
        return ""
    if play.state == play.action:
        return "; both keep the new word" if play.invented else ", and adopts the word"
    return "; the word is dropped" if play.invented else "; it was new to him"
