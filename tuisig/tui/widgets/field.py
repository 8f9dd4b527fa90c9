"""A line to type in."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding
from textual.suggester import SuggestFromList
from textual.widgets import Input


class Field(Input):
    """Each key takes effect before the next is routed, so keys that arrive together keep their order."""

    BINDINGS: ClassVar = [replace(binding, priority=True) for binding in Binding.make_bindings(Input.BINDINGS)]

    def __init__(self, text: str = "", placeholder: str = "", choices: list[str] | None = None) -> None:
        suggester = SuggestFromList(choices) if choices else None
        super().__init__(text, placeholder, suggester=suggester, select_on_focus=False, compact=True)
        self.cursor_blink = False  # or a waiting app would use the processor

    def take(self, text: str) -> None:
        self.replace(text, *self.selection)
