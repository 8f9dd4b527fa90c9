"""The look of all figures, and how they are saved."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from tuisig.analysis.wording import short
from tuisig.batch.folder import replacing
from tuisig.core.arrays import Reals

# Okabe and Ito's colours, safe for colour-blind readers. Dashes and markers keep lines apart in grey too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C8C8C")
DASHES = ("-", "--", "-.", ":")
MARKERS = "osD^vPX*"
WIDTH = 6.5  # inches: a page's text width

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "text.parse_math": False,  # a dollar in a case's name is a dollar
    "text.usetex": False,
    "axes.formatter.useoffset": False,
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
    "svg.hashsalt": "tuisig",
}


class Saved(NamedTuple):
    name: str
    caption: str
    address: str  # the SVG as a data URL


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def panels(count: int, height: float = 3.2, share: bool = True) -> tuple[Figure, list[Axes]]:
    columns = min(count, 2 if count == 4 else 3)
    rows = -(-count // columns)
    figure = Figure((WIDTH, height if count == 1 else 0.7 + 2.1 * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, sharey=share, squeeze=False).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def line_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "linestyle": DASHES[index % len(DASHES)]}


def means(axes: Axes, index: int, places: Reals, estimates: Reals, joined: bool = True) -> Any:
    """A line through rows of mean, low, high, and whether the mean is only a lower bound."""
    mean, low, high, bound = estimates[np.argsort(places)].T
    places, look = np.sort(places), line_style(index)
    look["linestyle"] = look["linestyle"] if joined else ""
    error = np.where(bound, 0, np.nan_to_num([mean - low, high - mean])).clip(0)
    axes.plot(places[bound > 0], mean[bound > 0], MARKERS[index], color=look["color"], mfc="white", zorder=3)
    return axes.errorbar(places, mean, error, marker=MARKERS[index], capsize=2, elinewidth=0.9, **look)


def short_ticks(axis: Any) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: short(value)))
    axis.set_minor_formatter(FuncFormatter(lambda value, _: ""))


def wrapped(label: str, width: int = 28) -> str:
    return "\n".join(textwrap.wrap(label, width, max_lines=3, placeholder="…"))


def label(figure: Figure, axes: list[Axes], x: str, y: str) -> None:
    if len(axes) == 1:
        axes[0].set(xlabel=x, ylabel=y)
    else:
        figure.supxlabel(x, size="medium")
        figure.supylabel(y, size="medium")


def legend(figure: Figure, handles: dict[str, Any]) -> None:
    if len(handles) > 1:
        columns = max(1, min(4, 80 // (max(map(len, handles)) + 6)))
        labels = [wrapped(label, 70) for label in handles]
        figure.legend(list(handles.values()), labels, loc="outside upper center", ncols=columns)


def save(figure: Figure, folder: Path, name: str, caption: str) -> Saved:
    folder.mkdir(exist_ok=True)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    figure.set_layout_engine("none")  # the layout is found, and finding it takes as long as drawing
    with replacing(folder / f"{name}.svg") as path:
        path.write_bytes(svg.getvalue())
    with replacing(folder / f"{name}.pdf") as path:
        figure.savefig(path, format="pdf", metadata={"CreationDate": None})
    return Saved(name, caption, f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}")
