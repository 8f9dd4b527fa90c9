"""Numbers as people read them, the same in the terminal, the live view and the report."""

import math

from tuisig.analysis.statistics import Estimate

MISSING = "–"


def number(value: float) -> str:
    """Three or four significant digits, with whole numbers in full."""
    if math.isnan(value):
        return MISSING
    if abs(value) >= 1000 or value == int(value):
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
    return MISSING if math.isnan(p) else f"{p:.2g}"


def duration(seconds: float) -> str:
    for size, unit in (86400, "days"), (3600, "hours"), (60, "min"):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.{0 if seconds >= 10 else 1}f} s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def mean_text(estimate: Estimate, is_share: bool) -> str:
    """The mean with its 95% interval, or with ≥ where capped runs make it only a lower bound."""
    if estimate.count == 0:
        return MISSING
    if is_share:
        return f"{percent(estimate.mean)} [{100 * estimate.low:.0f}, {100 * estimate.high:.0f}]"
    if estimate.mean_is_lower_bound:
        return f"≥ {number(estimate.mean)}"
    half = estimate.high - estimate.mean
    if not half > 0:
        return number(estimate.mean)
    decimals = min(max(0, 1 - math.floor(math.log10(half))), 6)
    return f"{estimate.mean:,.{decimals}f} ±{half:,.{decimals}f}"


def median_text(estimate: Estimate) -> str:
    return "≥ " * estimate.median_is_lower_bound + number(estimate.median)
