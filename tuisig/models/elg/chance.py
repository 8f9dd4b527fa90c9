"""The random numbers of a lesson, one after another."""

import math

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined
from tuisig.core.streams import GOLDEN, uniform


@inlined
def take(run: Record, count: int) -> int:
    """A key whose first `count` numbers nothing else will use."""
    key: int = run.random
    run.random = key + count * GOLDEN
    return key


@inlined
def chance(run: Record) -> float:
    return float(uniform(take(run, 1), 0))


@inlined
def below(run: Record, limit: int) -> int:
    return int(chance(run) * limit)


def hazard(probability: float) -> float:
    """What one sampling step takes from `quiet`. No exponential number here reaches 1,000."""
    return -math.log1p(-probability) if probability < 1 else 1000.0


compiled_hazard = inlined(hazard)


@inlined
def quiet_steps(run: Record, steps: int, step_hazard: float) -> int:
    """How many of the next sampling steps pass before noise strikes: all, or fewer and then it does."""
    if run.quiet >= steps * step_hazard:
        run.quiet -= steps * step_hazard
        return steps
    passed = min(int(run.quiet / step_hazard), steps - 1)
    run.quiet = -math.log(chance(run))
    return passed
