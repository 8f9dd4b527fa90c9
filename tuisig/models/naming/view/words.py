"""The words that are alive, now and over time."""

import numpy as np

from tuisig.analysis.wording import counted
from tuisig.core.words import word_name
from tuisig.models.naming.snapshot import NamingSnapshot
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.engine.geography import in_rows
from tuisig.tui.panels.base import Panel, fitting
from tuisig.tui.panels.groups import marked_groups
from tuisig.tui.panels.streams import WordsPanel
from tuisig.tui.panels.stripes import language_stripe, word_stripe
from tuisig.tui.panels.tiles import draw_agents, dress_of

LEFT = 2  # of the words
LEAST_CROWD = 3  # lines


class WordUsePanel(WordsPanel):
    """Each band is a word, and its thickness is how often the population says it.

    Time runs from left to right, so a band that ends is a word dying out. Words that never caught on are muted. Grey
    is words too rare to show, and the dark band on top is agents with no word. ▲ marks a change of parameters, and a
    click goes to a step.
    """

    UNSPOKEN = "no word"


class VocabularyPanel(Panel):
    """The words that most agents hold. The full part of a bar is agents who hold only that word, and the faint part
    is those who hold it among others. The whole width is everyone.

    A letter is the word's letter on the map, and a group's mark stands by the word that the group started with.
    Where there is no map, spare room shows every agent in the colour of her word, or dark if she has none or several.
    """

    NAME = "Vocabulary"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        return counted(int(frame.snapshot.measures["distinct_words"]), "word"), "faint: held among others"

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        snapshot, look = frame.snapshot, canvas.look
        assert isinstance(snapshot, NamingSnapshot)
        if not len(snapshot.words):
            canvas.text(0, 0, "Nobody has a word yet.", look.dim)
            return
        agents = len(snapshot.sizes)
        leaders = np.argsort(-snapshot.holders, kind="stable")[: max(fitting(len(snapshot.words), canvas.height), 1)]
        starting = {group.name: group.language or () for group in snapshot.parameters.all_groups}
        marks = [(group.mark, starting[group.name]) for group in marked_groups(frame)]
        longest = max(len(word_name(word)) for word in snapshot.words[leaders].tolist())
        bar = LEFT + max(longest, 4) + 4 + len(f"{agents:,}") + 1
        for y, leader in enumerate(leaders.tolist()):
            word, holders = int(snapshot.words[leader]), int(snapshot.holders[leader])
            stripe = word_stripe(canvas, frame, word)
            if (word,) in frame.language_colours:
                canvas.text(0, y, language_stripe(canvas, frame, (word,)).name, stripe.colour + BOLD)
            x = canvas.chip(LEFT, y, f" {stripe.name:{longest}} ", stripe.colour)
            canvas.text(x, y, "".join(mark for mark, words in marks if word in words), look.text + BOLD)
            canvas.right(bar - 1, y, f"{holders:,}", look.text)
            per_agent = max(canvas.width - bar, 0) / agents
            full = round(per_agent * np.count_nonzero(snapshot.languages == word))
            faint = round(per_agent * holders) - full
            x = canvas.text(bar, y, "▆" * full if full or faint else "▏", stripe.colour)
            canvas.text(x, y, ("░" if look.shaded else "▆") * faint, look.tint(stripe.colour, 0.45))
        if more := len(snapshot.words) - len(leaders):
            canvas.text(LEFT, len(leaders), f"+{more:,} more", look.dim)
        elif not frame.view.has_map and canvas.height - len(leaders) > LEAST_CROWD:
            _draw_crowd(canvas, frame, len(leaders) + 1)


def _draw_crowd(canvas: Canvas, frame: PopulationFrame, top: int) -> None:
    by_group = np.argsort(frame.snapshot.groups, kind="stable")
    draw_agents(canvas, top, in_rows(by_group, canvas.width, 2 * (canvas.height - top)), dress_of(canvas, frame))
