"""What a naming game looks like at one step."""

from dataclasses import dataclass
from typing import NamedTuple

from tuisig.core.arrays import Integers, Reals
from tuisig.population.snapshot import PopulationSnapshot


class Talk(NamedTuple):
    """One step."""

    speaker: int
    hearer: int
    word: int
    was_invented: bool
    was_known: bool  # to the hearer, which is a success
    replaced: int  # the agent whom turnover then made blank, or -1


@dataclass(frozen=True, repr=False)
class NamingSnapshot(PopulationSnapshot):
    inventories: dict[int, Integers]  # of the agents that were asked for, each in the order of learning
    sizes: Integers  # [agent]: of all inventories
    words: Integers  # that anyone holds, oldest first
    holders: Integers  # [word]
    usage: Reals  # [word]: the chance that a random agent would say it
    talk: Talk | None  # the last one
