"""What a whole sweep or sample says: an exponent, a threshold, or how much a key matters."""

import math
from typing import NamedTuple

import numpy as np

from tuisig.analysis.significance import ranks
from tuisig.analysis.statistics import Point, Z, student_t
from tuisig.core.arrays import Reals

MISFIT_LEVEL = 0.05
CLEAR = 3  # standard errors
MOST_SHARES = 40  # more are pooled with their neighbours
THRESHOLD_CANDIDATES = 1000
LEAST_SAMPLED_CASES = 8


class PowerLaw(NamedTuple):
    exponent: Point
    factor: float
    is_curved: bool  # the points stray from the line by more than their errors allow
    end_slopes: tuple[float, float]  # between the first two points, and the last two


class Influence(NamedTuple):
    explained: float  # the share of the variance in the outcome's ranks
    rho: float  # Spearman's
    p: float


def power_law(sizes: Reals, points: list[Point]) -> PowerLaw:
    """The least-squares line through three or more points on logarithmic axes.

    Its interval comes from those of the points. If they have none, it comes from their scatter.
    """
    from scipy.special import chdtrc

    with np.errstate(all="ignore"):  # an interval that reaches 0 gives no error on this scale
        x, (y, low, high) = np.log(sizes), np.log([point[:3] for point in points]).T
    errors, degrees = (high - low) / (2 * Z), len(sizes) - 2
    leverage = (x - x.mean()) / ((x - x.mean()) ** 2).sum()
    exponent = float(leverage @ y)
    log_factor = y.mean() - exponent * x.mean()
    is_curved = False
    if np.isfinite(errors).all() and errors.all():
        weighted_line = np.polyval(np.polyfit(x, y, 1, w=1 / errors), x)
        is_curved = bool(chdtrc(degrees, (((y - weighted_line) / errors) ** 2).sum()) < MISFIT_LEVEL)
        half = Z * math.hypot(*(leverage * errors))
    else:
        scatter = math.hypot(*(y - log_factor - exponent * x)) / math.sqrt(degrees)
        half = student_t(degrees) * scatter * math.hypot(*leverage)
    slopes = (np.diff(y) / np.diff(x)).tolist()
    interval = Point(exponent, exponent - half, exponent + half)
    return PowerLaw(interval, math.exp(log_factor), is_curved, (slopes[0], slopes[-1]))


def threshold(places: Reals, hits: Reals, runs: Reals) -> Point | None:
    """Where a share crosses one half along rising `places`, or None if it does not clearly cross just once.

    It is the midpoint of a logistic curve through the shares near the crossing, with the likelihood-ratio interval.
    """
    while len(places) > MOST_SHARES or (len(places) > 12 and runs.mean() < 10):
        pairs = np.arange(0, len(places), 2)
        weighted, hits, runs = (np.add.reduceat(values, pairs) for values in (places * runs, hits, runs))
        places = weighted / runs
    if np.cov(places, hits / runs)[0, 1] < 0:
        hits = runs - hits  # so that the share rises
    surplus = (2 * hits - runs) / np.sqrt(runs)  # over one half, in standard errors
    first = np.flatnonzero(surplus < -CLEAR).max(initial=0)
    last = np.flatnonzero(surplus > CLEAR).min(initial=len(places) - 1)
    if first >= last or not surplus[0] < 0 < surplus[-1]:
        return None
    near = slice(first, last + 1)
    found = _logistic_midpoint(places[near], hits[near], runs[near])
    if found is None or (hits[0] <= 0.1 * runs[0] and hits[-1] >= 0.9 * runs[-1]):
        return found
    # A share that may level off short of none or all is no logistic curve, so the shares must speak for themselves.
    below, above = places[surplus < -Z], places[surplus > Z]
    low = max(below[below <= found.value], default=math.nan)
    return Point(found.value, float(low), float(min(above[above >= found.value], default=math.nan)))


def _logistic_midpoint(places: Reals, hits: Reals, runs: Reals) -> Point | None:
    candidates, deviances = _midpoint_profile(places, hits, runs)
    if _deviance(hits, runs, hits.sum() / runs.sum()) - deviances.min() < CLEAR**2:  # a constant share fits too
        return None
    inside = np.flatnonzero(deviances <= deviances.min() + Z**2)
    padded = np.pad(candidates, 1, constant_values=np.nan)  # an interval that reaches the end of the range is open
    # With under two shares between none and all, the steepest curve always fits best, and tells nothing.
    is_jump = ((hits > 0) & (hits < runs)).sum() < 2
    midpoint = candidates[inside[[0, -1]]].mean() if is_jump else candidates[deviances.argmin()]
    return Point(float(midpoint), float(padded[inside[0]]), float(padded[inside[-1] + 2]))


def _midpoint_profile(places: Reals, hits: Reals, runs: Reals) -> tuple[Reals, Reals]:
    """Candidates for the midpoint, each with the deviance of the best rising curve through it."""
    from scipy.special import expit

    between = THRESHOLD_CANDIDATES // (len(places) - 1)
    candidates = np.interp(np.arange(between * (len(places) - 1) + 1) / between, np.arange(len(places)), places)
    distances = (places - candidates[:, None]) / np.ptp(places)
    log_slopes, stride = np.full((len(candidates), 1), 8.0), 8.0
    for _ in range(16):  # bisection, since the likelihood is concave in the slope
        gradients = ((hits - runs * expit(np.exp(log_slopes) * distances)) * distances).sum(axis=1, keepdims=True)
        log_slopes += np.where(gradients >= 0, stride, -stride)
        stride /= 2
    return candidates, _deviance(hits, runs, expit(np.exp(log_slopes) * distances))


def _deviance(hits: Reals, runs: Reals, shares: Reals) -> Reals:
    from scipy.special import rel_entr

    return np.asarray(2 * (rel_entr(hits, runs * shares) + rel_entr(runs - hits, runs * (1 - shares))).sum(axis=-1))


def influence(values: Reals, outcomes: Reals) -> Influence:
    """How well a cubic in a key's ranks tells the outcome's ranks. Unlike rho, it also sees a peak or a trough."""
    from scipy.special import fdtrc

    x, y = (ranks(each) / len(each) for each in (values, outcomes))
    terms = min(3, len(np.unique(x)) - 1)
    if terms == 0 or np.ptp(y) == 0:
        return Influence(0.0, 0.0, 1.0)
    degrees = len(y) - terms - 1
    unexplained = max(1e-15, float((y - np.polyval(np.polyfit(x, y, terms), x)).var() / y.var()))
    p = fdtrc(terms, degrees, max(0, 1 / unexplained - 1) * degrees / terms)
    adjusted = 1 - unexplained * (len(y) - 1) / degrees  # for what chance alone would explain
    return Influence(max(0.0, adjusted), float(np.corrcoef(x, y)[0, 1]), float(p))
