"""The two kinds of screen: one that fills the terminal, and a dialog over it."""

from typing import ClassVar, TypeVar, cast

from textual.await_complete import AwaitComplete
from textual.screen import ModalScreen, Screen

from tuisig.tui.app import LiveApp
from tuisig.tui.textual_internals import free_removed_widgets
from tuisig.tui.widgets.actions import Action
from tuisig.tui.widgets.footer import Footer

Result = TypeVar("Result")


class Closable(Screen[Result]):
    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        """Of two keys or clicks that arrive together, the second must not close the screen below."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def on_unmount(self) -> None:
        free_removed_widgets()


class KeyedScreen(Closable[Result]):
    """A subclass sets `ACTIONS` and `BINDINGS = bindings(ACTIONS)`, and yields `self.footer`."""

    ACTIONS: ClassVar[tuple[Action, ...]] = ()

    def __init__(self) -> None:
        super().__init__()
        self.footer = Footer(self.ACTIONS)

    @property
    def live_app(self) -> LiveApp:
        return cast(LiveApp, self.app)


class Dialog(Closable[Result], ModalScreen[Result]):
    """Give its keys priority, so that they keep their order."""
