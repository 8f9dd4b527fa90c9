"""The main parameters in a row, with a mark on the one that a key nudges."""

from tuisig.core.parameters import Parameters
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.widgets.footer import GAP, Clickable

KEYS = (("k", "choose", "next_knob"), ("[", "lower", "nudge(False)"), ("]", "raise", "nudge(True)"))


class Knobs(Clickable):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, float] = {}
        self.marked = ""

    def show(self, p: Parameters, keys: list[str]) -> None:
        values = {key: p.number(key) for key in keys}
        if values != self.values:
            self.values = values
            self.mark(self.marked if self.marked in values else next(iter(values), ""))

    def mark(self, key: str) -> None:
        self.marked = key
        self.redraw()

    def mark_next(self) -> None:
        keys = list(self.values)
        self.mark(keys[(keys.index(self.marked) + 1) % len(keys)])

    def draw(self, canvas: Canvas) -> None:
        look, end, self.targets = canvas.look, canvas.width - 1, []
        if not self.values:
            return
        for key, words, action in reversed(KEYS):
            start = canvas.right(canvas.right(end, 0, words, look.dim) - 1, 0, key, look.accent + BOLD)
            self.targets.append((range(start, end), action))
            end = start - GAP
        texts = {key: f" {key} {value:,.6g} " for key, value in self.values.items()}
        keys, x = list(texts), 0
        while sum(len(texts[key]) for key in keys[: keys.index(self.marked) + 1]) >= end and keys[0] != self.marked:
            del keys[0]
            x = canvas.text(0, 0, "…", look.dim)
        for key in keys:
            start = x
            if key == self.marked:
                x = canvas.text(x, 0, texts[key], look.background + BOLD, look.accent, room=end - x)
            elif x + len(texts[key]) > end:
                canvas.text(x, 0, "…", look.dim)
                break
            else:
                x = canvas.text(x, 0, texts[key])
                canvas.text(start + 1, 0, key, look.dim)
            self.targets.append((range(start, x), f"mark_knob({key!r})"))
