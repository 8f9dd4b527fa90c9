"""A card over the panels, for an experiment's notes or an error. The screen's keys go on working under it."""

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static


class Card(Container):
    class Clicked(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self.page = VerticalScroll(can_focus=False)
        self._text = Static()
        self._shown: tuple[str, ...] = ()

    @property
    def has_notes(self) -> bool:
        return self.display and not self.has_class("error")

    def on_click(self) -> None:
        self.post_message(self.Clicked())

    def compose(self) -> ComposeResult:
        with self.page:
            yield self._text

    def show(self, title: str, text: Content, keys: str, is_error: bool = False) -> None:
        self.display = True
        if (title, text.plain, keys) != self._shown:
            self._shown = title, text.plain, keys
            self.page.border_title, self.page.border_subtitle = Content(title), Content(keys)
            self.set_class(is_error, "error")
            self._text.update(text)

    def hide(self) -> None:
        self.display = False
