"""Which figures an experiment gets."""

import re
from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure
from matplotlib.text import Text

from tuisig.analysis import design, maps, style
from tuisig.analysis.drawing import Catalogue, Drawing
from tuisig.analysis.figures import distributions, over_time, samples, sweeps
from tuisig.analysis.figures.axes import MOST_LINES
from tuisig.analysis.results import Results
from tuisig.core.keys import suggestion
from tuisig.errors import InputError

MOST_COLUMNS = 5


def catalogue(results: Results) -> Catalogue:
    """In the order of the report. Nothing is drawn yet."""
    if not results.finished_runs():
        return {}
    experiment = results.experiment
    found: Catalogue = {}
    for column in results.key_columns[:MOST_COLUMNS]:
        if _has_values(results, column):
            found |= _of_outcome(results, column)
    for measure in results.traced[:MOST_COLUMNS]:
        if _has_values(results, measure):
            if results.kinds[measure] == "count" and not design.sampled_keys(experiment):
                found[_name("histogram", measure, results)] = partial(distributions.histograms, results, measure)
            if experiment.setup.record_runs:
                found[_name("trajectory", measure, results)] = partial(over_time.trajectories, results, measure)
    found |= maps.figures(results)
    own_figures = experiment.cases[0].model.part("figures")
    return found | (own_figures(results) if own_figures else {})


def _has_values(results: Results, column: str) -> bool:
    return any(results.estimates(case)[column].count for case in results.experiment.cases)


def _of_outcome(results: Results, column: str) -> Catalogue:
    found: Catalogue = {}

    def add(kind: str, draw: Callable[..., Drawing], *keys: str, suffix: str = "") -> None:
        found[_name(kind, column, results) + suffix] = partial(draw, results, column, *keys)

    swept, trends = design.swept_keys(results.experiment), results.trends
    if design.sampled_keys(results.experiment):
        add("sample", samples.against_each_key)
        if any(ranking.column == column for ranking in trends.rankings):
            add("influence", samples.influences)
        return found
    if swept:
        add("sweep", sweeps.by_key, swept[-1])
        fits = trends.thresholds if results.kinds[column] == "flag" else trends.exponents
        fitted = {fit.key for fit in fits if fit.column == column}
        for key in swept[:-1]:
            if key in fitted and len(design.groups(results.experiment, key)) <= MOST_LINES:
                add("sweep", sweeps.by_key, key, suffix=f"-{_plain(key, swept)}")
    if len(swept) > 1:
        add("heat_map", sweeps.heat_map, swept[-2], swept[-1])
    if results.is_time(column):
        add("survival", over_time.survival)
    if results.kinds[column] == "flag":
        if not swept:
            add("distribution", distributions.shares)
    elif results.kinds[column] == "count" and not results.measures[column].is_clock:
        add("histogram", distributions.histograms)
    elif not swept or len(results.experiment.cases) <= distributions.MOST_ROWS:
        add("distribution", distributions.boxes)
    return found


def _name(kind: str, column: str, results: Results) -> str:
    return f"{kind}-{_plain(column, list(results.kinds))}"


def _plain(name: str, among: list[str]) -> str:
    """A name as part of a file's, or its number if it is not fit for that."""
    return name if re.fullmatch("[a-z0-9_]{1,60}", name) else str(among.index(name))


def editable_figure(results: Results, name: str) -> Figure:
    figures = catalogue(results)
    kind, _, column = name.partition("-")
    wanted = _name(kind, column, results) if column in results.kinds else name
    found = wanted if wanted in figures else next((each for each in figures if each.startswith(f"{wanted}-")), None)
    if found is None:
        known = f"These results have {', '.join(figures)}." if figures else "No run has finished."
        raise InputError(f"There is no figure {name!r}.{suggestion(name, figures)} {known}")
    with style.styled():
        figure = figures[found]().figure
    for text in figure.findobj(Text):  # a new label may be mathematics, while a dollar in a case's name stays one
        text.set_parse_math("$" not in text.get_text())
    return figure
