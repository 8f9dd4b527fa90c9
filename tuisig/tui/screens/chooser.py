"""A grouped list that narrows as you type: the preset picker and the command palette."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tuisig.tui.screens.base import Dialog
from tuisig.tui.widgets.field import Field

PAGE = 10


class Entry(NamedTuple):
    group: str
    title: str
    name: str  # what else it goes by, such as a key or a file's name
    text: str
    footnote: str
    act: Callable[[], object]


def matching(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """Those that have every word in a heading, and failing that, anywhere."""
    words = typed.lower().split()

    def has_all(*texts: str) -> bool:
        return all(word in " ".join(texts).lower() for word in words)

    named = [entry for entry in entries if has_all(entry.title, entry.name, entry.group)]
    return named or [entry for entry in entries if has_all(entry.title, entry.name, entry.text)]


def _distance(entry: Entry, typed: str) -> int:
    names = entry.title.lower(), entry.name.lower()
    if typed in names:
        return 0
    if any(name.startswith(typed) for name in names):
        return 1
    return 2 if any(typed in name for name in names) else 3


class ChooserScreen(Dialog[Entry | None]):
    BINDINGS: ClassVar = [
        Binding(keys, action, priority=True)
        for keys, action in {
            "escape": "dismiss",
            "enter": "choose",
            "down,tab": "move(1)",
            "up,shift+tab": "move(-1)",
            "pagedown": f"move({PAGE})",
            "pageup": f"move({-PAGE})",
            "end": "move(1_000_000)",
            "home": "move(-1_000_000)",
        }.items()
    ]

    def __init__(self, title: str, entries: Sequence[Entry], current: str = "") -> None:
        super().__init__()
        self._title, self._entries = title, entries
        self._field, self._list, self._detail = Field(placeholder="type to filter"), OptionList(), Static(id="detail")
        self._list.can_focus = False
        self._dialog = Vertical(classes="dialog")
        self._typed: str | None = None  # what the list was last filtered by
        self._shown: list[Entry] = []
        self._place = next((place for place, entry in enumerate(entries) if entry.name == current), 0)

    def compose(self) -> ComposeResult:
        self._dialog.border_subtitle = "↑ ↓ choose · enter open · esc close"
        with self._dialog:
            yield self._field
            yield Horizontal(self._list, self._detail)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._filter()
        self.call_after_refresh(self._centre)

    def _centre(self) -> None:
        self._list.scroll_to(y=(self._list.highlighted or 0) - self._list.size.height // 2, animate=False)

    def on_input_changed(self) -> None:
        self._filter()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """A click shows an entry, and a second one opens it."""
        place = int(event.option_id or 0)
        if place == self._place:
            self.action_choose()
        else:
            self._go_to(place)

    def action_move(self, places: int) -> None:
        self._filter()
        self._go_to(self._place + places)

    def action_choose(self) -> None:
        self._filter()
        if self._shown:
            self.dismiss(self._shown[self._place])

    def _filter(self) -> None:
        typed = self._field.value.strip().lower()
        if typed == self._typed:
            return
        is_first, self._typed, self._shown = self._typed is None, typed, matching(self._entries, typed)
        options = []
        for group, members in groupby(enumerate(self._shown), lambda member: member[1].group):
            options.append(Option(Content.styled(group, "bold $accent"), disabled=True))
            options += [Option(Content(f"  {entry.title}"), str(place)) for place, entry in members]
        self._list.set_options(options)
        self._dialog.border_title = f"{self._title} · {len(self._shown)} of {len(self._entries)}"
        distances = [_distance(entry, typed) for entry in self._shown]
        self._go_to(self._place if is_first or not distances else distances.index(min(distances)))

    def _go_to(self, place: int) -> None:
        if not self._shown:
            self._detail.update(Content.styled("Nothing matches.", "$dim"))
            return
        self._place = min(max(place, 0), len(self._shown) - 1)
        self._list.highlighted = self._list.get_option_index(str(self._place))
        if self._place == 0:
            self._list.scroll_home(animate=False)  # to its heading
        entry = self._shown[self._place]
        self._detail.update(Content.assemble((entry.title, "bold"), f"\n\n{entry.text}\n\n", (entry.footnote, "$dim")))
