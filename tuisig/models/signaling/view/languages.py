"""Who speaks what, agent by agent."""

import numpy as np
from rich.cells import cell_len
from textual.geometry import Region

from tuisig.core.words import word_name
from tuisig.models.signaling.snapshot import SignalingSnapshot, Status
from tuisig.models.signaling.view.urns import sender_bar
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.languages import LanguagesPanel, write_words
from tuisig.tui.panels.stripes import agent_name

STATUS_TEXT = {Status.SIGNALING: "✓ signaling", Status.POOLING: "× pooling", Status.UNSETTLED: "· unsettled"}


class SignalingLanguagesPanel(LanguagesPanel):
    """A language is the likeliest word for each state or object; ? is no word.

    In a signaling game an agent is signaling (✓) once she has a word for each state and understands her own words,
    pooling (×) if she is set on one word for several states, and otherwise unsettled (·). When not all agents fit,
    the panel lists the languages with most speakers, each with the letter and colour that it has on the map.
    Zoom in to see every agent.
    """

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        snapshot = frame.snapshot
        if not isinstance(snapshot, SignalingSnapshot):
            return "likeliest signals", ""
        counts = np.bincount(snapshot.status, minlength=len(Status))
        return "", "  ".join(f"{text[0]} {counts[status]:,}" for status, text in STATUS_TEXT.items()) * (
            len(snapshot.status) > 5
        )

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        self._agent_rows = {}
        fits = len(frame.census.rank) < canvas.height or self.is_zoomed
        if isinstance(frame.snapshot, SignalingSnapshot) and (fits or not frame.census.languages):
            self._paint_agents(canvas, frame, frame.snapshot)
        else:
            self._paint_leaders(canvas, frame)

    def _paint_agents(self, canvas: Canvas, frame: PopulationFrame, snapshot: SignalingSnapshot) -> None:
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
                write_words(canvas, frame, left, middle, snapshot.languages[agent, :shown].tolist(), cell)
            colour = {Status.SIGNALING: look.good, Status.POOLING: look.bad}.get(status, look.dim)
            canvas.text(
                left + shown * cell + (status_width > 2), middle, STATUS_TEXT[status][: status_width - 1], colour
            )
