"""The look of all figures, and how they are saved."""

import base64
import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import Formatter, FuncFormatter, NullFormatter

from tuisig.analysis.drawing import Drawing
from tuisig.analysis.statistics import Point
from tuisig.batch.replacing import replacing
from tuisig.core.arrays import Reals

# Okabe and Ito's colours, safe for colour-blind readers. Dashes and markers keep lines apart in grey too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C8C8C")
DASHES = ("-", "--", "-.", ":")
MARKERS = "osD^vPX*"
INK, GREY = "#333333", "#777777"
MOST_ERROR_BARS = 20  # on one line; more become a band
WIDTH = 6.5  # inches: a page's text width

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#E8E8E8",
    "xtick.minor.pad": 5,  # in line with the major ticks' labels
    "ytick.minor.pad": 5,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.constrained_layout.wspace": 0.05,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "text.parse_math": False,  # a dollar in a case's name is a dollar
    "text.usetex": False,
    "axes.formatter.useoffset": False,
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
    "svg.hashsalt": "tuisig",
    "savefig.dpi": 300,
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


class StyledFigure(Figure):
    """Keeps the style when a user saves it, and shows in a notebook without pyplot."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with styled():
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=120)
        return png.getvalue()


def panels(
    count: int, height: float = 3.2, share: bool = True, row_height: float = 2.1, most_columns: int = 3
) -> tuple[Figure, list[Axes]]:
    """`height` is for a single panel, in inches, and `share` gives all one scale for their values."""
    columns = min(count, 2 if count == 4 else most_columns)
    rows = math.ceil(count / columns)
    figure = StyledFigure((WIDTH, height if count == 1 else 0.7 + row_height * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, sharey=share, squeeze=False).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def line_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "linestyle": DASHES[index % len(DASHES)]}


def estimates(axes: Axes, index: int, places: Reals, points: Sequence[Point], is_joined: bool = True) -> Any:
    """Markers with error bars. A lower bound is an open marker, which no line leads to."""
    order = np.argsort(places)
    places, (values, low, high, is_bound) = places[order], np.array(points, float)[order].T
    is_dense = len(places) > MOST_ERROR_BARS
    look = line_style(index)
    look.update(marker=MARKERS[index], markersize=2 if is_dense else 4.5)
    if not is_joined:
        look["linestyle"] = ""
    if is_bound.any():
        bounds = np.where(is_bound, values, np.nan)
        axes.plot(places, bounds, MARKERS[index], color=look["color"], ms=look["markersize"], mfc="white", zorder=3)
    values = np.where(is_bound, np.nan, values)
    if is_dense and is_joined:
        axes.fill_between(places, low, high, color=look["color"], alpha=0.15, linewidth=0)
        return axes.plot(places, values, **look)[0]
    errors = np.nan_to_num([values - low, high - values]).clip(0)
    arrow = {"arrowstyle": "<-", "color": look["color"], "linewidth": 0.9}
    for at in np.flatnonzero([points[each].is_open_above for each in order]):
        axes.annotate("", (places[at], values[at]), (0, 18), textcoords="offset points", arrowprops=arrow)
    return axes.errorbar(places, values, errors, capsize=2, elinewidth=0.9, **look)


def _tick(value: float, _: Any = None) -> str:
    for size, suffix in (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if size <= abs(value) < 1e12:
            return f"{value / size:g}{suffix}".replace("-", "−")
    if value < 0.001 and (power := re.fullmatch(r"1\.0+e-0?(\d+)", f"{value:e}")):
        return "10⁻" + power[1].translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{value:g}".replace("-", "−")


class _MinorLogTicks(Formatter):
    """Names the ticks between powers of ten where there is room."""

    def __call__(self, value: float, position: int | None = None) -> str:
        assert self.axis is not None
        low, high = sorted(self.axis.get_view_interval())
        labels_per_decade = self.axis.get_tick_space() / math.log10(high / low)
        digits = "23456789" if labels_per_decade > 18 else "25" if labels_per_decade > 4 else ""
        return _tick(value) if f"{value:e}"[0] in digits else ""


def short_ticks(axis: Axis) -> None:
    """Such as 500, 20k and 1.5M."""
    axis.set_major_formatter(FuncFormatter(_tick))
    axis.set_minor_formatter(_MinorLogTicks() if axis.get_scale() == "log" else NullFormatter())


def log_scale(axis: Axis) -> None:
    set_scale = axis.axes.set_xscale if axis is axis.axes.xaxis else axis.axes.set_yscale
    set_scale("log")
    short_ticks(axis)


def wrapped(label: str, width: int = 28) -> str:
    return "\n".join(textwrap.wrap(label, width, max_lines=3, placeholder="…"))


def label(figure: Figure, axes: list[Axes], x: str, y: str) -> None:
    if len(axes) == 1:
        axes[0].set(xlabel=x or axes[0].get_xlabel(), ylabel=y)
        return
    if x:
        figure.supxlabel(x, size="medium")
    figure.supylabel(y, size="medium")


def legend(figure: Figure, handles: dict[str, Any], even_for_one: bool = False) -> None:
    if len(handles) > 1 or even_for_one:
        rows = math.ceil(len(handles) / max(1, 100 // (max(map(len, handles)) + 9)))
        figure.set_figheight(figure.get_figheight() + 0.2 * rows)
        columns = math.ceil(len(handles) / rows)
        labels = [wrapped(label, 70) for label in handles]
        figure.legend(list(handles.values()), labels, loc="outside upper center", ncols=columns)


def save(drawing: Drawing, folder: Path, name: str) -> Saved:
    figure, caption = drawing
    folder.mkdir(exist_ok=True)
    svg = io.BytesIO()
    for text in figure.findobj(Text):
        text.set_fontfeatures(["-liga"])  # the "fi" of "fitness" would have each PDF embed its font a second time
    if layout := figure.get_layout_engine():
        layout.execute(figure)
        figure.set_layout_engine(None)  # or each file is drawn twice, first to lay it out
    figure.savefig(svg, format="svg", metadata={"Date": None})
    with replacing(folder / f"{name}.svg") as path:
        path.write_bytes(svg.getvalue())
    with replacing(folder / f"{name}.pdf") as path:
        figure.savefig(path, format="pdf", metadata={"CreationDate": None})
    return Saved(name, caption, f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}")
