"""Finds the fits that an experiment's design allows."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tuisig.analysis import design, fits
from tuisig.analysis.significance import holm
from tuisig.analysis.statistics import Point
from tuisig.analysis.tables import Slab
from tuisig.core.case import Case

if TYPE_CHECKING:
    from tuisig.analysis.results import Results

MOST_GROUPS = 24  # of cases along one key; of more, so many are fitted from first to last
FIT_COLUMNS = ("column", "fit", "key", "cases", "count", "estimate", "low", "high", "is_curved", "rho", "p", "p_holm")


class Exponent(NamedTuple):
    column: str
    key: str
    cases: list[Case]
    law: fits.PowerLaw


class Threshold(NamedTuple):
    column: str
    key: str
    cases: list[Case]
    at: Point


class Ranking(NamedTuple):
    """The sampled keys, the most influential first."""

    column: str
    cases: list[Case]
    influences: dict[str, fits.Influence]
    p_holm: dict[str, float]


class Trends(NamedTuple):
    exponents: list[Exponent]
    thresholds: list[Threshold]
    rankings: list[Ranking]

    def rows(self) -> Iterator[Slab]:
        """Those of `fits.csv`."""

        def row(fit: str, column: str, key: str, cases: list[Case], label: str, **values: float) -> Slab:
            about = {"column": column, "fit": fit, "key": key, "cases": label, "count": len(cases)}
            return dict.fromkeys(FIT_COLUMNS) | about | values

        def interval(point: Point) -> dict[str, float]:
            return {"estimate": point.value, "low": point.low, "high": point.high}

        for column, key, cases, law in self.exponents:
            values = interval(law.exponent) | {"is_curved": int(law.is_curved)}
            yield row("exponent", column, key, cases, cases[0].label_without(key), **values)
        for column, key, cases, at in self.thresholds:
            yield row("threshold", column, key, cases, cases[0].label_without(key), **interval(at))
        for column, cases, influences, p_holm in self.rankings:
            label = cases[0].label_without(*influences)
            for key, (explained, rho, p) in influences.items():
                yield row("influence", column, key, cases, label, estimate=explained, rho=rho, p=p, p_holm=p_holm[key])


def find_trends(results: "Results") -> Trends:
    experiment, trends = results.experiment, Trends([], [], [])
    sampled = design.sampled_keys(experiment)
    for key in [] if sampled else design.swept_keys(experiment):
        for group in design.spread(design.groups(experiment, key), MOST_GROUPS):
            for column in results.key_columns:
                cases = _with_values(results, column, design.along(group, key))
                if results.kinds[column] == "flag":
                    trends.thresholds.extend(_threshold(results, column, key, cases))
                else:
                    trends.exponents.extend(_exponent(results, column, key, cases))
    for group in design.spread(design.groups(experiment, *sampled), MOST_GROUPS) if sampled else []:
        for column in results.key_columns:
            cases = _with_values(results, column, group)
            trends.rankings.extend(_ranking(results, column, sampled, cases))
            if len(sampled) == 1 and results.kinds[column] == "flag":
                trends.thresholds.extend(_threshold(results, column, sampled[0], design.along(cases, sampled[0])))
    return trends


def _with_values(results: "Results", column: str, cases: list[Case]) -> list[Case]:
    """A sample of whole numbers may draw a case twice, and the same runs are no further evidence."""
    distinct = {results.experiment.copies.get(case.index, case.index): case for case in cases}
    return [case for case in distinct.values() if not math.isnan(results.typical(case, column).value)]


def _exponent(results: "Results", column: str, key: str, cases: list[Case]) -> Iterator[Exponent]:
    """For a key that counts something, and a column that can grow with it."""
    if key == "max_steps" or len(cases) < 3 or not all(isinstance(case.varied[key], int) for case in cases):
        return
    ceilings = {results.measures[column].limits(case.parameters)[1] for case in (cases[0], cases[-1])}
    if not (ceilings == {math.inf} or (results.kinds[column] == "count" and len(ceilings) > 1)):
        return

    def is_usable(case: Case) -> bool:
        point = results.typical(case, column)
        reaches_cap = point.is_lower_bound or point.is_open_above
        return case.varied[key] > 0 and point.value > 0 and not reaches_cap

    cases = list(filter(is_usable, cases))
    points = [results.typical(case, column) for case in cases]
    if len(cases) >= 3 and len({point.value for point in points}) > 1:
        yield Exponent(column, key, cases, fits.power_law(np.array([case.varied[key] for case in cases]), points))


def _threshold(results: "Results", column: str, key: str, cases: list[Case]) -> Iterator[Threshold]:
    # Along `max_steps` the cases are the same runs again, and the median time is the threshold.
    values = [case.varied[key] for case in cases]
    if key == "max_steps" or len(set(values)) < 3:
        return
    estimates = [results.estimates(case)[column] for case in cases]
    runs = np.array([estimate.count for estimate in estimates], float)
    hits = (runs * [estimate.mean for estimate in estimates]).round()
    is_logarithmic = design.is_logarithmic(values)
    at = fits.threshold(np.log(values) if is_logarithmic else np.array(values, float), hits, runs)
    if at is not None:
        yield Threshold(column, key, cases, Point(*np.exp(at[:3]).tolist()) if is_logarithmic else at)


def _ranking(results: "Results", column: str, keys: list[str], cases: list[Case]) -> Iterator[Ranking]:
    cases = [case for case in cases if all(design.is_number(case.varied[key]) for key in keys)]
    if len(cases) < fits.LEAST_SAMPLED_CASES:
        return
    points = [results.typical(case, column) for case in cases]
    common_cap = min((point.value for point in points if point.is_lower_bound), default=math.inf)
    outcomes = np.minimum([point.value for point in points], common_cap)
    found = {key: fits.influence(np.array([case.varied[key] for case in cases]), outcomes) for key in keys}
    ranked = dict(sorted(found.items(), key=lambda item: (-item[1].explained, item[1].p)))
    adjusted = holm(np.array([influence.p for influence in ranked.values()])).tolist()
    yield Ranking(column, cases, ranked, dict(zip(ranked, adjusted, strict=True)))
