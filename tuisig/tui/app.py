"""The application: themes, the command palette, and the way in and out."""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from tuisig.core.cache import cache_root
from tuisig.experiment.experiment import Experiment
from tuisig.tui.drawing.look import Look, PlainGlyphs, look_for
from tuisig.tui.engine.watch import Watch
from tuisig.tui.screens.run import RunScreen
from tuisig.tui.terminal import Link
from tuisig.tui.tours.bundled import Tour
from tuisig.tui.tours.director import play_tours
from tuisig.tui.widgets.actions import RUN_ACTIONS

COLOUR_COUNTS = {"truecolor": 2**24, "256": 256}


class LiveApp(App[None]):
    TITLE = "tuisig"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        watch: Watch,
        speed: float | None = None,
        paused: bool = False,
        plain: bool = False,
        tours: Sequence[Tour] = (),
    ) -> None:
        super().__init__()
        self.saved: list[Path] = []
        self.link = Link(self)
        self.has_compiled = any(cache_root().glob("*/*/*.nbi"))
        self.animation_level = "none"
        self._plain = PlainGlyphs(enabled=plain or not (sys.stdout.encoding or "utf").lower().startswith("utf"))
        self._colours = 0 if self.no_color else COLOUR_COUNTS.get(self.console.color_system or "truecolor", 16)
        for dark in True, False:
            self.register_theme(look_for(dark, self._colours, False).theme())
        self.theme = "dark"
        self.run_screen = RunScreen(watch, speed, paused)
        self._tours = tours

    @property
    def look(self) -> Look:
        return look_for(self.current_theme.dark, self._colours, self._plain.enabled)

    def get_default_screen(self) -> Screen[Any]:
        return self.run_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._plain] * self._plain.enabled]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for action in RUN_ACTIONS if screen is self.run_screen else RUN_ACTIONS[-1:]:
            run = partial(self.run_action, action.action, screen)
            yield SystemCommand(f"{action.title.capitalize()} ({action.shown})", action.help, run)

    def on_mount(self) -> None:
        self.warn(self.run_screen.watched.experiment)
        if self._tours:
            self.run_screen.call_after_refresh(self.run_worker, play_tours(self.run_screen, self._tours))

    def warn(self, experiment: Experiment) -> None:
        for warning in experiment.warnings:
            self.notify(warning, severity="warning", markup=False, timeout=10)

    def on_cursor_position(self) -> None:
        self.link.answered()

    def action_toggle_dark(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        self.run_screen.redraw(everything=True)

    def action_toggle_plain(self) -> None:
        self._plain.enabled = not self._plain.enabled
        self.run_screen.redraw(everything=True)
        for widget in self.screen.query("*"):
            widget.refresh()

    async def action_quit(self) -> None:
        self.run_screen.engine.stop()
        self.run_worker(self._leave())  # in a worker, since the terminal's last answers come through this queue

    async def _leave(self) -> None:
        await self.link.drain()
        self.exit()
