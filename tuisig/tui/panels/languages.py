"""The languages with most speakers."""

import numpy as np
from numpy.typing import NDArray
from textual import events

from tuisig.core.arrays import Integers
from tuisig.core.words import word_name
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.phrases import write_phrase
from tuisig.tui.engine.census import Census, Language, PopulationFrame, by_following
from tuisig.tui.engine.geography import NOBODY, in_rows
from tuisig.tui.panels.base import Panel, fitting
from tuisig.tui.panels.groups import group_legend, marked_groups
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.stripes import language_stripe, leaning_stripe, word_stripe
from tuisig.tui.panels.tiles import draw_agents, dress_of

Agents = NDArray[np.bool_]  # [agent]: whether she is one of them

LEFT = 5  # of the words
ROOMY_BAR = 16
LEAST_CROWD = 3  # lines


class LanguagesPanel(Panel):
    """The languages with most speakers, each with the letter and colour that it has in the other panels. A language is
    the likeliest word for each state or object; ? is no word. A fainter bar is agents who only lean towards it, and
    a number after a group's mark is its speakers in that group.

    Where there is no map, spare room shows every agent in the colour of its language. Click to choose an agent.
    """

    NAME = "Languages"

    _agents_at: Integers | None = None  # [y, x]: whom a click chooses

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        statuses = frame.snapshot.parameters.statuses
        if len(statuses) == 1:
            return "", group_legend(frame)
        counts = np.bincount(frame.snapshot.status, minlength=len(statuses)).tolist()
        tally = sorted(zip(counts, statuses, strict=True), reverse=True)
        return "", " · ".join([group_legend(frame), *(f"{count:,} {status}" for count, status in tally if count)])

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        self._agents_at, self.note = np.full((canvas.height, canvas.width), NOBODY), ""
        self.fill(canvas, frame, self._agents_at)

    def on_click(self, event: events.Click) -> None:
        if self._agents_at is not None and (offset := event.get_content_offset(self)):
            agents = self._agents_at[offset.y : offset.y + 1, offset.x : offset.x + 1]
            if agents.size and agents.item() != NOBODY:
                self.post_message(self.AgentChosen(agents.item()))

    def fill(self, canvas: Canvas, frame: PopulationFrame, agents_at: Integers) -> None:
        has_crowd = not any(issubclass(panel, MapPanel) for panel in frame.view.panels)
        most = max(canvas.height * 2 // 3, 10) if has_crowd else canvas.height
        top = self._list_languages(canvas, frame, agents_at, min(most, canvas.height)) + 1
        if has_crowd and canvas.height - top >= LEAST_CROWD:
            owners = in_rows(np.arange(len(frame.census.rank)), canvas.width, 2 * (canvas.height - top - 1))
            canvas.text(0, top, "every agent" if owners.size >= len(frame.census.rank) else "a sample", canvas.look.dim)
            draw_agents(canvas, top + 1, owners, dress_of(canvas, frame))
            agents_at[top + 1 :] = owners[::2]

    def _list_languages(self, canvas: Canvas, frame: PopulationFrame, agents_at: Integers, lines: int) -> int:
        """Returns the lines that it took."""
        look, census, leanings = canvas.look, frame.census, frame.leanings
        languages = list(by_following(census, leanings))
        if not languages:
            canvas.text(1, 0, "Nobody has a language yet.", look.dim)
            return 1
        head = int(lines > 5)
        unlisted = census.kinds - len(census.languages)
        listed = languages[: max(fitting(len(languages) + unlisted, lines - head), 1)]
        cell, shown = self._fit_words(canvas, frame, listed)
        end = LEFT + shown * cell + len(f"{len(census.rank):,}")  # of the numbers of speakers
        if head:
            for topic in range(shown if len(listed[0]) > 1 else 0):
                canvas.text(LEFT + topic * cell, 0, str(topic + 1).center(cell - 1), look.dim)
            write_phrase(canvas, LEFT + shown * cell, 0, ["speakers"], [""], ink=look.dim)
        is_listed = np.zeros(len(census.rank), np.bool_)
        for y, language in enumerate(listed, head):
            speaks, leans = _followers(census, language), _followers(leanings, language)
            is_listed |= speaks
            agents_at[y] = (speaks if speaks.any() else leans).argmax()
            if speaks[frame.agent] or leans[frame.agent]:
                canvas.text(0, y, "▸", look.accent)
            stripe = language_stripe(canvas, frame, language)
            canvas.chip(1, y, f" {stripe.name} ", stripe.colour)
            _write_words(canvas, frame, y, language[:shown], cell)
            canvas.right(end, y, f"{speaks.sum():,}", look.text + BOLD)
            _draw_following(canvas, frame, end + 1, y, language, speaks, leans)
        if len(listed) == len(languages):
            return head + len(listed)
        more = census.kinds - sum(language in census.languages for language in listed)
        others = int(((census.rank >= 0) & ~is_listed).sum())
        text = f"+{more:,} more, spoken by {others:,}" if more else "more, with no speakers yet"
        canvas.text(1, head + len(listed), text, look.dim)
        return head + len(listed) + 1

    def _fit_words(self, canvas: Canvas, frame: PopulationFrame, languages: list[Language]) -> tuple[int, int]:
        """The columns that each word gets, and how many words of each language are shown."""
        topics = len(languages[0])
        longest = max(len(word_name(word)) for language in languages for word in language)
        digits = len(f"{len(frame.census.rank):,}")
        room = canvas.width - LEFT - digits
        cell = longest + (
            3 if room >= topics * (longest + 3) + ROOMY_BAR + (digits + 3) * len(marked_groups(frame)) else 1
        )
        shown = max(min(topics, room // cell), 0)
        if shown < topics:
            self.note = f"first {shown} of {topics} {frame.view.topic}s"
        return cell, shown


def _followers(census: Census, language: Language) -> Agents:
    """[agent]: whether the census counts her for this language."""
    place = census.languages.index(language) if language in census.languages else len(census.rank)
    return np.array(census.rank == place)


def _write_words(canvas: Canvas, frame: PopulationFrame, y: int, words: Language, cell: int) -> None:
    for topic, word in enumerate(words):
        x, text = LEFT + topic * cell, word_name(word).center(cell - 1)
        if word in frame.word_colours:
            canvas.chip(x, y, text, word_stripe(canvas, frame, word).colour)
        else:
            canvas.text(x, y, text)


def _draw_following(
    canvas: Canvas, frame: PopulationFrame, x: int, y: int, language: Language, speaks: Agents, leans: Agents
) -> None:
    """Its speakers in each marked group, and a bar."""
    digits = len(f"{len(speaks):,}")
    for mark, _, members in marked_groups(frame):
        if count := int((speaks & members).sum()):
            canvas.text(x, y, f"{mark} {count:,}", canvas.look.dim)
        x += digits + 3
    per_agent, stripe = (canvas.width - x) / len(speaks), language_stripe(canvas, frame, language)
    halves = round(2 * per_agent * speaks.sum())
    if speaks.any():
        x = canvas.text(x, y, "█" * (halves // 2) + "▌" * (halves % 2) or "▏", stripe.colour)
    if leans.any():
        faint = leaning_stripe(canvas, frame, language)
        x = canvas.text(x, y, faint.glyph * int(per_agent * leans.sum()), faint.colour)
        for text in f" +{leans.sum():,} leaning", f" +{leans.sum():,}":
            if x + len(text) <= canvas.width:
                canvas.text(x, y, text, canvas.look.dim)
                break
