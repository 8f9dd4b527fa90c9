"""Who speaks what: agent by agent in a small population, and language by language in a large one."""

import numpy as np
from textual import events
from textual.geometry import Region

from tuisig.core.words import word_name
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.stripes import language_stripe, word_stripe


class LanguagesPanel(Panel):
    """A language is the likeliest word for each state or object; ? is no word.

    In a signaling game an agent is signaling (✓) once she has a word for each state and understands her own words,
    pooling (×) if she is set on one word for several states, and otherwise unsettled (·). When not all agents fit,
    the panel lists the languages with most speakers, each with the letter and colour that it has on the map.
    Zoom in to see every agent.
    """

    NAME = "Languages"

    _agent_rows: dict[int, int] = {}  # noqa: RUF012

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        self._agent_rows = {}
        if frame.census.languages:
            self._paint_leaders(canvas, frame)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and offset.y in self._agent_rows:
            self.post_message(self.AgentChosen(self._agent_rows[offset.y]))

    def _paint_leaders(self, canvas: Canvas, frame: PopulationFrame) -> None:
        look, census = canvas.look, frame.census
        agents, states, kinds = len(census.rank), frame.snapshot.languages.shape[1], int(census.rank.max()) + 1
        head = int(canvas.height > 8)
        count = min(len(census.languages), kinds if kinds <= canvas.height - head else max(canvas.height - head - 1, 1))
        longest = max(len(word_name(word)) for language in census.languages[:count] for word in language)
        digits = len(f"{agents:,}")
        cell = longest + (3 if canvas.width >= states * (longest + 3) + digits + 16 else 1)
        shown = min(states, (canvas.width - digits - 7) // cell)
        x = 5 + shown * cell + digits
        for state in range(shown * head):
            canvas.text(5 + state * cell, 0, str(state + 1), look.dim)
        canvas.text(x - digits, 0, "speakers" * head, look.dim)
        for y, (language, speakers) in enumerate(zip(census.languages[:count], census.speakers, strict=False), head):
            stripe = language_stripe(canvas, frame, language)
            canvas.text(0, y, "▸" * int(census.rank[frame.agent] == y - head), look.accent)
            canvas.chip(1, y, f" {stripe.name} ", stripe.colour)
            if frame.view.follows_words:
                write_words(canvas, frame, 5, y, list(language[:shown]), cell)
            else:  # here colours stand for languages, so signals have none
                canvas.text(5, y, "".join(word_name(word).ljust(cell) for word in language[:shown]))
            canvas.text(4 + shown * cell, y, "…" * (shown < states), look.dim)
            canvas.right(x, y, f"{speakers:,}")
            eighths = round(8 * (canvas.width - x - 1) * speakers / agents)
            canvas.text(x + 1, y, "█" * (eighths // 8) + "▌" * (eighths % 8 >= 3) or "▏", stripe.colour)
            self._agent_rows[y] = int((census.rank == y - head).argmax())
        if kinds > count:
            others = int((census.rank >= count).sum())
            canvas.text(1, head + count, f"+{kinds - count:,} more, with {others:,} speakers", look.dim)


def write_words(canvas: Canvas, frame: PopulationFrame, x: int, y: int, words: list[int], cell: int) -> None:
    for state, word in enumerate(words):
        stripe = word_stripe(canvas, frame, word)
        charts.bar(
            canvas,
            Region(x + state * cell, y, cell - 1, 1),
            np.ones(1),
            [stripe._replace(name=word_name(word))],
        )
