"""The chosen agent's urns."""

import numpy as np
from textual.geometry import Region

from tuisig.core.words import NO_WORD
from tuisig.models.signaling.snapshot import Play, SignalingSnapshot, Urns
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.stripes import agent_name, word_stripe


def sender_bar(canvas: Canvas, frame: PopulationFrame, box: Region, urns: Urns, state: int) -> None:
    shares = np.append(urns.sender[state], urns.black[state])
    ends = (shares.cumsum() / shares.sum() * box.width).round()
    shown = np.flatnonzero(np.diff(ends, prepend=0))  # the rest are narrower than a cell
    words = np.append(urns.words, NO_WORD)[shown].tolist()
    charts.bar(canvas, box, np.diff(ends[shown], prepend=0), [word_stripe(canvas, frame, word) for word in words])


class UrnsPanel(Panel):
    """An agent decides by drawing a ball from an urn, and learns by adding and removing balls.

    On the left is her urn for each state: the wider a word, the likelier she is to say it. A black ball (░) makes
    her invent a new word. On the right is her urn for each word: the chance that she takes it to mean each state.
    In a large game both are heat maps. Up and down choose another agent.
    """

    NAME = "Urns"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        whose = "the pair" if frame.snapshot.parameters.network == "pair" else f"agent {agent_name(frame, frame.agent)}"
        return whose, "░ black balls" * ("force" in frame.snapshot.measures)

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        assert isinstance(frame.snapshot, SignalingSnapshot)
        urns = frame.snapshot.urns[frame.agent]
        states, rows = len(urns.black), canvas.height - 1
        names = max((len(word_stripe(canvas, frame, word).name) for word in urns.words[-1:].tolist()), default=2) + 1
        cell = min(6 if canvas.width > 80 else 4, (canvas.width // 2 - names - 3) // states)
        if states > rows or cell < 1:
            self._paint_large(canvas, urns)
            return
        left = canvas.width - names - 2 - max(cell * states, 3)
        self._paint_says(canvas, frame, urns, left - 2)
        self._paint_hears(canvas, frame, urns, left, left + names + 2, cell)

    def _paint_says(self, canvas: Canvas, frame: PopulationFrame, urns: Urns, right: int) -> None:
        assert isinstance(frame.snapshot, SignalingSnapshot)
        look, states, play = canvas.look, len(urns.black), frame.snapshot.play
        canvas.text(0, 0, "in each state, says" if right > 19 else "says", look.dim)
        pitch, x = min(canvas.height // states if canvas.height >= 2 * states else 1, 5), len(str(states)) + 1
        for state in range(states):
            y, tall = 1 + state * pitch, max(1, pitch - 1)
            is_used = isinstance(play, Play) and (play.sender, play.state) == (frame.agent, state)
            canvas.right(x - 1, y + (tall - 1) // 2, str(state + 1), look.text + BOLD if is_used else look.dim)
            sender_bar(canvas, frame, Region(x, y, right - x, tall), urns, state)

    def _paint_hears(self, canvas: Canvas, frame: PopulationFrame, urns: Urns, left: int, x: int, cell: int) -> None:
        look, states, rows = canvas.look, len(urns.black), canvas.height - 1
        canvas.text(left, 0, "hears", look.dim, room=x - left)
        for state in range(states):
            canvas.text(x + state * cell + cell // 2, 0, str((state + 1) % 10), look.dim)
        if len(urns.words) == 0:
            canvas.text(left, 1, "nothing", look.dim)
            return
        count = len(urns.words) if len(urns.words) <= rows else max(rows - 1, 1)
        shown = np.sort(np.argsort(-urns.sender.sum(axis=0), kind="stable")[:count])
        tall = 3 if rows >= 3 * max(count, states) and "force" not in frame.snapshot.measures else 1
        for row, word in enumerate(urns.words[shown].tolist()):
            stripe = word_stripe(canvas, frame, word)
            canvas.chip(left, 1 + row * tall + tall // 2, stripe.name.center(x - left - 1), stripe.colour)
        chances = urns.receiver[shown] / urns.receiver[shown].sum(axis=1, keepdims=True)
        charts.heat(canvas, Region(x, 1, cell * states, count * tall), chances)
        if count < len(urns.words):
            canvas.text(left, count + 1, f"+{len(urns.words) - count} more", look.dim)

    def _paint_large(self, canvas: Canvas, urns: Urns) -> None:
        half = (canvas.width - 2) // 2
        says = urns.sender / (urns.sender.sum(axis=1) + urns.black)[:, None]
        hears = (urns.receiver / urns.receiver.sum(axis=1, keepdims=True)).T
        for x, title, chances in (0, "says", says), (half + 2, "hears", hears):
            canvas.text(x, 0, f"{title}: state × word" if half > 19 else title, canvas.look.dim, room=half)
            if chances.size and canvas.height > 1:
                charts.heat(
                    canvas, Region(x, 1, *charts.heat_size(canvas, chances.shape, half, canvas.height - 1)), chances
                )
