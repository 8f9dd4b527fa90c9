"""The report's phase portrait."""

from functools import partial
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from tuisig.analysis import design, style
from tuisig.analysis.drawing import Catalogue, Drawing
from tuisig.analysis.results import Results
from tuisig.analysis.wording import percent
from tuisig.core.case import Case
from tuisig.models.replicator.parameters import Replicator
from tuisig.models.replicator.portrait import Portrait, portrait_of

MOST_CASES = 6
PATHS = 70
ARROWS = 13  # across and up
ENDING_COLOURS = [style.COLOURS[index] for index in (1, 7, 0, 2)]


def figures(results: Results) -> Catalogue:
    return {"portrait": partial(_portraits, results)}


def _portraits(results: Results) -> Drawing:
    every = results.experiment.cases
    cases = design.spread(every, MOST_CASES)
    portraits = [portrait_of(_last_parameters(case), case.seed, case.paired) for case in cases]
    row_height = 3.6 if len(cases) in (2, 4) else 2.5  # those have two columns, and the others three
    figure, panels = style.panels(len(cases), height=4.8, share=False, row_height=row_height)
    for axes, case, portrait in zip(panels, cases, portraits, strict=True):
        _draw(axes, portrait)
        axes.set_title(style.wrapped(case.label) if len(every) > 1 else "")
    sentences = [
        "Paths of many starts, coloured by where they end. Pooling is any rest that is not perfect.",
        *dict.fromkeys(portrait.plane.explanation for portrait in portraits),
        "This is a projection, so paths can cross, and an arrow is the mean direction of the paths near it.",
    ]
    if any(case.parameters.changes for case in cases):
        sentences.append("The parameters are held as they are after the last change.")
    if len(cases) < len(every):
        sentences.append(f"{len(cases)} of the {len(every):,} cases are shown.")
    return Drawing(figure, " ".join(sentences))


def _last_parameters(case: Case) -> Replicator:
    return cast(Replicator, case.parameters.at(case.parameters.max_steps))


def _draw(axes: Axes, portrait: Portrait) -> None:
    plane, starts = portrait.plane, portrait.sample(PATHS)
    path_colours = [ENDING_COLOURS[ending] for ending in portrait.endings[starts]]
    axes.add_collection(LineCollection(list(portrait.paths[starts]), colors=path_colours, linewidths=0.6, alpha=0.8))
    ends = portrait.paths[starts, -1]
    axes.scatter(ends[:, 0], ends[:, 1], s=12, c=path_colours, linewidths=0, zorder=3)
    places, directions = portrait.flow(ARROWS, ARROWS)
    axes.quiver(*places.T, *directions.T, pivot="middle", scale=28, width=0.003, headwidth=5, color="#444444", zorder=2)

    limits = (plane.low - 0.08 * (1 - plane.low), 1 + 0.08 * (1 - plane.low))
    axes.set(xlim=limits, ylim=limits, aspect="equal")
    axes.grid(False)
    if plane.axes:
        ticks = np.linspace(plane.low, 1, 3)
        axes.set(xlabel=plane.axes[0], ylabel=plane.axes[1], xticks=ticks, yticks=ticks)
    else:
        axes.set_axis_off()
        for name, (x, y) in plane.corners.items():
            offset = (8 * x, -9 if y < -0.5 else 9)
            axes.annotate(name, (x, y), offset, textcoords="offset points", ha="center", va="center", size="x-small")

    if not starts:
        axes.text(0.5, 0.5, "too large a game to trace", ha="center", transform=axes.transAxes)
        return
    listed = portrait.listed_endings
    axes.legend(
        [Line2D([], [], color=ENDING_COLOURS[ending]) for ending in listed],
        [f"{portrait.ending_names[ending]} {percent(portrait.ending_shares[ending])}" for ending in listed],
        title=f"{len(portrait.paths)} starts, at step {portrait.steps:,}",
        loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4.5 if plane.axes else 0,
        ncols=2, fontsize="small", title_fontsize="small", handlelength=1, columnspacing=1,
    )  # fmt: skip
