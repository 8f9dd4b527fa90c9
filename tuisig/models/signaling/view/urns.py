"""One agent's urns, or those of the two who have just played."""

import numpy as np
from textual.geometry import Region

from tuisig.core.words import word_name
from tuisig.models.signaling.snapshot import Play, SignalingSnapshot, Urns
from tuisig.models.signaling.view.balls import chances, sender_bar, sender_urns, standing
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.matrix import draw_matrix, numbered
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import Panel, fitting
from tuisig.tui.panels.stripes import agent_name, word_stripe


class UrnsPanel(Panel):
    """An agent decides by drawing a ball from an urn, and learns by adding and removing balls.

    On the left is her urn for each state: the wider a word, the likelier she is to say it, and a number counts its
    balls. A black ball (░) makes her invent a new word, and grey is words too rare to show. On the right is her urn
    for each word: the chance that she takes it to mean each state. In a large game both are heat maps.

    Up and down choose another agent. While you step, it shows the sender on the left and the receiver on the right,
    and ▸ marks the two urns that were used.
    """

    NAME = "Urns"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        assert isinstance(frame.snapshot, SignalingSnapshot)
        speaker, hearer = _shown_agents(frame)
        black = "░ black balls" if frame.snapshot.urns[speaker].black.any() else ""
        if speaker != hearer:
            return f"{agent_name(frame, speaker)} speaks to {agent_name(frame, hearer)}", black
        whose = "the pair" if frame.snapshot.parameters.network == "pair" else f"agent {agent_name(frame, speaker)}"
        return whose, f"{standing(frame.snapshot, speaker).removeprefix('· ')} · {black}"

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        assert isinstance(frame.snapshot, SignalingSnapshot)
        hers, his = (frame.snapshot.urns[agent] for agent in _shown_agents(frame))
        states, play = len(hers.black), frame.snapshot.play if frame.is_following else None
        names = len(word_name(int(his.words.max(initial=0)))) + 3
        cell = min(6 if canvas.width > 80 else 4, (canvas.width * 3 // 5 - names - 3) // states)
        if states >= canvas.height or cell < len(str(states)):
            _paint_large(canvas, hers, his)
            return
        left = canvas.width - names - 1 - max(cell * states, 3)
        _paint_says(canvas, frame, hers, play, left - 1)
        _paint_hears(canvas, frame, his, play, Region(left, 0, names, canvas.height), cell)


def _shown_agents(frame: PopulationFrame) -> tuple[int, int]:
    """Whose sender urns, and whose receiver urns."""
    if not frame.is_following:
        return frame.agent, frame.agent
    involved = frame.view.involved(frame.events[-1][1])
    return involved[0], involved[-1]


def _paint_says(canvas: Canvas, frame: PopulationFrame, urns: Urns, play: Play | None, right: int) -> None:
    look, states = canvas.look, len(urns.black)
    canvas.text(0, 0, "in each state, says" if right > 19 else "state: says", look.dim, room=right)
    pitch, x = min(canvas.height // states, 6), len(str(states)) + 2
    for state in range(states):
        y, tall = 1 + state * pitch, max(1, pitch - 1)
        is_used = play and play.state == state
        label = f"▸{state + 1}" if is_used else str(state + 1)
        canvas.right(x - 1, y + (tall - 1) // 2, label, look.accent + BOLD if is_used else look.dim)
        sender_bar(canvas, frame, Region(x, y, right - x, tall), urns, state, counts=True)


def _paint_hears(
    canvas: Canvas, frame: PopulationFrame, urns: Urns, play: Play | None, names: Region, cell: int
) -> None:
    look, states, lines, x = canvas.look, len(urns.black), canvas.height - 1, names.right + 1
    canvas.text(names.x, 0, "hears", look.dim)
    for state, name in enumerate(numbered(states)):
        canvas.text(x + state * cell + (cell - len(name) + 1) // 2, 0, name, look.dim)
    if len(urns.words) == 0:
        canvas.text(names.x, 1, "no word yet", look.dim)
        return
    is_heard = urns.words == (play.heard if play else None)
    count = max(fitting(len(urns.words), lines), 1)
    use = chances(sender_urns(urns))[:, :-1].sum(axis=0)
    shown = np.sort(np.argsort(np.where(is_heard, -np.inf, -use), kind="stable")[:count])
    tall = min(lines // max(count, states), 5)
    for row, slot in enumerate(shown.tolist()):
        y, stripe = 1 + row * tall + (tall - 1) // 2, word_stripe(canvas, frame, int(urns.words[slot]))
        canvas.text(names.x, y, "▸" if is_heard[slot] else "", look.accent + BOLD)
        canvas.chip(names.x + 1, y, stripe.name.center(names.width - 1), stripe.colour)
    charts.heat(canvas, Region(x, 1, cell * states, count * tall), chances(urns.receiver[shown]))
    if count < len(urns.words):
        canvas.text(names.x + 1, count + 1, f"+{len(urns.words) - count} more", look.dim)


def _paint_large(canvas: Canvas, hers: Urns, his: Urns) -> None:
    half, states = (canvas.width - 1) // 2, numbered(len(hers.black))
    says, hears = chances(sender_urns(hers))[:, :-1], chances(his.receiver).T
    for x, title, urns, table in (0, "says", hers, says), (half + 1, "hears", his, hears):
        canvas.text(x, 0, f"{title}: state × word" if half > 19 else title, room=half)
        if len(urns.words):
            words = [*map(word_name, urns.words.tolist())]
            draw_matrix(canvas, Region(x, 1, half, canvas.height - 1), table, states, words)
        else:
            canvas.text(x, 1, "no word yet", canvas.look.dim, room=half)
