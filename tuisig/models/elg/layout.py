"""Where a block of Evolutionary Language Games keeps its state.

A population holds few distinct matrices, so agents share them: each points to a slot in the run's pool
of languages. A slot's numbers are A, in rows of whole vectors, then 1 / each column's sum and
1 / each row's sum, from which P and Q follow by one product.
"""

from typing import NamedTuple

from tuisig.core.arrays import Record, record
from tuisig.core.compiling import inlined
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import as_vectors

WIDTH = 8

RUN_FIELDS = {
    "random": "i8",  # the stream of the lesson in hand
    "quiet": "f8",  # an exponential number that each sampling step eats into; noise strikes where it runs out
    "ostensions": "f8",
    "spare": "i8",  # free slots
    "own_payoffs": "f8",  # the sum of what each agent would earn with herself
    "drift": "f8",  # the most that any fitness can have moved since the sums were rebuilt
    "ceiling_drift": "f8",  # the drift when the ceiling was worked out
    "ceiling": "f8",  # no agent's fitness was higher then
    "network_fitness": "f8",  # the sum of all fitnesses, where the stop rule needs it on a network
    "student": "i8",  # the last lesson's
    "taught_by": "i8",
    "changed": "?",
}
AGENT = record(language="i8", k_learn="i4", teachers="i4", p_mutation="f8", hazard="f8")
LANGUAGE = record(
    speakers="i8",
    crisp="i8",  # k, if A is k times a P of 0s and 1s, so that k noiseless rounds copy it; otherwise 0
    own_payoff="f8",
    assured="f8",  # its fitness when last worked out plus the drift then; less the drift now, a lower bound
    # Worked out when first measured.
    name="i8",
    mark="i8",  # a hash of its likeliest signals
    information="f8",
    fitness="f8",
)


class Game(NamedTuple):
    """All runs, or through `of_run` one."""

    settings: Span
    runs: Span
    agents: Span  # [run, agent]
    languages: Span  # [run, slot]
    matrices: Span  # [run, slot, number]
    spare: Span  # [run, slot]: a stack of free slots
    index: Span  # [run, bucket]: a slot whose crisp matrix has hashed here
    sums: Span  # [run, P or Q, object, signal], over all agents
    teachers: Span  # the last lesson's
    sources: Span  # their languages
    pupils: Span  # agents who are taught, but not yet in the population
    wheel: Span  # [agent]
    garbled: Span  # [object]: draws that noise has replaced, in the rounds in hand
    mixed_rows: Span
    senders: Span
    receivers: Span
    starts: Span


class Shape(NamedTuple):
    objects: int
    chunks: int  # vectors in a row
    stride: int  # numbers in a slot


@inlined
def of_run(game: Game, run: int) -> Game:
    settings = game.settings[0]
    return Game(
        game.settings,
        game.runs + run,
        game.agents + run * settings.agents,
        game.languages + run * settings.slots,
        game.matrices + run * settings.slots * settings.stride,
        game.spare + run * settings.slots,
        game.index + run * settings.buckets,
        game.sums + run * 2 * settings.objects * settings.chunks * WIDTH,
        game.teachers,
        game.sources,
        game.pupils,
        game.wheel,
        game.garbled,
        game.mixed_rows,
        game.senders,
        game.receivers + run * settings.links * settings.own_links,
        game.starts + run * (settings.agents + 1) * settings.own_links,
    )


@inlined
def shape_of(settings: Record, wide: bool) -> Shape:
    return Shape(settings.objects, settings.chunks if wide else 1, settings.stride)


@inlined
def matrix(game: Game, shape: Shape, slot: int) -> tuple[Span, Span, Span]:
    """A slot's vectors of A, its vectors of column factors, and its row factors."""
    numbers, cells = game.matrices + slot * shape.stride, shape.objects * shape.chunks
    counts = as_vectors(numbers, WIDTH)
    return counts, counts + cells, numbers + (cells + shape.chunks) * WIDTH


@inlined
def population_sums(game: Game, shape: Shape) -> tuple[Span, Span]:
    speaking = as_vectors(game.sums, WIDTH)
    return speaking, speaking + shape.objects * shape.chunks
