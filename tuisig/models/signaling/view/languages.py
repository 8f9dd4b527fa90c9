"""Who speaks what, agent by agent."""

from rich.cells import cell_len
from textual.geometry import Region

from tuisig.core.arrays import Integers
from tuisig.core.words import word_name
from tuisig.models.signaling.snapshot import SignalingSnapshot, Status
from tuisig.models.signaling.view.balls import sender_bar, standing
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import fitting
from tuisig.tui.panels.groups import group_legend, group_marks
from tuisig.tui.panels.languages import LanguagesPanel
from tuisig.tui.panels.stripes import agent_name, word_stripe

STANDING_WIDTH = 20
MOST_NAME = 12
LEAST_BAR = 7  # narrower ones would mislead, so the likeliest word is written instead
MOST_ALWAYS_LISTED = 12  # agents


class SignalingLanguagesPanel(LanguagesPanel):
    """In a small signaling game, and when zoomed in, a row for each agent. It has her urn for each state, or in
    little room her likeliest word, which is coloured once she says it more often than not.

    An agent is signaling (✓) once she has a firm word for each state and firmly understands her own words. She is
    pooling (×) if she is set on one word for several states. Otherwise she is unsettled (·), and her row says what
    she lacks. She leans towards a language if her likeliest words all differ. A larger population is listed by
    language, with a fainter bar for those who lean towards it.
    """

    _is_by_agent = False

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        if self._is_by_agent and len(frame.census.rank) <= 5:  # few enough to count at a glance
            return "", group_legend(frame)
        return super().labels(frame)

    def fill(self, canvas: Canvas, frame: PopulationFrame, agents_at: Integers) -> None:
        agents, has_languages = len(frame.census.rank), frame.census.languages or frame.leanings.languages
        is_small = agents < canvas.height or (agents <= MOST_ALWAYS_LISTED and not frame.view.has_map)
        self._is_by_agent = is_small or self.is_zoomed or not has_languages
        if self._is_by_agent:
            self._list_agents(canvas, frame, agents_at)
        else:
            super().fill(canvas, frame, agents_at)

    def _list_agents(self, canvas: Canvas, frame: PopulationFrame, agents_at: Integers) -> None:
        look, snapshot = canvas.look, frame.snapshot
        assert isinstance(snapshot, SignalingSnapshot)
        (agents, states), marks = snapshot.languages.shape, group_marks(frame)
        count = max(fitting(agents, canvas.height - 1), 1)
        first = min(max(frame.agent - count // 2, 0), agents - count)
        names = {agent: agent_name(frame, agent) for agent in range(first, first + count)}
        left = min(max(map(cell_len, names.values())), MOST_NAME) + (4 if marks.any() else 2)

        least = len(word_name(int(snapshot.languages[first : first + count].max()))) + 1
        has_standing = canvas.width - left - states * least >= STANDING_WIDTH
        room = canvas.width - left - (STANDING_WIDTH if has_standing else 1)
        cell = max(least, room // states)
        shown = max(min(states, room // cell), 0)
        if shown < states:
            self.note = f"first {shown} of {states} states"
        noun = "state " if cell > 8 else ""
        for state in range(shown):
            canvas.text(left + state * cell, 0, f"{noun}{state + 1}".center(cell - 1), look.dim)

        pitch = min(max(canvas.height // agents, 1), 4)
        for row, (agent, name) in enumerate(names.items()):
            y, tall = 1 + row * pitch, max(1, pitch - 1)
            middle, is_chosen = y + (tall - 1) // 2, agent == frame.agent
            agents_at[y : y + tall] = agent
            canvas.text(0, middle, "▸" if is_chosen else "", look.accent)
            canvas.text(1, middle, name, look.text + BOLD if is_chosen else look.text, room=MOST_NAME)
            canvas.text(left - 2, middle, chr(marks[agent]) if marks[agent] else "", look.text)
            for state in range(shown):
                _draw_choice(canvas, frame, Region(left + state * cell, y, cell - 1, tall), agent, state)
            colour = {Status.SIGNALING: look.good, Status.POOLING: look.bad}.get(snapshot.status[agent], look.dim)
            text = standing(snapshot, agent)
            canvas.text(left + shown * cell, middle, text if has_standing else text[0], colour)
        if count < agents:
            canvas.text(1, count + 1, f"+{agents - count:,} more agents: ↑ ↓", look.dim)


def _draw_choice(canvas: Canvas, frame: PopulationFrame, box: Region, agent: int, state: int) -> None:
    assert isinstance(frame.snapshot, SignalingSnapshot)
    urns, word = frame.snapshot.urns.get(agent), int(frame.snapshot.languages[agent, state])
    if urns and box.width >= LEAST_BAR:
        sender_bar(canvas, frame, box, urns, state)
        return
    if urns:
        is_dominant = urns.sender[state].max(initial=0) > urns.sender[state].sum() / 2 + urns.black[state] / 2
    else:
        is_dominant = frame.snapshot.status[agent] == Status.SIGNALING
    y, text = box.y + (box.height - 1) // 2, word_name(word).center(box.width)
    if is_dominant:
        canvas.chip(box.x, y, text, word_stripe(canvas, frame, word).colour)
    else:
        canvas.text(box.x, y, text, canvas.look.dim)
