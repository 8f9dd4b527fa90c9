"""A heat map with a label for its rows and columns."""

from collections.abc import Sequence

from textual.geometry import Region

from tuisig.core.arrays import Reals
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import Canvas


def numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def draw_matrix(
    canvas: Canvas, box: Region, values: Reals, rows: Sequence[str], columns: Sequence[str], counts: Reals | None = None
) -> int:
    """Values from 0 to 1, in as much of a box as they need. Returns the column where it ends."""
    margin = max(map(len, rows)) + 1
    if box.width <= margin or box.height < 2 or not values.size:
        return box.x
    size = charts.heat_size(canvas, values.shape, box.width - margin, box.height - 1)
    grid = Region(box.x + margin, box.y + 1, *size)
    charts.heat(canvas, grid, values, counts)
    _label_rows(canvas, grid, rows)
    _label_columns(canvas, grid, columns)
    return grid.right


def _label_rows(canvas: Canvas, grid: Region, names: Sequence[str]) -> None:
    """Where rows share a line, it has the name of the first of them, and the last line has the last name."""
    if tall := grid.height // len(names):
        lines = {row * tall + (tall - 1) // 2: name for row, name in enumerate(names)}
    else:
        is_halved = not canvas.look.shaded and len(names) <= 2 * grid.height
        pitch = 2 if is_halved else len(names) / grid.height
        lines = {line: names[int(line * pitch)] for line in range(grid.height - 1)} | {grid.height - 1: names[-1]}
    for line, name in lines.items():
        canvas.right(grid.x - 1, grid.y + line, name, canvas.look.dim)


def _label_columns(canvas: Canvas, grid: Region, names: Sequence[str]) -> None:
    """Every name if they fit, else initials if those differ, else the first name and the last."""
    look, y, wide = canvas.look, grid.y - 1, grid.width // len(names)
    longest = max(map(len, names))
    if wide >= longest:
        for column, name in enumerate(names):
            is_stressed = wide == longest > 1 and column % 2  # tells apart names that touch
            x = grid.x + column * wide + (wide - len(name) + 1) // 2
            canvas.text(x, y, name, look.text if is_stressed else look.dim)
    elif wide and len({name[0] for name in names}) == len(names):
        canvas.text(grid.x, y, "".join(name[0].ljust(wide) for name in names), look.dim)
    else:
        gap = max(grid.width - len(names[0]) - len(names[-1]), 1)
        canvas.text(grid.x, y, names[0] + "…".center(gap) + names[-1], look.dim, room=grid.width + 1)
