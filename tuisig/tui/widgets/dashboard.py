"""Which panels a model gets, and where they go."""

from textual.containers import Container

from tuisig.models.elg.parameters import Elg
from tuisig.models.signaling.parameters import Signaling
from tuisig.population.networks import is_stored
from tuisig.population.parameters import Population
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.history import follows_words
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.languages import LanguagesPanel
from tuisig.tui.panels.log import LessonsPanel, PlaysPanel
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.matrices import MatricesPanel
from tuisig.tui.panels.streams import CensusPanel, WordsPanel
from tuisig.tui.panels.trends import TrendsPanel
from tuisig.tui.panels.urns import UrnsPanel


def panels_for(p: Population) -> list[type[Panel]]:
    """In reading order, two to a row."""
    agent, log = (MatricesPanel, LessonsPanel) if isinstance(p, Elg) else (UrnsPanel, PlaysPanel)
    stream = WordsPanel if follows_words(p) else CensusPanel
    if is_stored(p):
        return [agent, MapPanel, TrendsPanel, stream, LanguagesPanel, log]
    return [agent, LanguagesPanel, TrendsPanel, stream, log]


class Dashboard(Container):
    def __init__(self) -> None:
        super().__init__()
        self.panels: list[Panel] = []
        self.zoomed = False
        self._wants_tall_top = False

    @property
    def current(self) -> Panel:
        return next((panel for panel in self.panels if panel is self.screen.focused), self.panels[0])

    def arrange_for(self, p: Population) -> None:
        kinds = panels_for(p)
        self._wants_tall_top = not (isinstance(p, Signaling) and max(p.states, p.population) <= 4) or MapPanel in kinds
        if kinds != [type(panel) for panel in self.panels]:
            self.remove_children()
            self.panels = [kind(number) for number, kind in enumerate(kinds, 1)]
            self.panels[-1].set_class(len(kinds) % 2 == 1, "across")
            self.mount_all(self.panels)
            self.zoomed = False
            self.call_after_refresh(self.pick, 1)
        self.on_resize()

    def on_resize(self) -> None:
        height = self.size.height
        bottom = max(4, height // 6) if len(self.panels) % 2 else max(5, height // 5)
        top = -(-(height - bottom) // 2) if self._wants_tall_top else max(8, -(-height * 3 // 10))
        self.styles.grid_rows = f"{top} 1fr {bottom}"
        self.set_class(self.zoomed, "zoomed")

    def show(self, frame: Frame | None) -> None:
        for panel in self.panels:
            panel.show(frame)

    def pick(self, number: int) -> None:
        if number <= len(self.panels):
            self.zoom(self.zoomed, self.panels[number - 1])

    def zoom(self, zoomed: bool, panel: Panel | None = None) -> None:
        panel, self.zoomed = panel or self.current, zoomed
        for each in self.panels:
            each.set_class(zoomed and each is panel, "zoomed")
            each.display = each is panel or not zoomed
        self.set_class(zoomed, "zoomed")
        self.screen.set_focus(panel)
