"""The one interface to both models: a block of runs of one case that advance together."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from tuisig.engines import networks
from tuisig.engines.snapshots import Integers, Reals, Snapshot
from tuisig.engines.spans import record, zeros
from tuisig.experiment.experiment import Case
from tuisig.experiment.parameters import Parameters

Checkpoint = dict[str, bytes]
P = TypeVar("P", bound=Parameters)

# Sums carry rounding errors near 1e-13, which must not decide a criterion such as fitness >= 4.
DECIMALS = 11
NEVER = 2**62
RUN_FIELDS = {"key": "i8", "steps": "i8", "converged": "?"}


class Block(ABC, Generic[P]):
    """Each run in it is the same to the bit as in any other block, however it is advanced."""

    derived_rules: ClassVar[dict[str, str]]  # what the kernel reads beside the parameters
    state_arrays: ClassVar[tuple[str, ...]]  # the arrays that a checkpoint must hold

    arrays: Any  # a named tuple of all that the kernel is given

    def __init__(self, case: Case, runs: range) -> None:
        self.case = case
        self.runs = runs
        self.step = 0  # of the runs that have not stopped
        self.parameters = cast(P, case.parameters)  # those in force
        self.rules = zeros(1, _rules_dtype(type(self), type(case.parameters)))
        self.links = networks.build_links(self.parameters, case.stream, runs)
        self._measured = np.zeros(len(runs), _measures_dtype(type(case.parameters)))
        self._table = self._measured.view(np.float64).reshape(len(runs), -1)
        self._rounded = np.array([measure.kind == "real" for measure in case.parameters.all_measures])
        self.arrays = self._allocate()
        self._enter_phase()
        self._start((case.stream + 2**63) % 2**64 - 2**63)  # as an int64

    @property
    def steps(self) -> Integers:
        return cast(Integers, self.arrays.runs["steps"].copy())

    @property
    def converged(self) -> NDArray[np.bool_]:
        return cast(NDArray[np.bool_], self.arrays.runs["converged"].copy())

    @property
    def finished(self) -> bool:
        return self.step >= self.case.parameters.max_steps or bool(self.arrays.runs["converged"].all())

    def advance(self, steps: int) -> None:
        """Takes each run `steps` further, or to its end."""
        goal = min(self.step + steps, self.case.parameters.max_steps)
        while self.step < goal:
            until = min(goal, self._next_change)
            self._run(until)
            self.step = until
            if until == self._next_change:
                self._enter_phase()

    def measure(self) -> Reals:
        """[run, measure], with a column for each of `all_measures`."""
        return self.rounded(self.peek(0))

    def peek(self, since: int) -> Reals:
        """The same, unrounded and only until the next call. Runs that stopped before a step are passed over."""
        self._measure(self._measured, since)
        return self._table

    def rounded(self, values: Reals) -> Reals:
        return np.where(self._rounded, values.round(DECIMALS) + 0.0, values)

    def revise(self, case: Case) -> None:
        """Goes on as a case that differs only in changes from this step on, or in `max_steps`."""
        self.case, self.step = case, int(self.steps.max())
        if any(change.at >= self.step for change in case.parameters.changes):
            self.arrays.runs["converged"] = False
        self._enter_phase()

    def save(self) -> Checkpoint:
        return {"step": str(self.step).encode(), **{name: self._state(name).tobytes() for name in self.state_arrays}}

    def _state(self, name: str) -> Any:
        return getattr(self.arrays, name)

    def restore(self, checkpoint: Checkpoint) -> None:
        """Takes up a checkpoint of the same runs."""
        for name in self.state_arrays:
            array = getattr(self.arrays, name)
            saved = np.frombuffer(checkpoint[name], array.dtype)
            if len(array) != len(saved):
                array = zeros(len(saved), array.dtype)
                self.arrays = self.arrays._replace(**{name: array})
            array[:] = saved
        self.step = int(checkpoint["step"])
        self._enter_phase()

    def snapshot(self, agents: Sequence[int] | None = None) -> Snapshot:
        """The first run, with the urns or matrices of some agents or all."""
        p, run = self.case.parameters, self.arrays.runs[0]
        values = zip(p.all_measures, self.measure()[0].tolist(), strict=True)
        return self._snapshot(
            agents,
            step=int(run["steps"]),
            converged=bool(run["converged"]),
            finished=bool(run["converged"]) or self.step >= p.max_steps,
            parameters=self.parameters,
            measures={m.name: value if m.kind == "real" else int(value) for m, value in values if m.applies(p)},
            languages=self.languages(0),
        )

    def _enter_phase(self) -> None:
        """Hands the kernel the parameters that are in force from this step on."""
        changes = self.case.parameters.changes
        before, self.parameters = self.parameters, cast(P, self.case.parameters.at(self.step))
        p = self.parameters
        if p.bridges != before.bridges:
            self.links = networks.build_links(p, self.case.stream, self.runs)
        self.arrays = self.arrays._replace(**{name: array.ravel() for name, array in self.links._asdict().items()})
        self._next_change = min((c.at for c in changes if c.at > self.step), default=NEVER)
        rules = _parameter_rules(p) | {
            "runs": len(self.runs),
            "links": p.links,
            "stores_links": networks.is_stored(p),
            "own_links": networks.is_random(p),
            "links_since": max((c.at for c in changes if c.at <= self.step and "bridges" in c.set), default=0),
        }
        rules |= self._apply(p)
        if p.stop == "never" or self._next_change < NEVER:
            rules["test_every"] = NEVER
        self.rules[0] = tuple(rules[name] for name in self.rules.dtype.names or ())

    @abstractmethod
    def languages(self, run: int) -> Integers:
        """[agent, state or object]: the likeliest word, in a run that was just measured."""

    @abstractmethod
    def _allocate(self) -> Any: ...

    @abstractmethod
    def _apply(self, p: P) -> dict[str, Any]:
        """Writes parameters into the arrays that hold them, and returns the derived rules."""

    @abstractmethod
    def _start(self, stream: int) -> None: ...

    @abstractmethod
    def _run(self, until: int) -> None: ...

    @abstractmethod
    def _measure(self, measured: NDArray[np.void], since: int) -> None: ...

    @abstractmethod
    def _snapshot(self, agents: Sequence[int] | None, **common: Any) -> Snapshot: ...


def _parameter_rules(p: Parameters) -> dict[str, Any]:
    """Each number under its own name, and a flag such as `stop_success` for each choice."""
    rules: dict[str, Any] = {}
    for key, value in p.values().items():
        for choice in _choices(type(p))[key]:
            rules[f"{key}_{choice}"] = choice in value if isinstance(value, tuple) else choice == value
        if isinstance(value, int | float):
            rules[key] = value
    return rules


@cache
def _measures_dtype(model: type[Parameters]) -> np.dtype[np.void]:
    return record(**{measure.name: "f8" for measure in model.all_measures})


@cache
def _choices(model: type[Parameters]) -> dict[str, list[str]]:
    return {key: model.choices(key) for key in model.about()}


@cache
def _rules_dtype(block: type[Block[Any]], model: type[Parameters]) -> np.dtype[np.void]:
    kinds = {bool: "?", int: "i8", float: "f8"}
    fields = {name: kinds[type(value)] for name, value in _parameter_rules(model.model_validate({})).items()}
    shared = {
        "runs": "i8",
        "links": "i8",
        "test_every": "i8",
        "links_since": "i8",
        "stores_links": "?",
        "own_links": "?",
    }
    return record(**fields, **shared, **block.derived_rules)
