"""A validated experiment and its cases."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tuisig.core.case import Case
from tuisig.core.files import Files
from tuisig.core.keys import suggestion
from tuisig.core.parameters import Measure
from tuisig.core.values import digest
from tuisig.errors import InputError
from tuisig.experiment.setup import Criterion, Setup


@dataclass(frozen=True, repr=False)
class Experiment:
    name: str  # the file's stem
    written: dict[str, Any]  # the file's keys, with overrides applied
    setup: Setup
    cases: tuple[Case, ...]
    criteria: tuple[Criterion, ...]
    files: Files  # those that its keys name
    dropped: tuple[str, ...] = ()  # keys that overrides have put out of use

    @property
    def title(self) -> str:
        return self.setup.title or self.name

    @property
    def notes(self) -> str:
        return self.setup.notes

    @property
    def has_code(self) -> bool:
        return any(file.is_code for file in self.files.known.values())

    @property
    def runs(self) -> int:
        return self.setup.runs

    @property
    def varied_keys(self) -> list[str]:
        return list(self.cases[0].varied)

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        """Those that apply to any case."""
        found = {measure.name: measure for case in self.cases for measure in case.measures}
        order = [measure.name for measure in self.cases[0].parameters.all_measures]
        return tuple(found[name] for name in dict.fromkeys([*order, *found]) if name in found)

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
        originals = {
            case.index: first.setdefault(f"{case.identity} {case.parameters.max_steps}", case.index)
            for case in self.cases
        }
        return {index: original for index, original in originals.items() if index != original}

    @cached_property
    def fingerprint(self) -> str:
        """Covers all that the experiment decides about a run's rows."""
        cases = [(case.name, case.identity, case.parameters.max_steps) for case in self.cases]
        return digest([cases, self.varied_keys, self.setup.record_every, self.setup.record_runs])

    def require_consent(self) -> None:
        """Every command that would run an experiment calls this first."""
        self.files.require_consent()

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

    def __getstate__(self) -> dict[str, Any]:
        """Measures hold lambdas, which do not pickle."""
        return {key: value for key, value in vars(self).items() if key != "measures"}
