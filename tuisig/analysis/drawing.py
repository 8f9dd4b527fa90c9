"""What a source of figures gives the report. A model's `figures` is a function from `Results` to a `Catalogue`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Drawing(NamedTuple):
    figure: "Figure"
    caption: str


# Figures by the name of their files. Each is drawn only when it is asked for, within `style.styled()`.
Catalogue = dict[str, Callable[[], Drawing]]
