"""Finds out how long runs last at least, before they are recorded.

A series depends on its run's end, so a run that may stop needs many points that are later thrown away. Playing its
start once more, unmeasured, costs less than measuring those.
"""

import time
from threading import Event
from typing import Any

from tuisig.batch.strides import default_stride
from tuisig.core.arrays import Integers
from tuisig.core.block import Block
from tuisig.core.pace import Pace
from tuisig.core.parameters import Parameters

# Past about so many steps, playing them takes longer than the measurements that it saves.
SCOUTED_STEPS, SCOUTED_STEPS_PER_AGENT = 4096, 200
MOST_SECONDS = 2.0  # since no checkpoint keeps what the scout has done


def is_worth_scouting(p: Parameters, every: int | None) -> bool:
    """A stop that is a test would be measured all the same, and one of a user's measures need not repeat itself."""
    return p.stop != "never" and not p.stop_test and not every and default_stride(p.max_steps) > 1


def least_ends(scout: Block[Any], stopping: Event) -> Integers:
    """[run]. How far it gets changes no result."""
    horizon = max(SCOUTED_STEPS, SCOUTED_STEPS_PER_AGENT * getattr(scout.parameters, "population", 1))
    pace, deadline = Pace(), time.monotonic() + MOST_SECONDS
    while scout.step < horizon and not scout.finished and not stopping.is_set() and time.monotonic() < deadline:
        pace.advance(scout, horizon - scout.step)
    return scout.steps
