"""A line of text with coloured words in it."""

from collections.abc import Sequence

from rich.cells import cell_len

from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe

Phrase = Sequence[str | Stripe]


def phrase_width(phrase: Phrase) -> int:
    return sum(cell_len(part) if isinstance(part, str) else cell_len(part.name) + 2 for part in phrase)


def write_phrase(canvas: Canvas, x: int, y: int, *wordings: Phrase, ink: int | None = None, room: int = 1000) -> int:
    """The first wording that fits, or else the last. Returns where it ends."""
    end = min(x + room, canvas.width)
    for part in next((phrase for phrase in wordings if x + phrase_width(phrase) <= end), wordings[-1]):
        if isinstance(part, str):
            x = canvas.text(x, y, part, ink, room=end - x)
        else:
            x = canvas.chip(x, y, f" {part.name} ", part.colour, room=end - x)
    return x
