"""How a view arranges its panels."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from textual.geometry import Region

from tuisig.tui.panels.base import Panel

COLUMNS = 12
WIDE = 110  # on a screen of this width, panels have a blank column inside each side


class Row:
    """Panels side by side. Heights count lines, with the two of the border."""

    def __init__(
        self, *panels: type[Panel], widths: Sequence[int] = (), share: float = 1, least: int = 6, most: int = 1000
    ) -> None:
        self.panels = panels
        self.widths = widths or [COLUMNS // len(panels)] * len(panels)  # in twelfths
        self.share = share  # of the height, against the other rows' shares
        self.least, self.most = least, max(least, most)


def arrange(rows: Sequence[Row], width: int, height: int) -> list[Region]:
    """The boxes, borders included, of as many of the first panels as fit."""
    boxes, y = [], 0
    for row, lines in zip(rows, _heights(rows, height), strict=False):
        edges = [width * twelfths // COLUMNS for twelfths in accumulate(row.widths, initial=0)]
        boxes += [Region(left, y, right - left, lines) for left, right in pairwise(edges)]
        y += lines
    return boxes


def hidden_hint(fitting: int, panels: int) -> str:
    return f"more: press {' or '.join(map(str, range(fitting + 1, panels + 1)))}"


def _heights(rows: Sequence[Row], lines: int) -> list[int]:
    """The heights of as many of the first rows as fit. They fill the lines, even if that takes them past `most`."""
    heights = [row.least for row in rows]
    while len(heights) > 1 and sum(heights) > lines:
        heights.pop()
    if len(heights) == 1:
        return [lines]
    for _ in range(lines - sum(heights)):
        neediest = min(range(len(heights)), key=lambda i: (heights[i] >= rows[i].most, heights[i] / rows[i].share))
        heights[neediest] += 1
    return heights
