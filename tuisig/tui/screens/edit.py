"""A form for every parameter, made from the schema."""

from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label, Static

from tuisig.core.keys import Keys
from tuisig.core.values import inline, plain
from tuisig.errors import InputError
from tuisig.experiment.document import parse_value
from tuisig.experiment.setup import Setup
from tuisig.models.signaling.parameters import ONE_OVER_N, Signaling
from tuisig.tui.engine.watch import DEFAULT, SETUP_FIELDS, Watch


class Edit(NamedTuple):
    watch: Watch
    step: int | None  # where it takes effect; None restarts the run


class Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Leaves the arrow keys to the form."""


class EditScreen(ModalScreen[Edit | None]):
    BINDINGS: ClassVar = [
        ("escape", "dismiss", "cancel"),
        Binding("down,tab", "app.focus_next", priority=True),
        Binding("up,shift+tab", "app.focus_previous", priority=True),
    ]

    def __init__(self, watch: Watch, step: int, has_stopped: bool) -> None:
        super().__init__()
        self._watch, self._step, self._has_stopped = watch, step, has_stopped
        p = self._parameters = watch.case.parameters.at(step)
        values = {key: plain(value) for key, value in p.values().items() if key != "model"}
        values |= {"changes": watch.case.given.get("changes", []), "edges": watch.case.given.get("edges")}
        if isinstance(p, Signaling) and p.gamma == 1 / p.states and watch.case.given.get("gamma") != p.gamma:
            values["gamma"] = ONE_OVER_N
        values |= {key: getattr(watch.experiment.setup, key) for key in SETUP_FIELDS}
        self._shown = {
            key: "" if value in (None, []) else str(value) if key == "edges" else inline(value)
            for key, value in values.items()
        }

    def _group(self, key: str) -> str:
        if key not in SETUP_FIELDS and self._parameters.unmet_need(key):
            return "Not in use with these settings"
        if self._watch.applies_mid_run(key) and self._step:
            return f"Take effect at {self._parameters.step_name} {self._step:,}"
        return "Restart the run"

    def _keys(self, key: str) -> type[Keys]:
        return Setup if key in SETUP_FIELDS else type(self._parameters)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Edit", "↑ ↓ choose · type a value · enter apply · esc cancel"
            with Fields():
                for group in sorted({self._group(key) for key in self._shown}, reverse=True):
                    yield Static(group, classes="heading")
                    keys = [key for key in self._shown if self._group(key) == group]
                    for key in sorted(keys, key=lambda key: not self._watch.applies_mid_run(key)):
                        suggester = SuggestFromList(self._keys(key).choices(key))
                        with Horizontal():
                            yield Label(key)
                            yield Input(self._shown[key], "none", id=key, compact=True, suggester=suggester)
            yield Static(id="explanation")

    def on_mount(self) -> None:
        self.set_focus(self.query(Input).first())

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        key = event.widget.id or ""
        keys = self._keys(key)
        need = None if keys is Setup else self._parameters.unmet_need(key)
        note = f"Not in use: {need.reason}." if need else "Leave it empty for the default."
        self._explain(
            key, Content.assemble(f"{keys.about()[key].help}\n", (f"Takes {keys.allowed(key)}. {note}", "$dim"))
        )

    def _explain(self, key: str, text: Content) -> None:
        self.query_one("#explanation", Static).update(Content.assemble((f"{key}: ", "bold $accent"), text))

    def on_input_submitted(self) -> None:
        try:
            self.dismiss(self._edit())
        except InputError as error:
            self.query_one("#explanation", Static).update(Content.styled(f"✗ {error}", "bold $error"))

    def _edit(self) -> Edit | None:
        edits: dict[str, Any] = {}
        for field in self.query(Input):
            key, text = field.id or "", field.value.strip()
            completions = [choice for choice in self._keys(key).choices(key) if choice.startswith(text.lower())]
            if text != self._shown[key]:
                edits[key] = (
                    DEFAULT if not text else parse_value(key, completions[0] if len(completions) == 1 else text)
                )
        if not edits:
            return None
        if self._step and all(map(self._watch.applies_mid_run, edits)):
            return Edit(self._watch.changed(edits, self._step, self._has_stopped), self._step)
        return Edit(self._watch.restarted_with(edits), None)
