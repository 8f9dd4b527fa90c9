"""Picks a preset."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tuisig.experiment.presets import presets

GROUPS = {"signaling": "Signaling games", "elg": "The Evolutionary Language Game"}


class PresetsScreen(ModalScreen[str | None]):
    BINDINGS: ClassVar = [("escape,p,q", "dismiss", "close")]

    def __init__(self, current: str) -> None:
        super().__init__()
        self._presets = {preset.name: preset for preset in presets()}
        self._current = current

    def compose(self) -> ComposeResult:
        options = []
        for model, group in GROUPS.items():
            options.append(Option(Content.styled(group, "bold $accent"), disabled=True))
            options += [Option(Content(f" {p.title}"), p.name) for p in self._presets.values() if p.model == model]
        with Horizontal(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Presets", "↑ ↓ choose · enter open · esc close"
            yield OptionList(*options)
            yield Static()

    def on_mount(self) -> None:
        choices = self.query_one(OptionList)
        choices.highlighted = choices.get_option_index(self._current) if self._current in self._presets else 1

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        preset = self._presets[event.option_id or ""]
        command = f"tuisig live {preset.name}"
        self.query_one(Static).update(
            Content.assemble((preset.title, "bold"), f"\n\n{preset.notes}\n\n", (command, "$dim"))
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_id)
