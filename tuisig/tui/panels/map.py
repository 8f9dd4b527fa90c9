"""The population, coloured by language."""

import numpy as np
from textual import events

from tuisig.core.arrays import Integers
from tuisig.tui.drawing.canvas import Canvas, codes
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.engine.geography import NOBODY
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.stripes import language_stripe

TILE_PIXELS = 16  # with this many for each agent, each is drawn as a tile of its own
SHAPES = {"ring": "in ring order", "small_world": "in ring order", "lattice": "edges wrap around"}


class MapPanel(Panel):
    """Every agent in the colour of its language, so that regions and borders show. Each language's letter is written
    in its region, and is the same as in the Languages panel.

    Light grey (+) is languages with few speakers. In a signaling game, dark grey is agents who are unsettled (·) or
    pooling (×). ◆ is the chosen agent; click to choose another. Lines between islands are bridges.
    With more agents than pixels, the map shows an even sample.
    """

    NAME = "Map"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        p = frame.snapshot.parameters
        detail = f"{p.bridges:,} bridges" if p.network == "islands" else p.network.replace("_", " ")
        return "" if p.network == "file" else detail, SHAPES.get(p.network, "")

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        look, census, snapshot = canvas.look, frame.census, frame.snapshot
        stripes = [language_stripe(canvas, frame, language) for language in census.languages]
        stripes += [language_stripe(canvas, frame, ()), Stripe("·", look.faint), Stripe("×", look.faint)]
        stripes.append(Stripe(" ", look.background))
        kinds = np.minimum(census.rank, len(census.languages))
        kinds = np.where(kinds >= 0, kinds, len(stripes) - 3)
        owners = frame.prepared.owners(canvas.width, 2 * canvas.height)
        picture = np.where(owners == NOBODY, len(stripes) - 1, kinds[owners])
        colours = np.array([stripe.colour for stripe in stripes])[picture]
        if look.shaded:
            canvas.block(0, 0, codes("".join(stripe.name for stripe in stripes))[picture[::2]], colours[::2])
        elif owners.size >= TILE_PIXELS * len(kinds):
            _draw_tiles(canvas, owners, colours, [stripes[kind] for kind in kinds])
        else:
            canvas.pixels(0, 0, colours)
            _letter_regions(canvas, picture, stripes[: len(census.languages)])
        if snapshot.parameters.network == "islands" and snapshot.parameters.bridges:
            _draw_bridges(canvas, owners, snapshot.parameters.bridges)
        if len(spots := np.argwhere(owners == frame.agent)):
            y, x = spots[((spots - spots.mean(axis=0)) ** 2).sum(axis=1).argmin()]
            canvas.chip(x, y // 2, "◆", look.background if look.shaded else colours[y, x])

    def on_click(self, event: events.Click) -> None:
        if self.frame and (offset := event.get_content_offset(self)):
            agent = int(self.frame.prepared.owners(self.size.width, 2 * self.size.height)[2 * offset.y, offset.x])
            if agent != NOBODY:
                self.post_message(self.AgentChosen(agent))


def _draw_bridges(canvas: Canvas, owners: Integers, bridges: int) -> None:
    sea = (owners[0] == NOBODY) & (np.arange(canvas.width) < np.flatnonzero(owners[0] != NOBODY)[-1])
    count = min(bridges // 4 + 1, canvas.height)
    for y in (np.arange(count) + 0.5) * canvas.height // count:
        canvas.block(0, int(y), sea[None] * ord("─"), canvas.look.text)


def _draw_tiles(canvas: Canvas, owners: Integers, colours: Integers, stripes: list[Stripe]) -> None:
    is_edge = np.diff(owners, axis=1, append=owners[:, -1:]) != 0
    if owners.size >= 2 * TILE_PIXELS * len(stripes):
        is_edge |= np.diff(owners, axis=0, append=owners[-1:]) != 0
    canvas.pixels(0, 0, np.where(is_edge, canvas.look.background, colours))
    y, x = np.nonzero((owners[::2] == owners[1::2]) & (owners[::2] != NOBODY) & ~is_edge[::2] & ~is_edge[1::2])
    agents = owners[2 * y, x]
    cells = np.bincount(agents)
    for agent, across, down in zip(
        np.flatnonzero(cells), *(np.bincount(agents, at)[cells > 0] for at in (x, y)), strict=True
    ):
        canvas.chip(int(across / cells[agent]), int(down / cells[agent]), stripes[agent].name, stripes[agent].colour)


def _letter_regions(canvas: Canvas, picture: Integers, stripes: list[Stripe]) -> None:
    """Writes letters on a sparse grid, in cells that one language fills."""
    y, x = np.mgrid[: canvas.height, : canvas.width]
    upper, lower = picture[::2], picture[1::2]
    letters = codes("".join(stripe.name for stripe in stripes).replace("+", "\0") + "\0")
    on_grid = (y % 2 == 0) & ((x + 2 * y) % 8 == 2) & (upper == lower)
    canvas.block(0, 0, on_grid * letters[np.minimum(upper, len(stripes))], canvas.look.ink)
