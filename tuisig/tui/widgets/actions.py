"""The one table of what the keys do. Bindings, footers, the help and the command palette all come from it."""

from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static


class Action(NamedTuple):
    keys: str  # as Textual names them
    shown: str
    action: str
    title: str
    help: str
    in_footer: int = 0  # its rank, where not all fit; 0 for never
    hint: tuple[str, str] | None = None  # the footer's key and words, where they stand for two actions


RUN_ACTIONS = (
    Action("space", "space", "pause", "pause", "Pause or go on", 3),
    Action("full_stop,right", ".", "step(1)", "step", "One step forward", 6),
    Action("comma,left", ",", "step(-1)", "back", "One step back", 9),
    Action("less_than_sign,backspace", "<", "rewind", "rewind", "Rewind by a tenth of the run so far", 12),
    Action("plus,equals_sign", "+", "faster", "faster", "Faster", 4, ("+/-", "speed")),
    Action("minus", "-", "slower", "slower", "Slower, down to one step a second"),
    Action("f", "f", "flat_out", "flat out", "Flat out, or back to the speed before", 13),
    Action("r", "r", "restart", "restart", "Play the same run again", 11),
    Action("n", "n", "new_seed", "new seed", "Play a new run, with the next seed", 10),
    Action("c", "c", "next_case", "next case", "Go to the experiment's next case"),
    Action("down", "↓", "choose_agent(1)", "next agent", "Choose the next agent"),
    Action("up", "↑", "choose_agent(-1)", "previous agent", "Choose the previous agent"),
    Action("z,enter", "z", "zoom", "zoom", "Zoom the focused panel; tab or 1 to 6 picks one", 14),
    Action("e", "e", "edit", "edit", "Edit parameters, during the run where they allow it", 7),
    Action("p", "p", "presets", "presets", "Open a preset", 8),
    Action("a", "a", "all_runs", "all runs", "Run the whole experiment, and open any run", 8),
    Action("s", "s", "save", "save", "Save this run, its series and a screenshot", 15),
    Action("t", "t", "app.toggle_dark", "theme", "Switch between dark and light"),
    Action("g", "g", "app.toggle_plain", "plain glyphs", "Switch between blocks and plain ASCII"),
    Action("colon", ":", "app.command_palette", "commands", "Search all commands (also ctrl+p)"),
    Action("question_mark,f1", "?", "help", "help", "Explain the keys and the focused panel", 2),
    Action("q", "q", "app.quit", "quit", "Quit", 1),
)


def bindings(actions: tuple[Action, ...]) -> list[BindingType]:
    # With priority a key takes effect before the next one is routed, so fast typing keeps its order.
    return [Binding(action.keys, action.action, action.title, priority=True) for action in actions]


class Hints(Static):
    """A footer with as many keys as fit."""

    def __init__(self, actions: tuple[Action, ...]) -> None:
        super().__init__()
        self._actions = actions

    def on_resize(self) -> None:
        room, chosen = self.size.width + 2, []
        for action in sorted((action for action in self._actions if action.in_footer), key=lambda a: a.in_footer):
            room -= len(" ".join(action.hint or (action.shown, action.title))) + 2
            chosen += [action] * (room >= 0)
        hints = (action.hint or (action.shown, action.title) for action in self._actions if action in chosen)
        self.update(
            Content("  ").join(Content.assemble((key, "bold $accent"), " ", (text, "$dim")) for key, text in hints)
        )
