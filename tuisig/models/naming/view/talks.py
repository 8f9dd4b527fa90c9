"""The last steps, in words."""

from tuisig.models.naming.snapshot import NamingSnapshot, Talk
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.phrases import Phrase, write_phrase
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.log import LogPanel
from tuisig.tui.panels.stripes import agent_name, word_stripe

MOST_SPELT_WORDS = 40
STORY_LINES = 3


class TalksPanel(LogPanel):
    """One line is one step. A speaker says one of her words to a neighbour, and invents one if she has none. If he
    holds it too, that is a success (✓), and both drop all their other words. If not, he adds it.

    Pause, and step with . and , to see what each step does to both inventories.
    """

    NAME = "Talks"

    def write(self, canvas: Canvas, frame: PopulationFrame, x: int, y: int, talk: Talk, ink: int) -> None:
        look, she, he = canvas.look, agent_name(frame, talk.speaker), agent_name(frame, talk.hearer)
        x = canvas.text(x, y, "✓ " if talk.was_known else "✗ ", (look.good if talk.was_known else look.bad) + BOLD)
        word = word_stripe(canvas, frame, talk.word)
        said: Phrase = [f"{she} {'invents' if talk.was_invented else 'says'} ", word, f" to {he}"]
        if talk.was_known:
            effect = ", who holds it"
        elif frame.snapshot.parameters.all_groups[frame.snapshot.groups[talk.hearer]].learns:
            effect = ", who adds it"
        else:
            effect = ", who never learns"
        newcomer = f"; a newcomer replaces {agent_name(frame, talk.replaced)}" if talk.replaced >= 0 else ""
        write_phrase(canvas, x, y, [*said, effect, newcomer], [*said, effect], said, ink=ink)

    def explain(self, canvas: Canvas, frame: PopulationFrame, talk: Talk) -> int:
        before, after = frame.before, frame.snapshot
        assert isinstance(before, NamingSnapshot) and isinstance(after, NamingSnapshot)
        if canvas.height < STORY_LINES:
            return 0
        self.write(canvas, frame, 0, 0, talk, canvas.look.text)
        for y, agent in enumerate((talk.speaker, talk.hearer), 1):
            name, now = agent_name(frame, agent), inventory_phrase(canvas, frame, after, agent)
            if before.inventories[agent].tolist() == after.inventories[agent].tolist():
                write_phrase(canvas, 2, y, [f"{name} keeps ", *now])
            else:
                change: Phrase = [f"{name} had ", *inventory_phrase(canvas, frame, before, agent), " → ", *now]
                write_phrase(canvas, 2, y, change, [f"{name} had {before.sizes[agent]} → ", *now])
        return STORY_LINES


def inventory_phrase(canvas: Canvas, frame: PopulationFrame, snapshot: NamingSnapshot, agent: int) -> Phrase:
    words = snapshot.inventories[agent].tolist()
    if not words:
        return ["no word"]
    chips: Phrase = [word_stripe(canvas, frame, word) for word in words[:MOST_SPELT_WORDS]]
    return [*chips, "…"] if len(words) > len(chips) else chips
