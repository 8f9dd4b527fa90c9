"""The players' words, as they are drawn."""

from collections.abc import Sequence

from tuisig.core.words import word_name
from tuisig.models.team.parameters import Team
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe


def stripe(canvas: Canvas, word: int) -> Stripe:
    return Stripe(word_name(word), canvas.look.word(word), canvas.look.pattern(word))


def write_words(canvas: Canvas, x: int, y: int, words: Sequence[int], padding: int = 0) -> int:
    """Returns where they end."""
    for word in words:
        name = word_name(word)
        x = canvas.chip(x, y, name.center(len(name) + 2 * padding), canvas.look.word(word))
    return x


def write_path(canvas: Canvas, p: Team, x: int, y: int, choices: Sequence[int], room: int) -> int:
    """The words on the way from a state to an action, with arrows around. Those that have no room are left out."""
    words = p.words_of(choices)
    stages = [words[: p.senders], *([word] for word in words[p.senders :])]
    letters = len(word_name(p.word(len(words) - 1, p.messages - 1)))
    is_roomy = len(words) * (letters + 2) + 3 * (len(stages) + 1) <= room
    arrow, padding = (" → ", 1) if is_roomy else ("→", 0)
    end = x + room
    for stage in stages:
        x = canvas.text(x, y, arrow, canvas.look.dim)
        spare = 0 if stage is stages[-1] else 2  # for an ellipsis and its arrow
        if x + len(stage) * (letters + 2 * padding) + len(arrow) + spare > end:
            x = canvas.text(x, y, "…", canvas.look.dim)
            break
        x = write_words(canvas, x, y, stage, padding)
    return canvas.text(x, y, arrow, canvas.look.dim)
