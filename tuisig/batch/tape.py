"""Where a recorder keeps its points, and the compiled loop that goes from one to the next."""

from typing import NamedTuple

from tuisig.batch.strides import MOST_POINTS
from tuisig.core.arrays import Array
from tuisig.core.block import NEVER, STEPS_COLUMN, Relay
from tuisig.core.compiling import inlined, kernel
from tuisig.core.numba_internals.calling import call_kernel


class Tape(NamedTuple):
    progress: Array  # [run, column]: the block's, as whole numbers
    wanted: Array  # [run]: the block's
    watched: Array  # [run]: the block's
    watches_between: bool  # whether marks are also noted where a run that ended there would have had a point
    early_steps: Array  # the steps of the early points, and then NEVER
    strides: Array  # [run]
    points: Array  # [run, slot, measure]: a slot for each of `early_steps`, and then those on the run's stride
    last_marks: Array  # [run, agent]
    changed: Array  # [run, agent]: the last step at which her mark was seen to be new


class Readings(NamedTuple):
    """Where measuring leaves its results."""

    values: Array  # [run, column]
    columns: Array  # [measure]
    marks: Array  # [run, agent]


@kernel
def follow(tape: Tape, readings: Readings, relay: Relay, step: int, goal: int, is_measured: bool) -> tuple[int, int]:
    """Keeps the point at this step, if it was just measured, and those up to `goal` that the relay can reach.

    Returns the last step that it kept, and the next point, for which it has set `wanted` and `watched`.
    """
    early = 0
    while True:
        while tape.early_steps[early] < step:
            early += 1
        if is_measured:
            _keep(tape, readings, step, early)
        point = _plan(tape, step, tape.early_steps[early + (tape.early_steps[early] == step)])
        is_measured = (
            point <= min(goal, relay.last_step)
            and call_kernel(relay.player, relay.arrays, step, point)
            and call_kernel(relay.surveyor, relay.arrays, relay.survey, relay.rows)
        )
        if not is_measured:
            return step, point
        step = point


@inlined
def _plan(tape: Tape, step: int, early_step: int) -> int:
    """The next point that any run needs, or NEVER if all have stopped."""
    least = NEVER
    for run in range(len(tape.strides)):
        if tape.progress[run, STEPS_COLUMN] >= step:
            least = min(least, tape.strides[run])
    if least == NEVER:
        return NEVER
    while tape.watches_between and least > 1 and step < MOST_POINTS * least // 2:
        least //= 2
    point = min(step - step % least + least, early_step)
    for run in range(len(tape.strides)):
        tape.watched[run] = tape.progress[run, STEPS_COLUMN] >= step
        tape.wanted[run] = tape.watched[run] and (point == early_step or point % tape.strides[run] == 0)
    return point


@inlined
def _keep(tape: Tape, readings: Readings, step: int, early: int) -> None:
    first, is_early = len(tape.early_steps), tape.early_steps[early] == step
    for run in range(len(tape.strides)):
        if tape.progress[run, STEPS_COLUMN] != step:
            continue
        _note_marks(tape, readings.marks, run, step)
        if is_early:
            _copy(tape, readings, run, early)
        if step % tape.strides[run] == 0:
            if first + step // tape.strides[run] == tape.points.shape[1]:
                _thin(tape, run, first)
            _copy(tape, readings, run, first + step // tape.strides[run])


@inlined
def _note_marks(tape: Tape, marks: Array, run: int, step: int) -> None:
    for agent in range(marks.shape[1]):
        is_new = marks[run, agent] != tape.last_marks[run, agent]
        tape.changed[run, agent] = step if is_new else tape.changed[run, agent]
        tape.last_marks[run, agent] = marks[run, agent]


@inlined
def _copy(tape: Tape, readings: Readings, run: int, slot: int) -> None:
    for measure in range(len(readings.columns)):
        tape.points[run, slot, measure] = readings.values[run, readings.columns[measure]]


@inlined
def _thin(tape: Tape, run: int, first: int) -> None:
    """A run that has outlasted its slots keeps every other point."""
    for slot in range(MOST_POINTS // 2):
        for measure in range(tape.points.shape[2]):
            tape.points[run, first + slot, measure] = tape.points[run, first + 2 * slot, measure]
    tape.strides[run] *= 2
