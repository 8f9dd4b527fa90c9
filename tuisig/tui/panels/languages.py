"""Who speaks what: agent by agent in a small population, and language by language in a large one."""

import numpy as np
from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from tuisig.core.words import word_name
from tuisig.models.signaling.snapshot import SignalingSnapshot, Status
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel, agent_name, language_stripe, word_stripe
from tuisig.tui.panels.urns import sender_bar

STATUS_TEXT = {Status.SIGNALING: "✓ signaling", Status.POOLING: "× pooling", Status.UNSETTLED: "· unsettled"}


class LanguagesPanel(Panel):
    """A language is the likeliest word for each state or object; ? is no word.

    In a signaling game an agent is signaling (✓) once she has a word for each state and understands her own words,
    pooling (×) if she is set on one word for several states, and otherwise unsettled (·). When not all agents fit,
    the panel lists the languages with most speakers, each with the letter and colour that it has on the map.
    Zoom in to see every agent.
    """

    NAME = "Languages"

    _agent_rows: dict[int, int] = {}  # noqa: RUF012

    def labels(self, frame: Frame) -> tuple[str, str]:
        snapshot = frame.snapshot
        if not isinstance(snapshot, SignalingSnapshot):
            return "likeliest signals", ""
        counts = np.bincount(snapshot.status, minlength=len(Status))
        return "", "  ".join(f"{text[0]} {counts[status]:,}" for status, text in STATUS_TEXT.items()) * (
            len(snapshot.status) > 5
        )

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        self._agent_rows = {}
        fits = len(frame.census.rank) < canvas.height or self.has_class("zoomed")
        if isinstance(frame.snapshot, SignalingSnapshot) and (fits or not frame.census.languages):
            self._paint_agents(canvas, frame, frame.snapshot)
        else:
            self._paint_leaders(canvas, frame)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and offset.y in self._agent_rows:
            self.post_message(self.AgentChosen(self._agent_rows[offset.y]))

    def _paint_agents(self, canvas: Canvas, frame: Frame, snapshot: SignalingSnapshot) -> None:
        look, (agents, states) = canvas.look, snapshot.languages.shape
        pitch = min(canvas.height // agents if canvas.height >= 2 * agents else 1, 5)
        count = min(agents, max(canvas.height - 1, 1))
        first = min(max(frame.agent - count // 2, 0), agents - count)
        is_pair = snapshot.parameters.network == "pair"
        names = {agent: "" if is_pair else agent_name(frame, agent) for agent in range(first, first + count)}
        left = min(max(map(cell_len, names.values())), 12) + 2
        status_width = 12 if canvas.width - left - 12 >= 5 * states else 2
        longest = len(word_name(int(snapshot.languages[first : first + count].max())))
        cell = max(longest + 1, (canvas.width - left - status_width) // states)
        shown = min(states, (canvas.width - left - status_width) // cell)
        for state in range(shown):
            canvas.text(left + state * cell, 0, f"state {state + 1}" if cell > 8 else str(state + 1), look.dim)
        for row, (agent, name) in enumerate(names.items()):
            y, tall = 1 + row * pitch, max(1, pitch - 1)
            middle, status = y + (tall - 1) // 2, Status(snapshot.status[agent])
            self._agent_rows |= dict.fromkeys(range(y, y + tall), agent)
            is_chosen = agent == frame.agent and not is_pair
            canvas.text(0, middle, "▸" * is_chosen, look.accent)
            canvas.text(1, middle, name, look.text + BOLD * is_chosen, room=left - 2)
            if agent in snapshot.urns and len(snapshot.urns) == agents and cell > 6:
                for state in range(shown):
                    sender_bar(
                        canvas, frame, Region(left + state * cell, y, cell - 1, tall), snapshot.urns[agent], state
                    )
            else:
                _write_words(canvas, frame, left, middle, snapshot.languages[agent, :shown].tolist(), cell)
            colour = {Status.SIGNALING: look.good, Status.POOLING: look.bad}.get(status, look.dim)
            canvas.text(
                left + shown * cell + (status_width > 2), middle, STATUS_TEXT[status][: status_width - 1], colour
            )

    def _paint_leaders(self, canvas: Canvas, frame: Frame) -> None:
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
            if isinstance(frame.snapshot, SignalingSnapshot):
                _write_words(canvas, frame, 5, y, list(language[:shown]), cell)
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


def _write_words(canvas: Canvas, frame: Frame, x: int, y: int, words: list[int], cell: int) -> None:
    for state, word in enumerate(words):
        stripe = word_stripe(canvas, frame, word)
        charts.bar(
            canvas,
            Region(x + state * cell, y, cell - 1, 1),
            np.ones(1),
            [stripe._replace(name=word_name(word))],
        )
