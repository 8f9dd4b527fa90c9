"""A view's panels, in their places."""

from textual.containers import Container
from textual.geometry import NULL_OFFSET, NULL_SPACING, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.layout import WIDE, Row, arrange, hidden_hint
from tuisig.tui.view import View


class _Places(Layout):
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        boxes = [size.region] if len(children) == 1 else arrange(self.rows, *size)
        return [
            WidgetPlacement(box, NULL_OFFSET, NULL_SPACING, panel) for box, panel in zip(boxes, children, strict=False)
        ]


class Dashboard(Container):
    DEFAULT_CSS = "Dashboard { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.panels: list[Panel] = []
        self.zoomed = False
        self.log_time = False
        self._rows: list[Row] = []
        self._chosen = 0  # the panel that a zoom shows

    @property
    def layout(self) -> Layout:
        return _Places(self._rows)

    @property
    def current(self) -> Panel:
        return next((panel for panel in self.panels if panel is self.screen.focused), self.panels[self._chosen])

    @property
    def _fitting(self) -> int:
        """How many of the panels the screen has room for."""
        return len(arrange(self._rows, *self.size)) if self.size.height else len(self.panels)

    def arrange_as(self, view: View) -> None:
        self._rows, kinds = view.layout(), view.panels
        if kinds != [type(panel) for panel in self.panels]:
            for panel in self.panels:
                panel.display = False  # removing takes a moment
            self.remove_children()
            self.panels = [kind(number) for number, kind in enumerate(kinds, 1)]
            self.mount_all(self.panels)
            self.zoomed, self._chosen = False, 0
            self.call_after_refresh(self.pick, 1)
        self.on_resize()

    def on_resize(self) -> None:
        fitting = self._fitting
        for index, panel in enumerate(self.panels):
            panel.display = index == self._chosen if self.zoomed else index < fitting
            panel.is_zoomed = self.zoomed
            panel.styles.padding = (0, 1 if self.size.width >= WIDE else 0)
            is_last = index + 1 == fitting < len(self.panels) and not self.zoomed
            panel.hint = hidden_hint(fitting, len(self.panels)) if is_last else ""
            panel.redraw()
        self.refresh(layout=True)

    def show(self, frame: Frame | None) -> None:
        for panel in self.panels:
            panel.log_time = self.log_time
            panel.show(frame)

    def pick(self, number: int) -> None:
        """Focuses a panel, and zooms in on one that the screen has no room for."""
        if number <= len(self.panels):
            self.zoom(self.zoomed or number > self._fitting, self.panels[number - 1])

    def zoom(self, zoomed: bool, panel: Panel | None = None) -> None:
        self.zoomed, self._chosen = zoomed, self.panels.index(panel or self.current)
        if not zoomed and self._chosen >= self._fitting:
            self._chosen = 0
        self.on_resize()
        self.screen.set_focus(self.panels[self._chosen])
