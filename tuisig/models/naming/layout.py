"""Where a block of naming games keeps its state.

All inventories lie in `words`, each in a stretch of whole chunks. One that is full moves to a stretch twice as long.
"""

from typing import NamedTuple

from tuisig.core.arrays import record
from tuisig.core.simd.spans import Span
from tuisig.models.naming.snapshot import Talk

CHUNK = 16  # words that fill a cache line, and are compared at once
DEALT = 256  # steps whose random numbers are made in one go
MOST_WORDS = 2**31 - 2 * DEALT  # that a run can invent

RUN_FIELDS = dict(
    wins="i8",
    total_words="i8",
    peak_words="i8",
    next_word="i8",  # to be invented
    dissenter="i8",  # the agent who failed the last test for consensus
    **dict.fromkeys(Talk._fields, "i8"),  # the last step
)
AGENT = record(
    chunk="u4",  # where her inventory starts
    size="i4",
    room="i4",
    learns="i4",  # a mask: -1 if she does, and 0 if not
)
DEAL = record(speaker=("i4", DEALT), hearer=("i4", DEALT), chance=("f8", DEALT), choice=("u4", DEALT))


class Game(NamedTuple):
    settings: Span
    runs: Span
    agents: Span  # [run, agent]
    words: Span
    used: Span  # one number: the chunks of `words` that are taken
    deal: Span
    learners: Span  # [run, agent who learns]
    receivers: Span
    starts: Span
    speakers: Span
    hearer_aliases: Span
