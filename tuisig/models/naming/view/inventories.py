"""The agents' inventories, as stacks of words."""

import math

import numpy as np
from textual import events

from tuisig.core.arrays import Integers
from tuisig.core.words import NO_WORD
from tuisig.models.naming.snapshot import NamingSnapshot
from tuisig.models.naming.view.talks import inventory_phrase
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.charts import round_up
from tuisig.tui.drawing.phrases import write_phrase
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.groups import group_legend, group_marks
from tuisig.tui.panels.stripes import agent_name, word_stripe

SCALE_WIDTH = 4
WIDEST_STACK = 6


class InventoriesPanel(Panel):
    """Each stack is an agent, and each block in it is a word that she holds, with the first that she learnt at the
    bottom. Stacks grow while words are new to their hearers, and fall to one block at each success. Words in wide use
    have the bright colours that they have in the other panels.

    Groups stand together above their marks. ◆ is the chosen agent, whose words are spelt out; click to choose another.
    """

    NAME = "Inventories"

    _agents_at: Integers | None = None  # [x]: whom a click chooses

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        return "a stack of words for each agent", group_legend(frame)

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        snapshot, look = frame.snapshot, canvas.look
        assert isinstance(snapshot, NamingSnapshot)
        room, lines = canvas.width - SCALE_WIDTH, canvas.height - 2
        chosen = [
            f"◆ agent {agent_name(frame, frame.agent)} holds ",
            *inventory_phrase(canvas, frame, snapshot, frame.agent),
        ]
        write_phrase(canvas, 0, canvas.height - 1, chosen)
        self._agents_at = None
        if room < 1 or lines < 1:
            return
        agents = _shown_agents(frame, snapshot, room)
        self.note = f"{len(agents):,} of {len(snapshot.sizes):,} agents" if len(agents) < len(snapshot.sizes) else ""
        width = min(room // len(agents), WIDEST_STACK)
        self._agents_at = agents.repeat(width)

        pixels = lines if look.shaded else 2 * lines
        top = _top(snapshot)
        stacks = np.full((top, len(agents)), NO_WORD)
        for place, agent in enumerate(agents.tolist()):
            inventory = snapshot.inventories[agent][:top]
            stacks[: len(inventory), place] = inventory
        picture = stacks[np.arange(pixels - 1, -1, -1) * top // pixels].repeat(width, axis=1)
        if width > 2:
            picture[:, width - 1 :: width] = NO_WORD
        _draw_words(canvas, frame, picture)
        canvas.right(SCALE_WIDTH - 1, 0, str(top), look.dim)
        canvas.right(SCALE_WIDTH - 1, lines - 1, "1" if lines > 1 else "", look.dim)

        marks = np.where(agents == frame.agent, ord("◆"), group_marks(frame)[agents])
        below = np.zeros((1, len(agents) * width), np.int64)
        below[0, (width - 1) // 2 :: width] = marks
        canvas.block(SCALE_WIDTH, lines, below, look.text + BOLD)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and self._agents_at is not None and 0 <= offset.x - SCALE_WIDTH < len(self._agents_at):
            self.post_message(self.AgentChosen(int(self._agents_at[offset.x - SCALE_WIDTH])))


def _shown_agents(frame: PopulationFrame, snapshot: NamingSnapshot, room: int) -> Integers:
    """An even sample in the order of groups. It does not move when the choice or the last step's agents do."""
    agents = np.array(frame.view.detailed(0))
    agents = agents[np.argsort(snapshot.groups[agents], kind="stable")]
    count = min(room, len(agents))
    return np.array(agents[np.arange(count) * len(agents) // count])


def _top(snapshot: NamingSnapshot) -> int:
    """The words that the tallest stack is likely to reach. The scale starts there, so that it seldom changes."""
    p = snapshot.parameters
    if all(group.language for group in p.all_groups) and not p.turnover:
        return max(len({word for group in p.all_groups for word in group.language or ()}), 2)
    expected = 0.6 * math.sqrt(min(p.agents, 8 * p.links / p.agents))
    return int(round_up(max(expected, 1.7 * snapshot.measures["peak_words"] / p.agents, 3)))


def _draw_words(canvas: Canvas, frame: PopulationFrame, picture: Integers) -> None:
    words, which = np.unique(picture, return_inverse=True)
    stripes = [word_stripe(canvas, frame, word) for word in words.tolist()]
    which, is_empty = which.reshape(picture.shape), picture == NO_WORD
    colours = np.where(is_empty, canvas.look.background, np.array([stripe.colour for stripe in stripes])[which])
    if canvas.look.shaded:
        glyphs = np.array([ord(stripe.glyph) for stripe in stripes])[which]
        canvas.block(SCALE_WIDTH, 0, np.where(is_empty, 0, glyphs), colours)
    else:
        canvas.pixels(SCALE_WIDTH, 0, colours)
