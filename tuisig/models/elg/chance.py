"""The random numbers of a lesson, one after another."""

import math

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined
from tuisig.core.streams import GOLDEN, uniform

CERTAIN = 1000.0  # a hazard that no waiting time outlasts, since the longest is 37


@inlined
def reserve(run: Record, count: int) -> int:
    """A key whose first `count` numbers nothing else will use."""
    key: int = run.stream
    run.stream = key + count * GOLDEN
    return key


@inlined
def next_uniform(run: Record) -> float:
    return float(uniform(reserve(run, 1), 0))


@inlined
def next_below(run: Record, limit: int) -> int:
    return int(next_uniform(run) * limit)


@inlined
def next_exponential(run: Record) -> float:
    return -math.log(next_uniform(run))


def hazard_of(probability: float) -> float:
    """The waiting time that one ostension uses up, so that noise strikes it with this probability."""
    return -math.log1p(-probability) if probability < 1 else CERTAIN


compiled_hazard_of = inlined(hazard_of)


@inlined
def skip_to_noise(run: Record, ostensions: int, hazard: float) -> int:
    """Skips ahead to the next noise event (exponential waiting time), which spares a draw for each ostension.

    Returns how many of these ostensions pass without noise. If not all do, it strikes the next.
    """
    if run.noise_wait >= ostensions * hazard:
        run.noise_wait -= ostensions * hazard
        return ostensions
    passed = min(int(run.noise_wait / hazard), ostensions - 1)
    run.noise_wait = next_exponential(run)
    return passed
