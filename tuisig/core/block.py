"""The one interface to every model: a block of runs of one case that advance together."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Columns, Integers, Reals, record, zeros
from tuisig.core.case import Case
from tuisig.core.parameters import Measure, Parameters
from tuisig.core.settings import settings_dtype, settings_of
from tuisig.core.snapshot import Snapshot
from tuisig.core.streams import run_keys

Checkpoint = dict[str, bytes]
Flags = NDArray[np.bool_]
P = TypeVar("P", bound=Parameters)

# Sums carry rounding errors near 1e-13, which must not decide a criterion such as fitness >= 4.
DECIMALS = 11
NEVER = 2**62


class Relay(NamedTuple):
    """The addresses with which compiled code can take a `KernelBlock` on and measure it."""

    player: int = 0
    surveyor: int = 0
    arrays: int = 0
    survey: int = 0
    rows: int = 0
    last_step: int = 0  # the next needs Python, for a change or a test


def open_block(case: Case, runs: range) -> "Block[Any]":
    return cast(Block[Any], case.model.part("block")(case, runs))


class Block(ABC, Generic[P]):
    """Each run in it is the same to the bit as in any other block, however it is advanced.

    A model's subclass has `_allocate`, `_run` and `_measure`. The other methods at the end are there to override.
    """

    run_fields: ClassVar[dict[str, Any]] = {}  # of `progress`, beside each run's `key`, `steps` and `converged`
    derived_settings: ClassVar[dict[str, str]] = {}  # of `settings`, beside the parameters, `runs` and `test_every`
    state_arrays: ClassVar[tuple[str, ...] | None] = None  # those of `arrays` that a checkpoint holds; None is all

    def __init__(self, case: Case, runs: range) -> None:
        self.case = case
        self.runs = runs
        self.step = 0  # of the runs that have not stopped
        self.parameters = cast(P, case.parameters)  # those in force
        derived = {"runs": "i8", "test_every": "i8"} | self.derived_settings
        self.settings = zeros(1, settings_dtype(case.model.parameters, tuple(derived.items())))
        self.progress = zeros(len(runs), _progress_dtype(type(self)))
        self.progress["key"] = run_keys(case.stream, runs)
        self._measured = np.zeros(len(runs), _measures_dtype(case.model.parameters))
        # The runs that a relay measures, and those whose marks it finds, which include them.
        self.wanted, self.watched = np.zeros((2, len(runs)), np.bool_)
        self._list_columns()
        self.arrays = self._allocate()
        self._enter_phase()
        self._start()

    @property
    def steps(self) -> Integers:
        return cast(Integers, self.progress["steps"].copy())

    @property
    def converged(self) -> Flags:
        return cast(Flags, self.progress["converged"].copy())

    @property
    def finished(self) -> bool:
        return self.step >= self.case.parameters.max_steps or bool(self.progress["converged"].all())

    def advance(self, steps: int) -> None:
        """Takes each run `steps` further, or to its end."""
        goal = min(self.step + steps, self.case.parameters.max_steps)
        while self.step < goal:
            if self._next_test < NEVER and self.finished:
                self.step = goal
                break
            until = min(goal, self.next_change, self._next_test)
            self._run(until)
            self.step = until
            if until == self._next_test:
                self._test_stop()
            if until == self.next_change:
                self._enter_phase()

    def measure(self) -> Reals:
        """[run, measure], with a column for each of the case's measures."""
        return self.rounded(self.peek(np.ones(len(self.runs), np.bool_)))

    def peek(self, wanted: Flags, watched: Flags | None = None) -> Reals:
        """The same for the wanted runs, unrounded and until the next call. `watched` adds runs that need marks."""
        self._measure(self._measured, wanted if watched is None else watched)
        self._table[:, : len(self.kernel_columns)] = self.kernel_values.take(self.kernel_columns, axis=1)
        self._derive_measures(self._columns)
        if own := self.case.own_measures:
            for run in np.flatnonzero(wanted).tolist():
                self._measure(self._measured, np.arange(len(self.runs)) == run)
                snapshot = self._snapshot(self._plain_snapshot(run, self.case.parameters.measures), None, run)
                self._table[run, -len(own.measures) :] = own.take(snapshot, self.when(run, snapshot.step))
        return self._table

    def rounded(self, values: Reals) -> Reals:
        return np.where(self._rounded, values.round(DECIMALS) + 0.0, values)

    def snapshot(self, agents: Sequence[int] | None = None, run: int = 0) -> Snapshot:
        """One run, counted within the block. If the model has agents, with the details of some or of all."""
        self.peek(np.arange(len(self.runs)) == run)
        return self._snapshot(self._plain_snapshot(run, self.case.measures), agents, run)

    def revise(self, case: Case) -> None:
        """Goes on as a case that differs only in its stop, in changes from this step on, or in `max_steps`."""
        before, self.step = self.case.parameters, int(self.steps.max())
        self.case = case
        self._list_columns()
        if case.parameters.stop != before.stop or any(change.at >= self.step for change in case.parameters.changes):
            self.progress["converged"] = False
        self._enter_phase()

    def save(self) -> Checkpoint:
        arrays = {name: self._state(name).tobytes() for name in self._state_names}
        return {"step": str(self.step).encode(), "progress": self.progress.tobytes(), **arrays}

    @property
    def layout(self) -> str:
        """A checkpoint fits only a block that lays its state out alike, which another release may not."""
        return repr([self.progress.dtype, *((name, self._state(name).dtype) for name in self._state_names)])

    def restore(self, checkpoint: Checkpoint) -> None:
        """Takes up a checkpoint of the same runs."""
        self.progress[:] = np.frombuffer(checkpoint["progress"], self.progress.dtype)
        for name in self._state_names:
            array = getattr(self.arrays, name)
            saved = np.frombuffer(checkpoint[name], array.dtype)
            if array.size != saved.size:  # it has grown
                array = zeros(saved.size, array.dtype).reshape(-1, *array.shape[1:])
                self.arrays = self.arrays._replace(**{name: array})
            array[...] = saved.reshape(array.shape)
        self.step = int(checkpoint["step"])
        self._enter_phase()

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies and pickles go through a checkpoint, since the arrays must stay aligned and shared as they are."""
        return type(self), (self.case, self.runs), self.save()

    def __setstate__(self, checkpoint: Checkpoint) -> None:
        self.restore(checkpoint)

    @property
    def _state_names(self) -> tuple[str, ...]:
        return self.arrays._fields if self.state_arrays is None else self.state_arrays

    def _list_columns(self) -> None:
        names, fields = [measure.name for measure in self.case.measures], self._measured.dtype.names or ()
        self._table = np.zeros((len(self.runs), len(names)))
        self._columns = dict(zip(names, self._table.T, strict=True))
        # The kernel's measures come first.
        self.kernel_columns = np.array([fields.index(name) for name in names if name in fields], np.intp)
        self.kernel_values = self._measured.view(np.float64).reshape(len(self.runs), -1)
        self._rounded = np.array([measure.kind == "real" for measure in self.case.measures])

    def when(self, run: int, step: int) -> str:
        """For a message about a run that is counted within the block."""
        return f" (case {self.case.index}, run {self.runs[run]}, {self.parameters.step_name} {step:,})"

    def _plain_snapshot(self, run: int, measures: tuple[Measure, ...]) -> Snapshot:
        progress, values = self.progress[run], zip(measures, self.rounded(self._table[run]).tolist(), strict=False)
        return Snapshot(
            step=int(progress["steps"]),
            converged=bool(progress["converged"]),
            finished=bool(progress["converged"]) or self.step >= self.case.parameters.max_steps,
            parameters=self.parameters,
            measures={measure.name: value if measure.kind == "real" else int(value) for measure, value in values},
        )

    def _test_stop(self) -> None:
        """For a stop that is a test of the measures. The kernel tests the model's own stops."""
        p, going = self.parameters, ~self.progress["converged"]
        assert p.stop_test
        own = self.case.own_measures.measures if self.case.own_measures else ()
        needs_own = any(measure.name in p.stop_test.names for measure in own)
        table = self.rounded(self.peek(going & needs_own, going))
        columns = dict(zip(self._columns, table.T, strict=True)) | {"steps": self.progress["steps"]}
        values = {name: columns[name] if name in columns else p.number(name) for name in p.stop_test.names}
        self.progress["converged"] |= going & (p.stop_test.holds(values) == 1)
        self._next_test += p.test_every or p.steps_between_tests

    def _enter_phase(self) -> None:
        """Hands the kernel the parameters that are in force from this step on."""
        p = self.parameters = cast(P, self.case.parameters.at(self.step))
        self.next_change = min((c.at for c in self.case.parameters.changes if c.at > self.step), default=NEVER)
        settings = settings_of(p, self.case.model.parameters) | self._apply(p)
        is_tested = p.stop != "never" and self.next_change == NEVER
        every = (p.test_every or p.steps_between_tests) if is_tested else NEVER
        settings |= {"runs": len(self.runs), "test_every": NEVER if p.stop_test else every}
        since = settings.get("links_since", 0)  # a new network starts a new round
        self._next_test = self.step + every - (self.step - since) % every if is_tested and p.stop_test else NEVER
        self.settings[0] = tuple(settings[name] for name in self.settings.dtype.names or ())

    @abstractmethod
    def _allocate(self) -> Any:
        """A named tuple of the runs' arrays, which becomes `self.arrays`."""

    @abstractmethod
    def _run(self, until: int) -> None:
        """Takes each run that has not converged to a step, and keeps its `steps` and `converged` up to date."""

    @abstractmethod
    def _measure(self, measured: NDArray[np.void], wanted: Flags) -> None:
        """Fills in a record for each wanted run, with a field for each of `all_measures`. It changes no run."""

    def _apply(self, p: P) -> dict[str, Any]:
        """Writes parameters into the arrays that hold them, and returns the derived settings."""
        return {}

    def _derive_measures(self, columns: Columns) -> None:
        """Fills in those of the parameters' measures that `all_measures` lacks, [run], after `_measure`."""

    def _start(self) -> None:
        """Draws whatever is random about the runs' start."""

    def _state(self, name: str) -> Any:
        """The part of an array that a checkpoint must hold."""
        return getattr(self.arrays, name)

    def _snapshot(self, snapshot: Snapshot, agents: Sequence[int] | None, run: int) -> Snapshot:
        """Adds what the model has to show of a run that was just measured."""
        return snapshot

    def relay(self) -> Relay | None:
        """It holds until the block is next called."""
        return None

    def tables(self) -> dict[str, Columns]:
        """For each of the model's tables, columns of numbers as [run, row, ...], of runs that were just measured."""
        return {}

    def marks(self) -> Integers:
        """[run, row] of the table that has `since`, just measured: a number that changes when the row does."""
        raise NotImplementedError


STEPS_COLUMN = 1  # in `progress`, seen as whole numbers


@cache
def _progress_dtype(block: type[Block[Any]]) -> np.dtype[np.void]:
    return record(key="i8", steps="i8", converged="?", **block.run_fields)


@cache
def _measures_dtype(schema: type[Parameters]) -> np.dtype[np.void]:
    return record(**{measure.name: "f8" for measure in schema.all_measures})
