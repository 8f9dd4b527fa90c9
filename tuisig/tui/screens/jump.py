"""Asks for a step to go to, in the footer's place."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Label

from tuisig.core.parameters import Parameters
from tuisig.errors import InputError
from tuisig.tui.editing.steps import read_step
from tuisig.tui.screens.base import Dialog
from tuisig.tui.widgets.field import Field


class JumpScreen(Dialog[int | None]):
    BINDINGS: ClassVar = [Binding("escape", "dismiss", priority=True), Binding("enter", "jump", priority=True)]

    def __init__(self, p: Parameters) -> None:
        super().__init__()
        self._parameters = p
        self._field, self._note = Field(placeholder="500, 20k, end"), Label("enter go · esc cancel", id="note")

    def compose(self) -> ComposeResult:
        yield Horizontal(Label(f" Go to {self._parameters.step_name} ", id="question"), self._field, self._note)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def action_jump(self) -> None:
        try:
            self.dismiss(read_step(self._field.value, self._parameters) if self._field.value.strip() else None)
        except InputError as error:
            self._note.update(Content.styled(f"✗ {error}", "bold $error"))
            self._field.select_all()
