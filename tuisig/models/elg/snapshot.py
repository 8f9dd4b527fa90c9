"""What an Evolutionary Language Game looks like at one step."""

from dataclasses import dataclass
from typing import NamedTuple

from tuisig.core.arrays import Integers, Reals
from tuisig.population.snapshot import PopulationSnapshot


class Lesson(NamedTuple):
    student: int
    teachers: tuple[int, ...]
    changed: bool  # whether the student's matrix did


@dataclass(frozen=True, repr=False)
class ElgSnapshot(PopulationSnapshot):
    """All matrices are [object, signal]."""

    agents: Integers  # whose matrices follow
    association: Reals  # A, for each of `agents`
    speaking: Reals  # P
    hearing: Reals  # Q
    mean_association: Reals  # over the whole population
    mean_speaking: Reals
    mean_hearing: Reals
    fitness: Reals  # [agent]
    genes: dict[str, Reals]  # k_learn, teachers and p_mutation, each [agent]
    lesson: Lesson | None  # the last one
