"""The speeds that + and - step through."""

import math

from tuisig.models.signaling.parameters import Signaling
from tuisig.population.parameters import Population

SPEEDS = (*(factor * 10**power for power in range(7) for factor in (1, 2, 5)), math.inf)
SHOW_SECONDS = 45


def natural_speed(p: Population) -> float:
    """One at which most of what happens takes under a minute."""
    if isinstance(p, Signaling):
        steps = max(p.agents, 3) * 90 * p.states**2
    else:
        steps = 200 if p.step_name == "generation" else 100 * p.agents * (5 if p.stop == "fitness" else 1)
    steps = min(max([steps, *(2 * change.at for change in p.changes)]), p.max_steps)
    return min(SPEEDS[:-1], key=lambda speed: abs(math.log(speed * SHOW_SECONDS / steps)))


def faster(speed: float) -> float:
    return next((step for step in SPEEDS if step > speed), speed)


def slower(speed: float) -> float:
    return next((step for step in reversed(SPEEDS) if step < speed), speed)
