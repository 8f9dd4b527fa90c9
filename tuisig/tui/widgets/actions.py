"""The one table of what the keys do. Bindings, footers, the help and the command palette all come from it."""

from typing import NamedTuple

from textual.binding import Binding, BindingType


class Action(NamedTuple):
    keys: str  # as Textual names them
    shown: str
    action: str
    title: str
    help: str
    in_footer: int = 0  # its rank, where not all fit; 0 for never
    hint: tuple[str, str] | None = None  # the footer's keys and words, where they stand for two actions


RUN_KEYS = {
    "Time": (
        Action("space", "space", "pause", "pause", "Pause or go on", 3),
        Action("plus,equals_sign", "+", "faster", "faster", "Faster", 4, ("+/-", "speed")),
        Action("minus", "-", "slower", "slower", "Slower, down to one step a second"),
        Action("f", "f", "flat_out", "flat out", "Flat out, or back to the speed before", 15),
        Action("full_stop,right", ".", "step(1)", "step", "One step forward", 6),
        Action("comma,left", ",", "step(-1)", "back", "One step back", 12),
        Action("less_than_sign,backspace", "<", "rewind", "rewind", "Rewind by a tenth of the run so far", 17),
        Action("j", "j", "jump", "jump", "Go to a step; a click on a chart does too", 16),
        Action("m", "m", "carry_on", "carry on", "Carry on past the end of the run"),
    ),
    "Runs": (
        Action("r", "r", "restart", "restart", "Play it again, with any edited rule file", 14),
        Action("n", "n", "new_seed", "new run", "Play a new run, with the next seed", 13),
        Action("c", "c", "next_case(1)", "next case", "Go to the experiment's next case", 5),
        Action("C", "C", "next_case(-1)", "previous case", "Go to its previous case"),
        Action("p", "p", "presets", "presets", "Open a preset", 7),
        Action("x", "x", "next_preset", "next preset", "Open the next preset in the list"),
        Action("a", "a", "all_runs", "all runs", "Run the whole experiment; open any run", 10),
        Action("v", "v", "versus", "side by side", "Compare with no edit, or the next case", 18),
        Action("s", "s", "save", "save", "Save the run, its series and the screen", 20),
    ),
    "Parameters": (
        Action("e", "e", "edit", "edit", "Edit any parameter", 8),
        Action("right_square_bracket", "]", "nudge(True)", "raise", "Raise the marked parameter", 11, ("[ ]", "nudge")),
        Action("left_square_bracket", "[", "nudge(False)", "lower", "Lower the marked parameter"),
        Action("k", "k", "next_knob", "next parameter", "Mark the next main parameter"),
    ),
    "Screen": (
        Action("i", "i", "notes", "notes", "Show the experiment's notes", 9),
        Action("down", "↓", "choose_agent(1)", "next agent", "Choose the next agent"),
        Action("up", "↑", "choose_agent(-1)", "previous agent", "Choose the previous agent"),
        Action("z,enter", "z", "zoom", "zoom", "Zoom a panel; tab or its number picks one", 19),
        Action("l", "l", "log_time", "log time", "Switch between linear and log time", 21),
        Action("t", "t", "app.toggle_dark", "theme", "Switch between dark and light"),
        Action("g", "g", "app.toggle_plain", "plain glyphs", "Switch between blocks and plain ASCII"),
        Action("colon,ctrl+p", ":", "palette", "search", "Search commands, parameters and presets", 22),
        Action("question_mark,f1", "?", "help", "help", "Explain the keys and the focused panel", 2),
        Action("q", "q", "app.quit", "quit", "Quit", 1),
    ),
}
RUN_ACTIONS = tuple(action for actions in RUN_KEYS.values() for action in actions)


def bindings(actions: tuple[Action, ...]) -> list[BindingType]:
    # With priority a key takes effect before the next one is routed, so fast typing keeps its order.
    return [Binding(action.keys, action.action, action.title, priority=True) for action in actions]
