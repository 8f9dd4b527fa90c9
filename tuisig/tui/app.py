"""What all screens share: the themes, the terminal, and the way out. It knows no screen."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from tuisig.tui.drawing.canvas import Drawn
from tuisig.tui.drawing.look import Look, PlainGlyphs, look_for
from tuisig.tui.terminal import Link
from tuisig.tui.widgets.field import Field

COLOUR_COUNTS = {"truecolor": 2**24, "256": 256}


class LiveApp(App[None]):
    TITLE = "tuisig"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]
    ENABLE_COMMAND_PALETTE = False  # ours keeps fast keys in order

    def __init__(self, first_screen: Screen[Any], plain: bool = False, colours: int | None = None) -> None:
        """`colours` is how many to draw in; by default, as many as the terminal has."""
        super().__init__()
        self.saved: list[Path] = []
        self.link = Link(self)
        self.animation_level = "none"
        self._first_screen = first_screen
        if colours is None:
            plain = plain or not (sys.stdout.encoding or "utf").lower().startswith("utf")
            colours = 0 if self.no_color else COLOUR_COUNTS.get(self.console.color_system or "truecolor", 16)
        self._plain, self._colours = PlainGlyphs(enabled=plain), colours
        for dark in True, False:
            self.register_theme(look_for(dark, colours, False).theme())
        self.theme = "dark"

    @property
    def look(self) -> Look:
        return look_for(self.current_theme.dark, self._colours, self._plain.enabled)

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._plain] if self._plain.enabled else filters

    async def on_event(self, event: events.Event) -> None:
        # Typed text would wait in the field's own queue, and be overtaken by the enter or arrow that follows it.
        if isinstance(event, events.Key) and event.is_printable and isinstance(self.focused, Field):
            self.focused.take(event.character or "")
        elif isinstance(event, events.Paste) and isinstance(self.focused, Field):
            self.focused.take(" ".join(event.text.split()))
        else:
            await super().on_event(event)

    def on_cursor_position(self) -> None:
        self.link.answered()

    def action_toggle_dark(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        self._redraw()

    def action_toggle_plain(self) -> None:
        self._plain.enabled = not self._plain.enabled
        self._redraw()

    def _redraw(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                if isinstance(widget, Drawn):
                    widget.redraw()
                widget.refresh()

    async def action_quit(self) -> None:
        self.run_worker(self._leave())  # in a worker, since the terminal's last answers come through this queue

    async def _leave(self) -> None:
        await self.link.drain()
        self.exit()
