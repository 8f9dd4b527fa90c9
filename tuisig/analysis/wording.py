"""Numbers as people read them, the same in the terminal, the live view and the report."""

import math
from collections.abc import Iterable

from tuisig.analysis.statistics import Estimate, Point

MISSING = "–"


def number(value: float) -> str:
    """Three or four significant digits, with whole numbers in full."""
    if math.isnan(value):
        return MISSING
    if abs(value) < 1e16 and (abs(value) >= 1000 or value == int(value)):
        return f"{value:,.0f}"
    return f"{value:.{4 if abs(value) >= 1 else 3}g}"


def short(value: float) -> str:
    """At most five characters: 0.25, 12.5, 950, 12k, 3.4M."""
    for size, suffix in (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if abs(value) >= 0.9995 * size:
            return f"{value / size:.3g}{suffix}"
    return MISSING if math.isnan(value) else f"{value:.{3 if abs(value) >= 1 else 2}g}"


def percent(share: float) -> str:
    """Only none and all read as 0% and 100%."""
    if math.isnan(share):
        return MISSING
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{round(100 * share, 1):g}%"


def p_value(p: float) -> str:
    return MISSING if math.isnan(p) else f"{p:.2g}" if p else "<1e-300"


def duration(seconds: float) -> str:
    for size, unit in (86400, "days"), (3600, "hours"), (60, "min"):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.{0 if seconds >= 10 else 1}f} s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def mean_text(estimate: Estimate, is_share: bool) -> str:
    """The mean with its 95% interval, or with ≥ where capped runs make it only a lower bound."""
    if estimate.count == 0:
        return MISSING
    if is_share:
        return share_text(estimate.of_mean)
    if estimate.mean_is_lower_bound:
        return f"≥ {number(estimate.mean)}"
    half = max(estimate.high - estimate.mean, estimate.mean - estimate.low)  # a limit may have cut one side short
    if not half > 0:
        return number(estimate.mean)
    if not 1e-6 < half < 1e15:
        return f"{number(estimate.mean)} ±{half:.2g}"
    decimals = _decimals(half, digits=2)
    return f"{estimate.mean:,.{decimals}f} ±{half:,.{decimals}f}"


def share_text(share: Point, least_decimals: int = 0) -> str:
    """In percent, with as many decimals as tell the ends of its interval apart."""
    decimals = max(least_decimals, _decimals(100 * (share.high - share.low) / 2, digits=1))
    is_near_an_end = not 0.001 <= abs(share.value) <= 0.999
    middle = _trimmed(100 * share.value, decimals + 1 if is_near_an_end else max(decimals, 1))
    return f"{middle}% [{_trimmed(100 * share.low, decimals)}, {_trimmed(100 * share.high, decimals)}]"


def interval_text(point: Point) -> str:
    """Such as 1.52 [1.48, 1.56]. An end that the runs leave open is a question mark."""
    if point.is_lower_bound:
        return f"≥ {number(point.value)}"
    if math.isnan(point.low) and math.isnan(point.high):
        return number(point.value)
    half = (point.high - point.low) / 2

    def text(value: float) -> str:
        if math.isnan(value):
            return "?"
        return _trimmed(value, _decimals(half, digits=2)) if 1e-6 < half < 1e15 else number(value)

    if text(point.low) == text(point.high):
        return text(point.value)
    return f"{text(point.value)} [{text(point.low)}, {text(point.high)}]"


def _decimals(error: float, digits: int) -> int:
    """Those that give an error so many significant digits."""
    return max(0, digits - 1 - math.floor(math.log10(error)))


def _trimmed(value: float, decimals: int) -> str:
    text = f"{value:z,.{decimals}f}"
    return text.rstrip("0").removesuffix(".") if decimals else text
