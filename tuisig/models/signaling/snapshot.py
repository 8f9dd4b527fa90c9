"""What a signaling game looks like at one step."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from tuisig.core.arrays import Integers, Reals
from tuisig.population.snapshot import PopulationSnapshot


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
class SignalingSnapshot(PopulationSnapshot):
    """In a pair, agent 0 has the sender's sender urns and the receiver's receiver urns, and is the only one."""

    urns: dict[int, Urns]  # by agent
    words: Integers  # all that anyone knows, oldest first
    usage: Reals  # [word]: the chance that a random agent says it; the rest is black balls
    play: Play | None  # the last one
