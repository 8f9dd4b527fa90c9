"""A validated experiment and its cases."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tuisig.errors import InputError
from tuisig.experiment.document import inline
from tuisig.experiment.edges import EdgeList
from tuisig.experiment.keys import suggestion
from tuisig.experiment.parameters import Change, Measure, Parameters
from tuisig.experiment.setup import Criterion, Setup


def plain(value: Any) -> Any:
    """A parameter's value as a file would give it."""
    if isinstance(value, Change):
        return {"at": value.at, "set": {key: plain(item) for key, item in value.set.items()}}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return str(value.path) if isinstance(value, EdgeList) else value


def brief(value: Any) -> str:
    """A value for a label, without the tail that 1/3 or 0.1 + 0.2 has."""
    return re.sub(r"\d+\.\d{9,}(e-\d+)?", lambda number: f"{float(number[0]):.6g}", inline(value))


def _digest(value: Any) -> str:
    def encode(item: Any) -> Any:
        return item.digest if isinstance(item, EdgeList) else plain(item)

    return hashlib.sha256(json.dumps(value, sort_keys=True, default=encode).encode()).hexdigest()


@dataclass(frozen=True)
class Case:
    """One cell of the grid of named cases and swept values."""

    index: int
    name: str  # empty if it has none
    varied: dict[str, Any]  # each key that differs between cases; None where this case has no use for it
    given: dict[str, Any]  # the parameters written for this case, less those that it does not use
    shown: tuple[str, ...]  # the varied keys that its label needs beside its name
    parameters: Parameters
    seed: int

    @cached_property
    def label(self) -> str:
        """Tells it from the other cases."""
        return self.label_without() or ("defaults" if self.varied else "all runs")

    def label_without(self, *keys: str) -> str:
        values = (f"{key}={brief(self.varied[key])}" for key in self.shown if key not in keys)
        return ", ".join(filter(None, [self.name, *values]))

    @cached_property
    def stream(self) -> int:
        """Decides the random numbers. Runs of cases that share it are paired."""
        p = self.parameters
        dynamics = {
            key: value for key, value in p.values().items() if p.about()[key].dynamics and value != p.default(key)
        }
        return int(_digest([self.seed, p.model, dynamics])[:16], 16)


@dataclass(frozen=True, repr=False)
class Experiment:
    name: str  # the file's stem
    written: dict[str, Any]  # the file's keys, with overrides applied
    setup: Setup
    cases: tuple[Case, ...]
    criteria: tuple[Criterion, ...]
    edge_files: dict[str, EdgeList]  # by the path as written
    dropped: tuple[str, ...] = ()  # keys that overrides have put out of use

    @property
    def title(self) -> str:
        return self.setup.title or self.name

    @property
    def notes(self) -> str:
        return self.setup.notes

    @property
    def runs(self) -> int:
        return self.setup.runs

    @property
    def varied_keys(self) -> list[str]:
        return list(self.cases[0].varied)

    @property
    def measures(self) -> tuple[Measure, ...]:
        """Those that apply to any case."""
        every = self.cases[0].parameters.all_measures
        return tuple(m for m in every if any(m.applies(case.parameters) for case in self.cases))

    @property
    def has_stop(self) -> bool:
        return any(case.parameters.stop != "never" for case in self.cases)

    @cached_property
    def warnings(self) -> list[str]:
        found = [warning for case in self.cases for warning in case.parameters.warnings()]
        if self.dropped:
            found.append(f"With these settings, {' and '.join(self.dropped)} would have no effect, and is left out.")
        if "agents" in self.varied_keys and not any("agents" in case.given for case in self.cases):
            found.append("The cases differ in their number of agents, which follows the network unless it is set.")
        for copy, original in list(self.copies.items())[:1]:
            labels = self.cases[copy].label, self.cases[original].label
            found.append(
                f"Some cases repeat others, and are left out of tests: {labels[0]} is the same as {labels[1]}."
            )
        return list(dict.fromkeys(found))

    @cached_property
    def copies(self) -> dict[int, int]:
        """The cases whose runs are those of an earlier case, each with that case."""
        first: dict[str, int] = {}
        originals = {case.index: first.setdefault(_digest(case.parameters.values()), case.index) for case in self.cases}
        return {index: original for index, original in originals.items() if index != original}

    @cached_property
    def fingerprint(self) -> str:
        """Covers all that the experiment decides about a run's rows."""
        cases = [(case.name, case.stream, case.parameters.values()) for case in self.cases]
        agents = sorted(edges.names for edges in self.edge_files.values())
        return _digest([cases, self.varied_keys, agents, self.setup.record_every, self.setup.record_runs])

    def case(self, which: int | str) -> Case:
        """By name, label or number."""
        if isinstance(which, str) and not which.isdecimal():
            found = [case for case in self.cases if which in (case.name, case.label)]
            if len(found) > 1:
                numbers = ", ".join(str(case.index) for case in found[:20])
                raise InputError(f"Several cases are named {which!r}. Give one of their numbers: {numbers}.")
        else:
            found = [case for case in self.cases if case.index == int(which)]
        if not found:
            hint = suggestion(which, (case.label for case in self.cases))
            raise InputError(f"There is no case {which!r}; the cases are 0 to {len(self.cases) - 1}.{hint}")
        return found[0]

    def __repr__(self) -> str:
        return f"<Experiment {self.title!r}: {len(self.cases)} × {self.runs} runs>"
