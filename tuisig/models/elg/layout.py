"""Where a block of Evolutionary Language Games keeps its state.

A population holds few distinct matrices, so agents share them: each points to a slot in the run's pool
of languages. A slot's numbers are A, in rows of whole vectors, then 1 / each column's sum and
1 / each row's sum, from which P and Q follow by one product.

A matrix is crisp if it is k times a P of 0s and 1s. Then k rounds without noise copy it exactly.
"""

from typing import NamedTuple

from tuisig.core.arrays import Record, record
from tuisig.core.compiling import inlined
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import as_vectors
from tuisig.models.elg.sizes import WIDTH

RUN_FIELDS = {
    "stream": "i8",  # the key of the present lesson's next random number
    "noise_wait": "f8",  # the exponential waiting time that is left before the next noise event
    "ostensions": "f8",
    "free_count": "i8",  # of `free_slots`
    "own_payoffs": "f8",  # the sum of what each agent would earn with herself
    "drift": "f8",  # the most that any fitness can have moved since the sums were rebuilt
    "ceiling": "f8",  # no fitness was above this when it was worked out
    "drift_at_ceiling": "f8",
    "network_fitness": "f8",  # the sum of all fitnesses, where the stop rule needs it on a network
    "tracks_network": "?",  # whether that sum is being kept
    # The last lesson.
    "student": "i8",
    "teacher_count": "i8",
    "changed": "?",
}
AGENT = record(
    language="i8",
    k_learn="i2",
    teachers="i2",
    learns="?",
    is_newcomer="?",  # turnover has brought her
    p_mutation="f8",
    hazard="f8",
)
LANGUAGE = record(
    speakers="i8",
    crisp_rounds="i8",  # k if the matrix is crisp, and otherwise 0
    own_payoff="f8",
    fitness_bound="f8",  # its last known fitness plus the drift then; less the drift now, a lower bound
    # Worked out when it is measured.
    speaking_hash="i8",  # of P; 0 until then
    mark="i8",  # a hash of its likeliest signals; 0 until then
    information="f8",
    fitness="f8",
)
MIXED_ROW = record(language="i8", row="i8", draws="i8", key="i8")  # `key` is that of its random numbers


class Game(NamedTuple):
    """All runs, or through `part_of` one."""

    settings: Span
    runs: Span
    agents: Span  # [run, agent]
    languages: Span  # [run, slot]
    matrices: Span  # [run, slot, number]
    likeliest: Span  # [run, slot, object]: a signal or NO_WORD, once the language has been measured
    free_slots: Span  # [run, slot]: a stack
    crisp_slots: Span  # [run, bucket]: a slot whose crisp matrix has hashed here
    sums: Span  # [run, P or Q, object, signal], over all agents
    last_teachers: Span  # [run, teacher]
    receivers: Span  # each agent's neighbours, from her entry in `starts` on
    starts: Span
    learners: Span  # [run, learner]: the agents whom turnover may replace
    # Scratch space, which holds nothing from one step to the next.
    sources: Span  # the languages that a lesson samples
    successors: Span  # what the students will be, until they take their place
    wheel: Span  # [candidate]: running sums of fitness
    stray_draws: Span  # [object]: draws from a teacher that noise has replaced
    mixed_rows: Span  # teachers' rows that have several signals, and wait to be sampled


class Shape(NamedTuple):
    objects: int
    vectors: int  # in a row
    slot_size: int  # in numbers
    on_network: bool  # other than the complete one
    by_generation: bool


@inlined
def shape_of(settings: Record, objects: int, wide: bool, is_plain: bool) -> Shape:
    """Where the flags are constants, the compiler drops the code that they rule out. So may `objects` be, or else 0."""
    vectors = settings.row_vectors if wide else 1
    on_network, by_generation = settings.stores_links and not is_plain, settings.update_generation and not is_plain
    return Shape(objects or settings.objects, vectors, settings.slot_size, on_network, by_generation)


@inlined
def matrix(game: Game, shape: Shape, slot: int) -> tuple[Span, Span, Span]:
    """A slot's vectors of A, its vectors of column factors, and its row factors."""
    numbers, cells = game.matrices + slot * shape.slot_size, shape.objects * shape.vectors
    weights = as_vectors(numbers, WIDTH)
    return weights, weights + cells, numbers + (cells + shape.vectors) * WIDTH


@inlined
def population_sums(game: Game, shape: Shape) -> tuple[Span, Span]:
    """The vectors of the sum of all P, and of all Q."""
    speaking = as_vectors(game.sums, WIDTH)
    return speaking, speaking + shape.objects * shape.vectors
