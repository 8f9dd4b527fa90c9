"""What a run looks like at one step. The arrays are copies, so they keep as the run goes on."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.experiment.parameters import Parameters

Reals = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True, repr=False)
class Snapshot:
    step: int
    converged: bool  # the stop rule fired
    finished: bool  # converged, or at max_steps
    parameters: Parameters  # in force at this step
    measures: dict[str, float]
    languages: Integers  # [agent, state or object]: the likeliest word, or NO_WORD

    def __repr__(self) -> str:
        measures = ", ".join(f"{name}={value:.4g}" for name, value in self.measures.items())
        return f"<{type(self).__name__} at step {self.step:,}: {measures}>"


class Status(IntEnum):
    UNSETTLED = 0
    SIGNALING = 1
    POOLING = 2


class Urns(NamedTuple):
    """One agent's balls."""

    words: Integers  # [message]: the word that each message that she knows stands for
    black: Reals  # [state]
    sender: Reals  # [state, message]
    receiver: Reals  # [message, action]


class Play(NamedTuple):
    sender: int
    receiver: int
    state: int
    said: int  # NO_WORD for a black ball that failed
    heard: int  # differs from `said` under noise
    action: int
    invented: bool  # she drew a black ball
    known: bool  # he knew the word


@dataclass(frozen=True, repr=False)
class SignalingSnapshot(Snapshot):
    """In a pair, agent 0 has the sender's sender urns and the receiver's receiver urns, and is the only one."""

    status: NDArray[np.int8]  # [agent]: a Status
    urns: dict[int, Urns]  # by agent
    words: Integers  # all that anyone knows, oldest first
    usage: Reals  # [word]: the chance that a random agent says it; the rest is black balls
    play: Play | None  # the last one


class Lesson(NamedTuple):
    student: int
    teachers: tuple[int, ...]
    changed: bool  # whether the student's matrix did


@dataclass(frozen=True, repr=False)
class ElgSnapshot(Snapshot):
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
