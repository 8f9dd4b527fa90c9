"""Judges each published value by the runs."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy import stats

from tuisig.analysis.results import Results
from tuisig.analysis.statistics import Point, estimate, wilson
from tuisig.analysis.wording import number, p_value, percent, share_text
from tuisig.core.arrays import Reals
from tuisig.core.case import Case
from tuisig.core.expressions import Expression
from tuisig.replication.claims import Claim, Published, matches
from tuisig.replication.features import FEATURES

RULE = (
    "A claim agrees if each published value could have come from a repeat of the paper's experiment, with the "
    "paper's number of runs, under our model: at the 5% level, shared among the claim's values, and allowing for our "
    "own sampling error. A claim of order agrees if the difference is above 0 at that level. It is a near miss if each "
    "mean that does not agree is within a tenth of the published one, or for a share, within one percentage point. "
    "A larger miss has the same trend if three or more values rise and fall together (Spearman's rho of at least "
    "0.8), or if all differences are above 0. Otherwise it differs."
)
LEVEL = 0.05
RESAMPLES = 2000
NEAR = 0.1  # of the published value
NEAR_SHARE = 0.01
LEAST_RHO = 0.8

Verdict = Literal["agrees", "near miss", "same trend", "differs"]


class Ours(NamedTuple):
    value: float
    low: float  # a 95% interval: of a mean or difference, or of what a repeat of the paper's experiment would give
    high: float
    fits: bool
    is_lower_bound: bool = False


class Sample(NamedTuple):
    values: Reals
    is_flag: bool
    capped: int
    kept: float  # the share of the runs that `only` picks


@dataclass(frozen=True)
class Judged:
    claim: Claim
    ours: list[Ours]  # by published value
    is_share: bool

    @property
    def verdict(self) -> Verdict:
        if all(ours.fits for ours in self.ours):
            return "agrees"
        values, published = [ours.value for ours in self.ours], [value for _, value in self.claim.points]
        if self.claim.kind == "above":
            return "same trend" if min(values) > 0 else "differs"
        if self.claim.kind != "mean":
            return "differs"
        if all(map(self._is_near, self.ours, published)):
            return "near miss"
        can_rank = len(values) >= 3 and len(set(values)) > 1 and len(set(published)) > 1
        return "same trend" if can_rank and stats.spearmanr(values, published).statistic >= LEAST_RHO else "differs"

    def _is_near(self, ours: Ours, published: Any) -> bool:
        if ours.fits or ours.is_lower_bound:
            return ours.fits
        # Whether a paper prints successes or failures must not matter.
        slack = max(NEAR * min(published, 1 - published), NEAR_SHARE) if self.is_share else NEAR * abs(published)
        return bool(abs(ours.value - published) <= slack)

    @property
    def largest_miss(self) -> str:
        """Among the means that do not agree: in percentage points for a share, and otherwise as a factor."""
        if self.claim.kind != "mean":
            return ""
        pairs: list[tuple[Ours, Any]] = [
            (ours, value) for ours, (_, value) in zip(self.ours, self.claim.points, strict=True) if not ours.fits
        ]
        if not pairs:
            return ""
        if self.is_share:
            return f"{100 * max(abs(ours.value - value) for ours, value in pairs):.1f} points"
        factor = max(max(ours.value / value, value / ours.value) for ours, value in pairs)
        return f"{factor:.2f} times or more" if any(ours.is_lower_bound for ours, _ in pairs) else f"{factor:.2f} times"

    def rows(self) -> list[tuple[str, str, str]]:
        """What each value is for, the published one, and ours."""
        text = percent if self.is_share else p_value if self.claim.kind == "test" else number
        rows = []
        for (point, value), ours in zip(self.claim.points, self.ours, strict=True):
            at = "".join(f"{key}={item:g}" for key, item in point.items())
            published = " to ".join(map(text, value)) if isinstance(value, tuple) else text(value)
            if ours.is_lower_bound:
                found = f"≥ {text(ours.value)}"
            elif self.is_share and ours.low < ours.high:
                found = share_text(Point(*ours[:3]), least_decimals=1)
            else:
                found = f"{text(ours.value)} [{text(ours.low)}, {text(ours.high)}]"
            rows.append((at, "above 0" if self.claim.kind == "above" else published, found))
        return rows


def judge(claim: Claim, batches: list[Results]) -> Judged:
    level, ours, is_share = LEVEL / len(claim.points), [], False
    for point, published in claim.points:
        if claim.kind == "crossing":
            ours.append(_crossing(claim, batches, published, level))
            continue
        sample = _sample(claim, batches, claim.where | point)
        other = _sample(claim, batches, claim.against | point) if claim.against else sample
        ours.append(_JUDGES[claim.kind](claim, sample, other, published, level))
        is_share = sample.is_flag or bool(claim.per)
    return Judged(claim, ours, is_share)


def find_cases(batches: list[Results], where: dict[str, Any]) -> list[tuple[Results, Case]]:
    return [(results, case) for results in batches for case in results.experiment.cases if matches(case, where)]


def _sample(claim: Claim, batches: list[Results], where: dict[str, Any]) -> Sample:
    ((results, case),) = find_cases(batches, where)
    if claim.column in FEATURES:
        features = [FEATURES[claim.column](series) for _, series in results.trajectories(case)]
        return Sample(np.array(features), is_flag=False, capped=0, kept=1)
    columns = results.outcomes(case)
    kept = Expression(claim.only or "steps >= 0").holds(columns) == 1
    values = columns[claim.column][kept] / (getattr(case.parameters, claim.per) if claim.per else 1)
    capped = int((columns["converged"][kept] == 0).sum()) if results.is_time(claim.column) else 0
    if claim.equals is not None:
        return Sample(1.0 * (values == claim.equals), True, capped, kept.mean())
    return Sample(values, results.kinds[claim.column] == "flag", capped, kept.mean())


def _same_share(hits: float, runs: int, share: float, paper_runs: int, level: float) -> bool:
    theirs = round(share * paper_runs)
    return bool(stats.fisher_exact([[hits, runs - hits], [theirs, paper_runs - theirs]]).pvalue >= level)


def _mean(claim: Claim, sample: Sample, _: Sample, published: Any, level: float) -> Ours:
    ours, runs = estimate(sample.values, sample.is_flag), len(sample.values)
    paper_runs = max(1, round(claim.paper_runs * sample.kept))
    nearest = min(max(ours.mean, published - claim.rounding), published + claim.rounding)
    if sample.is_flag:
        fits = _same_share(int(sample.values.sum()), runs, nearest, paper_runs, level)
    else:
        spread = stats.t.isf(level / 2, runs - 1) * ours.sd * math.sqrt(1 / runs + 1 / paper_runs)
        # A published mean says that all of the paper's runs converged.
        fits = abs(ours.mean - nearest) <= spread and _same_share(sample.capped, runs, 0, paper_runs, level)
    return Ours(ours.mean, ours.low, ours.high, bool(fits), sample.capped > 0)


def _largest(claim: Claim, sample: Sample, _: Sample, published: Any, level: float) -> Ours:
    """The largest of N runs is under x with the chance that one run is, to the power N."""
    runs, values = claim.paper_runs, sample.values
    at_most = wilson(float((values <= published).mean()), len(values))[1] ** runs
    at_least = 1 - wilson(float((values < published).mean()), len(values))[0] ** runs
    middle, low, high = np.quantile(values, np.array([0.5, 0.025, 0.975]) ** (1 / runs))
    return Ours(middle, low, high, min(at_most, at_least) >= level / 2, sample.capped > 0 and middle == values.max())


def _repeats(values: Reals, runs: int, generator: np.random.Generator) -> Reals:
    """Samples of the paper's size. Each is drawn from a resample of ours, which allows for our own error."""
    resamples = generator.integers(len(values), size=(RESAMPLES, len(values)))
    return values[np.take_along_axis(resamples, generator.integers(len(values), size=(RESAMPLES, runs)), axis=1)]


