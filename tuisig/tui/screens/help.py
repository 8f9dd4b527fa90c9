"""Explains the keys and the focused panel."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tuisig.tui.screens.base import Dialog
from tuisig.tui.widgets.actions import Action


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar = [Binding("escape,question_mark,f1,q,enter", "dismiss", priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (108, "-wide")]  # noqa: RUF012

    def __init__(self, subject: str, text: str, keys: Mapping[str, tuple[Action, ...]]) -> None:
        super().__init__()
        self._subject, self._keys = subject, keys
        self._text = "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Help", "↑ ↓ scroll · esc close"
            yield Static(Content.assemble((self._subject, "bold $accent"), "\n", self._text))
            with Grid():
                for heading, actions in self._keys.items():
                    lines = [Content.assemble((f"{a.shown:>5}  ", "bold $accent"), a.help) for a in actions]
                    yield Static(Content("\n").join([Content.styled(f"\n{heading}", "bold"), *lines]))
