"""Rows of keys that can be clicked."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from textual import events

from tuisig.tui.drawing.canvas import BOLD, Canvas, Drawn
from tuisig.tui.widgets.actions import Action

GAP = 2


class Clickable(Drawn):
    """One row, parts of which run an action of its screen."""

    DEFAULT_CSS = "Clickable { height: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.targets: list[tuple[range, str]] = []  # columns and their action; the first that is hit counts

    async def on_click(self, event: events.Click) -> None:
        action = next((action for columns, action in self.targets if event.x in columns), None)
        if action and self.screen.is_active:
            self.app.call_later(self.app.run_action, action, self.screen)  # in turn with the keys


class Footer(Clickable):
    """As many keys as fit."""

    def __init__(self, actions: Sequence[Action]) -> None:
        super().__init__()
        self._actions, self._lead = tuple(actions), ""

    def show(self, actions: Sequence[Action], lead: str = "") -> None:
        if (tuple(actions), lead) != (self._actions, self._lead):
            self._actions, self._lead = tuple(actions), lead
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        look, x, self.targets = canvas.look, 1, []
        if self._lead:
            x = canvas.text(0, 0, f" {self._lead} ", look.background + BOLD, look.warm) + 1
        by_key = {action.shown: action.action for action in self._actions}
        for action in self._fitting(canvas.width - x):
            keys, words = _hint(action)
            for key in re.finditer(r"[^ /]+", keys):
                self.targets.append((range(x + key.start(), x + key.end()), by_key.get(key[0], action.action)))
            end = canvas.text(x, 0, keys, look.accent + BOLD)
            end = canvas.text(end + 1, 0, words, look.text if self._lead else look.dim)
            self.targets.append((range(x, end), action.action))
            x = end + GAP

    def _fitting(self, room: int) -> list[Action]:
        chosen = []
        for action in sorted((a for a in self._actions if a.in_footer), key=lambda action: action.in_footer):
            room -= cell_len(" ".join(_hint(action))) + GAP
            if room >= -GAP:
                chosen.append(action)
        return [action for action in self._actions if action in chosen]


def _hint(action: Action) -> tuple[str, str]:
    return action.hint or (action.shown, action.title)