def _among(repeats: Reals, published: float, level: float) -> Ours:
    middle, low, high, least, most = np.nanquantile(repeats, [0.5, 0.025, 0.975, level / 2, 1 - level / 2])
    return Ours(middle, low, high, bool(least <= published <= most))


def _normality(claim: Claim, sample: Sample, _: Sample, published: Any, level: float) -> Ours:
    with warnings.catch_warnings(action="ignore"):  # a repeat may hold nothing but capped runs
        repeats = stats.shapiro(_repeats(sample.values, claim.paper_runs, np.random.default_rng(0)), axis=1)
    return _among(repeats.statistic, published, level)


def _test(claim: Claim, sample: Sample, other: Sample, published: Any, level: float) -> Ours:
    generator = np.random.default_rng(0)
    ones, others = (_repeats(each.values, claim.paper_runs, generator) for each in (sample, other))
    alternative = "greater" if claim.one_sided else "two-sided"
    return _among(stats.mannwhitneyu(ones, others, axis=1, alternative=alternative).pvalue, published, level)


def _above(claim: Claim, sample: Sample, other: Sample, published: Any, level: float) -> Ours:
    difference = sample.values.mean() - other.values.mean()
    error = math.hypot(stats.sem(sample.values), stats.sem(other.values))
    half, needed = stats.norm.isf([0.025, level]) * error
    return Ours(difference, difference - half, difference + half, bool(difference > published + needed))


def _within(claim: Claim, sample: Sample, _: Sample, published: Any, level: float) -> Ours:
    ours, slack = estimate(sample.values, False), stats.norm.isf(level / 2) * stats.sem(sample.values)
    return Ours(ours.mean, ours.low, ours.high, bool(published[0] - slack <= ours.mean <= published[1] + slack))


def _crossing(claim: Claim, batches: list[Results], published: Any, level: float) -> Ours:
    """The value of a key past which the mean stays below its mean at 0, between the two that were run."""
    samples = {
        getattr(c.parameters, claim.across): r.outcomes(c)[claim.column] for r, c in find_cases(batches, claim.where)
    }
    keys, generator = np.array(sorted(samples)), np.random.default_rng(0)
    means = np.array([generator.choice(samples[key], (RESAMPLES, len(samples[key]))).mean(axis=1) for key in keys]).T
    crossings = []
    for excess in means - means[:, :1]:
        last = min(np.flatnonzero(excess >= 0)[-1], len(keys) - 2)
        crossings.append(np.interp(0, -excess[last : last + 2], keys[last : last + 2]))
    middle, low, high, least, most = np.quantile(crossings, [0.5, 0.025, 0.975, level / 2, 1 - level / 2])
    return Ours(middle, low, high, bool(least <= published[1] and most >= published[0]))


_JUDGES: dict[str, Callable[[Claim, Sample, Sample, Published, float], Ours]] = {
    "mean": _mean,
    "largest": _largest,
    "normality": _normality,
    "test": _test,
    "above": _above,
    "within": _within,
}
