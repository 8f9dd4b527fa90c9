"""How fast a run is shown, in steps per second."""

import math

from tuisig.core.case import Case
from tuisig.tui.engine.watch import Watch
from tuisig.tui.view import view_of

SPEEDS = (*(factor * 10**power for power in range(7) for factor in (1, 2, 5)), math.inf)  # for + and -
SHOW_SECONDS = 45
GENTLE_START = {1: 1, 4: 0.5, 8: 1, 14: 2, 30: 5, 120: 20}  # until each step, at most this speed


def natural_speed(case: Case) -> float:
    """One at which most of what happens takes under a minute."""
    p = case.parameters
    steps = min(max([view_of(case).natural_steps, *(2 * change.at for change in p.changes)]), p.max_steps)
    return min(SPEEDS[:-1], key=lambda speed: abs(math.log(speed * SHOW_SECONDS / steps)))


def opening_speed(watch: Watch, is_overridden: bool = False) -> float:
    """A file's own speed suits the case that it opens. Any other may need more."""
    experiment, natural = watch.experiment, natural_speed(watch.case)
    written = experiment.setup.watch_speed
    if written is None:
        return natural
    is_as_written = watch.case is Watch.opening(experiment).case and not is_overridden
    return written if is_as_written else max(written, natural)


def gentle_speed(step: int, full_speed: float) -> float:
    return min(full_speed, next((speed for until, speed in GENTLE_START.items() if step < until), math.inf))


def faster(speed: float) -> float:
    return next((step for step in SPEEDS if step > speed), speed)


def slower(speed: float) -> float:
    return next((step for step in reversed(SPEEDS) if step < speed), speed)
