"""The final map of a few runs, for any model on a network."""

import itertools
import math
import textwrap
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from tuisig.analysis import design, style
from tuisig.analysis.drawing import Catalogue, Drawing
from tuisig.analysis.results import Results
from tuisig.analysis.wording import percent
from tuisig.core.arrays import Columns, Integers, Reals
from tuisig.core.case import Case
from tuisig.core.words import NO_WORD, word_name
from tuisig.population.languages import LANGUAGES
from tuisig.population.network_keys import Networked
from tuisig.population.places import MOST_SPRUNG, places

MOST_MAPS = 6
MOST_DOTS = 20_000
MOST_DRAWN_LINKS = 1500
LANGUAGE_COLOURS = (*style.COLOURS[:5], "#5B3794")
RARE_COLOURS = ("#999999", "#6E6E6E", "#B8B8B8", "#838383", "#575757")  # so that their regions still show
SILENT_COLOUR = "#E8E8E8"
UNSETTLED_STRENGTH = 0.35  # of a colour, against white
GROUP_MARKERS = "os^Dv<>p"


class Ending(NamedTuple):
    case: Case
    run: int
    rows: Columns  # of `languages.csv`


def figures(results: Results) -> Catalogue:
    cases = (case for case in results.experiment.cases if _has_map(case))
    has_any = any(next(results.recorded_rows(LANGUAGES.name, case), None) for case in cases)
    return {"map": partial(_maps, results)} if has_any else {}


def _has_map(case: Case) -> bool:
    return isinstance(case.parameters, Networked) and case.parameters.network not in ("complete", "pair")


