"""A form for every parameter, made from the schema."""

from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Label, Static

from tuisig.errors import TuisigError
from tuisig.experiment.document import parse_value
from tuisig.tui.editing.fields import key_fields
from tuisig.tui.engine.watch import DEFAULT, Edit, Watch
from tuisig.tui.screens.base import Dialog
from tuisig.tui.view import view_of
from tuisig.tui.widgets.field import Field

RESTARTS, UNUSED = "Restart the run", "Not in use with these settings"
LAST_KEYS = ("max_steps", "changes")  # of their groups
PAGE = 10


class EditScreen(Dialog[Edit | None]):
    BINDINGS: ClassVar = [
        Binding(keys, action, priority=True)
        for keys, action in {
            "escape": "dismiss",
            "enter": "apply",
            "down,tab": "move(1)",
            "up,shift+tab": "move(-1)",
            "pagedown": f"move({PAGE})",
            "pageup": f"move({-PAGE})",
        }.items()
    ]
    AUTO_FOCUS = ""

    def __init__(self, watch: Watch, step: int, has_stopped: bool, first_key: str = "") -> None:
        super().__init__()
        self._watched, self._step, self._has_stopped = watch, step, has_stopped
        self._about, self._main_keys = key_fields(watch, step), view_of(watch.case).main_keys
        self.fields = {
            key: Field(self._about[key].text, "none", self._about[key].choices)
            for key in sorted(self._about, key=self._rank)
        }
        self._rows = {key: Horizontal(Label(key), field) for key, field in self.fields.items()}
        self._key = first_key or next(iter(self.fields))
        self._list, self._explanation = VerticalScroll(can_focus=False), Static(id="explanation")

    def _group(self, key: str) -> str:
        if self._about[key].idle_reason:
            return UNUSED
        if self._watched.applies_mid_run(key) and self._step:
            return f"Take effect at {self._watched.case.parameters.step_name} {self._step:,}"
        return RESTARTS

    def _rank(self, key: str) -> tuple[int, ...]:
        place = self._main_keys.index(key) if key in self._main_keys else len(self._main_keys)
        return self._group(key) == UNUSED, not self._watched.applies_mid_run(key), key in LAST_KEYS, place

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Edit", "↑ ↓ choose · type a value · enter apply · esc cancel"
            with self._list:
                for group in dict.fromkeys(map(self._group, self.fields)):
                    yield Static(group, classes="heading")
                    yield from (row for key, row in self._rows.items() if self._group(key) == group)
            yield self._explanation

    def on_mount(self) -> None:
        self._go_to(self._key)
        self.call_after_refresh(self._scroll)

    def on_click(self, event: events.Click) -> None:
        for key, row in self._rows.items():
            if key != self._key and event.widget in row.children:
                self._go_to(key)

    def action_move(self, rows: int) -> None:
        keys = list(self.fields)
        self._go_to(keys[(keys.index(self._key) + rows) % len(keys)])

    def _go_to(self, key: str) -> None:
        """The one place that moves the cursor, the highlight and the explanation, so that they always agree."""
        self._rows[self._key].remove_class("current")
        self._rows[key].add_class("current")
        self._key = key
        self.set_focus(self.fields[key], scroll_visible=False)
        self.fields[key].select_all()
        self._scroll()
        about = self._about[key]
        note = f"Not in use: {about.idle_reason}." if about.idle_reason else "Leave it empty for the default."
        takes = f"Takes {about.allowed}. {note}"
        self._explanation.update(Content.assemble((f"{key}: ", "bold $accent"), f"{about.help}\n", (takes, "$dim")))

    def _scroll(self) -> None:
        if self._key == next(iter(self.fields)):
            self._list.scroll_home(animate=False)  # to its heading
        else:
            self._list.scroll_to_widget(self._rows[self._key], animate=False)

    def action_apply(self) -> None:
        try:
            values = self._typed_values()
            self.dismiss(self._watched.edited(values, self._step, self._has_stopped) if values else None)
        except TuisigError as error:
            self._explanation.update(Content.styled(f"✗ {error}", "bold $error"))

    def _typed_values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, field in self.fields.items():
            text = field.value.strip()
            if text == self._about[key].text.strip():
                continue
            completions = [choice for choice in self._about[key].choices if choice.startswith(text.lower())]
            values[key] = parse_value(key, completions[0] if len(completions) == 1 else text) if text else DEFAULT
        return values
