"""Explains the keys and the focused panel."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tuisig.experiment.experiment import Experiment
from tuisig.tui.widgets.actions import Action


class HelpScreen(ModalScreen[None]):
    BINDINGS: ClassVar = [("escape,question_mark,f1,q,enter", "dismiss", "close")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (118, "-wide")]  # noqa: RUF012

    def __init__(self, subject: str, text: str, experiment: Experiment, actions: tuple[Action, ...]) -> None:
        super().__init__()
        paragraphs = "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
        self._sections = [(subject, paragraphs), (experiment.title, experiment.notes)]
        self._actions = actions

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Help", "↑ ↓ scroll · esc close"
            yield self._section(*self._sections[0])
            yield Static("Keys", classes="heading")
            with Grid():
                for action in self._actions:
                    yield Static(Content.assemble((f"{action.shown:>5}  ", "bold $accent"), action.help))
            if self._sections[1][1]:
                yield self._section(*self._sections[1])

    def _section(self, title: str, text: str) -> Static:
        return Static(Content.assemble((title, "bold $accent"), "\n", text), classes="section")
