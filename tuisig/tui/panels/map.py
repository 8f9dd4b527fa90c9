"""The population, coloured by language."""

import numpy as np
from textual import events

from tuisig.core.arrays import Integers
from tuisig.tui.drawing import braille
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.engine.geography import NOBODY, Plan
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.groups import group_legend
from tuisig.tui.panels.tiles import Dress, draw_agents, dress_of

SHAPES = {"ring": "in ring order", "small_world": "in ring order", "lattice": "edges wrap around"}


class MapPanel(Panel):
    """Every agent in the colour of its language, so that regions and borders show. A language's letter is the same as
    in the Languages panel. An agent who has not settled is a fainter shade of the language that she leans towards.

    Light grey (+) is languages with few speakers, and dark grey (·) is agents with none. ◆ is the chosen agent; click
    to choose another. Hubs, which have over twice the mean number of links, are in brackets. Links are drawn where
    they can be told apart, so zoom in to see them; in a small world these are the shortcuts, and between islands the
    bridges. Their weights and directions are not drawn. With more agents than pixels, the map shows an even sample.
    """

    NAME = "Map"

    _plan: Plan | None = None

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        p = frame.snapshot.parameters
        detail = f"{p.bridges:,} bridges" if p.network == "islands" else p.network.replace("_", " ")
        is_leaning = any(language in frame.language_colours for language in frame.leanings.languages)
        legends = [group_legend(frame), "faint: leaning" if is_leaning else ""]
        legends.append("( ) hubs" if len(frame.prepared.hubs) else "")
        return "" if p.network == "file" else detail, " · ".join(filter(None, legends)) or SHAPES.get(p.network, "")

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        look, p, dress = canvas.look, frame.snapshot.parameters, dress_of(canvas, frame)
        plan = self._plan = frame.prepared.plan(canvas.width, canvas.height)
        if plan.nodes is None:
            draw_agents(canvas, 0, plan.owners, dress, plan.is_square)
        if plan.links is not None:
            canvas.block(0, 0, plan.links, look.tint(look.dim, 0.55))
        if plan.nodes is not None:
            _draw_nodes(canvas, plan, plan.nodes, dress, frame.agent)
        if p.network == "islands" and p.bridges:
            _draw_bridges(canvas, plan.owners, p.bridges)
        _draw_notables(canvas, plan, dress, frame.agent)
        if plan.nodes is not None:
            self.note = "links of ◆ only" if plan.links is None else ""
        else:
            self.note = "a sample" if plan.agents_shown[look.shaded] < p.population else ""

    def on_click(self, event: events.Click) -> None:
        plan, offset = self._plan, event.get_content_offset(self)
        if plan is None or offset is None or offset.x >= plan.width or offset.y >= plan.height:
            return
        if plan.nodes is None:
            agent = int(plan.owners[2 * offset.y, offset.x])
        else:
            agent = int((((plan.nodes - offset) * (1, 2)) ** 2).sum(axis=1).argmin())
        if agent != NOBODY:
            self.post_message(self.AgentChosen(agent))


def _draw_nodes(canvas: Canvas, plan: Plan, nodes: Integers, dress: Dress, chosen: int) -> None:
    """With the chosen agent's links picked out."""
    pairs = plan.geography.pairs
    canvas.block(0, 0, braille.glyphs(plan.dots(nodes, pairs[(pairs == chosen).any(axis=1)])), canvas.look.text)
    for agent, (x, y) in enumerate(nodes.tolist()):
        text = chr(dress.letters[agent]) + chr(dress.marks[agent] or ord(" "))
        if canvas.look.shaded and not dress.is_settled[agent]:
            canvas.text(x, y, text, dress.colours[agent])
        else:
            canvas.chip(x, y, text, dress.colours[agent])


def _draw_notables(canvas: Canvas, plan: Plan, dress: Dress, chosen: int) -> None:
    """The hubs and the chosen agent."""
    spots = plan.centres if plan.nodes is None else plan.nodes
    for agent in [*plan.hubs.tolist(), chosen]:
        if not np.isnan(spots[agent, 0]):
            x, y = map(int, spots[agent])
            text = "◆" if agent == chosen else chr(dress.marks[agent] or dress.letters[agent])
            if agent in plan.hubs:
                text, x = f"({text})", min(max(x - 1, 0), canvas.width - 3)
            canvas.chip(x, y, text, dress.colours[agent])


def _draw_bridges(canvas: Canvas, owners: Integers, bridges: int) -> None:
    sea = (owners[0] == NOBODY) & (np.arange(canvas.width) < np.flatnonzero(owners[0] != NOBODY)[-1])
    count = min(bridges // 4 + 1, canvas.height)
    for y in (np.arange(count) + 0.5) * canvas.height // count:
        canvas.block(0, int(y), sea[None] * ord("─"), canvas.look.text)
