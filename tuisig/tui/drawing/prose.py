"""Sentences on a canvas."""

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tuisig.tui.drawing.canvas import Canvas

_MEASURER = Console()


def wrapped(text: str, width: int) -> list[str]:
    """Unlike `textwrap`, it knows that some characters take two cells."""
    return [line.plain.rstrip() for line in Text(" ".join(text.split())).wrap(_MEASURER, max(width, 1))]


def write_prose(canvas: Canvas, y: int, text: str, colour: int, rows: int = 1000) -> int:
    """Inside a margin of one column. It returns the row after the last."""
    lines = wrapped(text, canvas.width - 2)
    for row, line in enumerate(lines[:rows]):
        is_cut = row == rows - 1 and len(lines) > rows
        canvas.text(1, y + row, f"{line}…" if is_cut else line, colour, room=canvas.width - 1)
    return y + min(rows, len(lines))


def write_centred(canvas: Canvas, y: int, text: str, colour: int) -> int:
    """It returns the row after the last."""
    for line in wrapped(text, min(canvas.width - 2, 90)):
        canvas.text((canvas.width - cell_len(line)) // 2, y, line, colour)
        y += 1
    return y