def _endings(results: Results) -> list[Ending]:
    """The first recorded runs of a few cases."""
    cases = [case for case in results.experiment.cases if _has_map(case) and results.finished_runs(case)]
    shown = design.spread(cases, MOST_MAPS)
    return [
        Ending(case, run, rows)
        for case in shown
        for run, rows in itertools.islice(results.recorded_rows(LANGUAGES.name, case), min(3, MOST_MAPS // len(shown)))
    ]


def _maps(results: Results) -> Drawing:
    endings, cases = _endings(results), results.experiment.cases
    figure, panels = style.panels(len(endings), height=4.6, share=False, row_height=2.7)
    points = 72 * (3.6 if len(endings) == 1 else 1.8)  # roughly a map's side
    groups = _marked_groups(endings)
    for axes, ending in zip(panels, endings, strict=True):
        _draw(axes, ending, points, groups)
        axes.set_title(style.wrapped(f"{ending.case.label}, run {ending.run}" if cases[1:] else f"run {ending.run}"))
    marks = {name: Line2D([], [], linestyle="", marker=mark, mec="black", mfc="none") for name, mark in groups.items()}
    if marks:
        style.legend(figure, marks, even_for_one=True)
    return Drawing(figure, _caption(endings, len(cases)))


def _caption(endings: list[Ending], cases: int) -> str:
    sentences = ["Each agent at the end of a run, coloured by its language. Colours are by rank within each map."]
    if any(_is_unsettled(ending.rows).any() for ending in endings):
        sentences.append("A pale agent has not settled, and counts under the language that it leans to.")
    networks: list[Any] = [ending.case.parameters for ending in endings]
    if any(p.network == "lattice" for p in networks):
        sentences.append("A lattice's edges wrap around.")
    if any(p.network == "islands" for p in networks):
        sentences.append("Of the links of islands, only bridges are drawn.")
    if any(_is_irregular(p) and p.agents <= MOST_SPRUNG for p in networks):
        sentences.append("Larger dots have more neighbours.")
    if any(_is_irregular(p) and p.agents > MOST_SPRUNG for p in networks):
        sentences.append("A large irregular network is laid out row by row, with neighbours as near as may be.")
    if any(p.agents > MOST_DOTS and p.network != "lattice" for p in networks):
        sentences.append(f"Of over {MOST_DOTS:,} agents, a sample is drawn.")
    if (shown := len({ending.case.index for ending in endings})) < cases:
        sentences.append(f"{shown} of the {cases:,} cases are shown.")
    return " ".join(sentences)


def _is_irregular(p: Networked) -> bool:
    return p.network in ("scale_free", "file")


def _is_unsettled(rows: Columns) -> Any:
    return rows["status"] == "unsettled" if "status" in rows else np.zeros(len(rows["language"]), bool)


def _marked_groups(endings: list[Ending]) -> dict[str, str]:
    """A marker for each group but the largest, which would hide the map."""
    sizes = Counter(itertools.chain.from_iterable(ending.rows.get("group", ()) for ending in endings))
    del sizes[""]  # the agents of a case with no groups
    return dict(zip((name for name, _ in sizes.most_common()[1:]), itertools.cycle(GROUP_MARKERS)))


def _draw(axes: Axes, ending: Ending, points: float, groups: dict[str, str]) -> None:
    p = ending.case.parameters.at(ending.case.parameters.max_steps)
    assert isinstance(p, Networked)
    pairs = _links(p, ending)
    spots, (colours, legend) = places(p, pairs), _colours(ending.rows)
    _add_legend(axes, legend)
    sizes = _dot_sizes(p, pairs, points)
    shown = np.sort(np.random.default_rng(0).permutation(p.agents)[:MOST_DOTS])
    (x, y), is_dense = spots.T, p.agents > MOST_SPRUNG
    if p.network == "lattice":
        side = math.isqrt(p.agents)
        margin = 0.5 / (side - 1)
        axes.imshow(colours.reshape(side, side, 3), extent=(-margin, 1 + margin, 1 + margin, -margin))
    else:
        if len(pairs) <= MOST_DRAWN_LINKS and not (is_dense and _is_irregular(p)):
            axes.add_collection(LineCollection(list(spots[pairs]), colors="#C4C4C4", linewidths=0.4, zorder=1))
        marker = "s" if is_dense and _is_irregular(p) else "o"
        axes.scatter(x[shown], y[shown], sizes[shown], colours[shown], marker=marker, linewidths=0, rasterized=is_dense)
        reach = 0.56 * (min(0.7 * p.islands, 3) if p.network == "islands" else 1)  # keeps a few islands round
        axes.set(xlim=(-0.06, 1.06), ylim=(0.5 + reach, 0.5 - reach))
    for name, marker in groups.items():
        members = shown[ending.rows["group"][shown] == name] if "group" in ending.rows else []
        outlines = axes.scatter(x[members], y[members], sizes[members], "none", marker=marker, edgecolors="black")
        outlines.set(linewidth=0.3 if is_dense else 0.7, rasterized=is_dense)
    axes.set_box_aspect(1)
    axes.set_axis_off()


def _links(p: Networked, ending: Ending) -> Integers:
    """[link, end]: those that the layout needs or that could be drawn, each once."""
    from tuisig.population.networks import build_links  # which imports numba

    if p.network == "lattice" or (p.network in ("ring", "small_world") and p.links > 2 * MOST_DRAWN_LINKS):
        return np.zeros((0, 2), np.int64)
    links = build_links(p, ending.case.stream, range(ending.run, ending.run + 1))
    pairs = np.column_stack([links.senders[0], links.receivers[0]]).astype(np.int64)
    if p.network == "islands":
        islands = np.repeat(np.arange(p.islands), p.island_sizes)[pairs]
        pairs = pairs[islands[:, 0] != islands[:, 1]]
    keys = np.unique(pairs.min(axis=1) * p.agents + pairs.max(axis=1))
    return np.column_stack(np.divmod(keys, p.agents))


def _dot_sizes(p: Networked, pairs: Integers, points: float) -> Reals:
    """Areas in square points, such that the dots fill their map and seldom overlap."""
    agents = min(p.agents, MOST_DOTS)
    if p.network in ("ring", "small_world"):
        return np.full(p.agents, np.clip(2.6 * points / agents, 4, 9) ** 2)
    area = points**2 / agents
    if p.network == "islands":
        return np.full(p.agents, min(0.4 * area / min(p.islands, 5), 80))
    if p.network == "lattice" or p.agents > MOST_SPRUNG:
        return np.full(p.agents, (0.4 if p.network == "lattice" else 0.8) * area)
    degrees = np.bincount(pairs.ravel(), minlength=p.agents)
    return np.array(min(0.14 * area, 60) * (0.4 + 0.6 * degrees / degrees.mean()))


def _colours(rows: Columns) -> tuple[Reals, list[Patch]]:
    """[agent, red green blue], and the entries of a legend."""
    speakers = Counter(rows["language"].tolist())
    silent = [language for language in speakers if set(language.split()) <= {word_name(NO_WORD)}]
    spoken = [language for language, _ in speakers.most_common() if language not in silent]
    leaders, rare = dict(zip(spoken, LANGUAGE_COLOURS, strict=False)), spoken[len(LANGUAGE_COLOURS) :]
    colour_of = leaders | dict(zip(rare, itertools.cycle(RARE_COLOURS))) | dict.fromkeys(silent, SILENT_COLOUR)
    colours = to_rgba_array(list(colour_of.values()))[:, :3]
    index_of = {language: index for index, language in enumerate(colour_of)}
    colours = colours[[index_of[language] for language in rows["language"]]]

    def entry(name: str, languages: list[str]) -> Patch:
        share = sum(speakers[language] for language in languages) / speakers.total()
        return Patch(color=colour_of[languages[0]], label=f"{name}: {percent(share)}")

    legend = [entry(textwrap.shorten(language, 24, placeholder="…"), [language]) for language in leaders]
    legend += [entry(name, rest) for name, rest in ((f"{len(rare):,} more", rare), ("none", silent)) if rest]
    return np.where(_is_unsettled(rows)[:, None], 1 - UNSETTLED_STRENGTH * (1 - colours), colours), legend


def _add_legend(axes: Axes, entries: list[Patch]) -> None:
    columns = 2 if max(len(str(entry.get_label())) for entry in entries) <= 18 else 1
    axes.legend(
        handles=entries, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, fontsize="x-small",
        handlelength=0.8, handletextpad=0.4, columnspacing=0.8, labelspacing=0.3,
    )  # fmt: skip
