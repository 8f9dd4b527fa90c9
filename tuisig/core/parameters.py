"""What every model's parameters have: a run's length, its changes, its measures and its costs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, field_validator

from tuisig.core.expressions import EXAMPLE, Expression
from tuisig.core.files import Files
from tuisig.core.keys import About, Choice, Conflict, Keys, Need, NotTruth, as_list

MOST_STEPS = 10**15
MOST_RUN_BYTES = 16 * 10**9
# The keys that hold for all cases, and the columns that all results have.
RESERVED_NAMES = (
    *("title", "notes", "runs", "seed", "cases", "sweep", "sample", "samples", "paired", "criteria", "compare"),
    *("watch", "watch_case", "watch_speed", "tour", "record_every", "record_runs", "measures", "trust"),
    *("case", "name", "run", "step", "steps", "converged"),
)

Size = Annotated[int, Field(ge=1, le=1024), NotTruth]
Dynamics = Annotated[
    int,
    Field(ge=1),
    NotTruth,
    About("The edition of the model's rules that a saved file needs. The changelog tells them apart.", in_stream=False),
]


@dataclass(frozen=True)
class Measure:
    """A column of the results."""

    name: str
    help: str
    kind: Literal["real", "count", "flag"] = "real"  # a flag is 0 or 1
    limits: Callable[[Any], tuple[float, float]] = lambda p: (0, math.inf)  # for fixed scales; inf where there is none
    applies: Callable[[Any], bool] = lambda p: True
    is_traced: bool = False  # the report follows it over time, beside the headline
    is_clock: bool = False  # it would have gone on growing in a run that max_steps cut off


@dataclass(frozen=True)
class Table:
    """A CSV file with some rows for each recorded run. A block gives its numbers, and the store keeps those."""

    name: str
    help: str
    spell: Callable[[Any, Any], Any] = lambda p, columns: columns  # turns one run's stored columns into the file's
    has_since: bool = False  # gains the first recorded step from which each row has kept its mark (`Block.marks`)


class Change(Keys):
    at: Annotated[int, Field(ge=0, le=MOST_STEPS), NotTruth, About("The steps before it takes effect.")]
    set: Annotated[dict[str, Any], Field(min_length=1), About("The new values.")]


class Parameters(Keys):
    """One case's model, with every default filled in. A released default never changes."""

    all_measures: ClassVar[tuple[Measure, ...]]  # the first is the headline, unless that is overridden
    tables: ClassVar[tuple[Table, ...]] = ()
    size_key: ClassVar[str] = "model"  # the key to blame for a run that is too large
    oldest_dynamics: ClassVar[int] = 1  # the first edition whose kernel is still this one

    model: Annotated[str, About("The model.")]
    dynamics: Dynamics = 1
    max_steps: Annotated[
        int, Field(ge=1, le=MOST_STEPS), NotTruth, About("A run ends here at the latest.", in_stream=False)
    ] = 10_000
    changes: Annotated[
        tuple[Change, ...],
        BeforeValidator(as_list),
        WithJsonSchema({"description": "a list such as [{at: 1000, set: {KEY: VALUE}}]"}),
        About("Sets parameters during a run, after exactly `at` steps.", in_stream=False),
    ] = ()
    stop: Annotated[
        str,
        Choice,
        Field(pattern="^never$"),
        WithJsonSchema({"const": "never"}),
        About("What ends a run early.", in_stream=False),
    ] = "never"
    test_every: Annotated[
        Annotated[int, Field(ge=1, le=MOST_STEPS), NotTruth] | None,
        About(
            "Steps between tests of the stop.",
            (Need(lambda p: p.stop != "never", "it needs a stop"),),
            in_stream=False,
            default="as the model's page says",
        ),
    ] = None

    @field_validator("stop", mode="wrap")
    @classmethod
    def _take_a_test(cls, value: Any, take_a_choice: Callable[[Any], str]) -> str:
        is_test = isinstance(value, str) and any(sign in value for sign in ("<", ">", "=", "≤", "≥", "not "))
        return str(Expression(value)) if is_test else take_a_choice(value)

    @classmethod
    def allowed(cls, key: str) -> str:
        return f"{super().allowed(key)}, or {EXAMPLE}" if key == "stop" else super().allowed(key)

    @classmethod
    def knows(cls, key: str) -> bool:
        return key in cls.about()

    @cached_property
    def stop_test(self) -> Expression | None:
        """The stop, if it is a test of the measures and not one of the model's own."""
        return None if self.stop.isidentifier() else Expression(self.stop)

    @classmethod
    def with_files(cls, values: dict[str, Any], files: Files) -> tuple[type[Self], dict[str, Any]]:
        """Reads the files that keys name. A file may bring keys of its own, and so a subclass to validate with."""
        return cls, values

    @classmethod
    def keys_elsewhere(cls, files: Files) -> dict[str, str]:
        """Keys that it would have with other files, each with what it needs."""
        return {}

    @classmethod
    def is_taken(cls, name: str) -> bool:
        """Whether a user's key or column must not have this name."""
        columns = (*RESERVED_NAMES, *(measure.name for measure in cls.all_measures))
        return name in cls.model_fields or name in columns or hasattr(cls, name) or name.startswith(("_", "model_"))

    @classmethod
    def alike(cls, cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """For each case of an experiment, values to add so that its defaults do not confound the comparison."""
        return [{} for _ in cases]

    @property
    def step_name(self) -> str:
        """What one step is called."""
        return "step"

    @property
    def headline(self) -> str:
        """The measure to show where there is room for only one."""
        return self.measures[0].name

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(measure for measure in self.all_measures if measure.applies(self))

    @property
    def steps_between_tests(self) -> int:
        """Of the stop, unless `test_every` is set."""
        return 1

    @property
    def phases(self) -> tuple[tuple[int, Self], ...]:
        """The parameters in force from each step on: those at the start, then one entry per change."""
        return ((0, self), *self._later_phases) if self.changes else ((0, self),)

    @cached_property
    def _later_phases(self) -> tuple[tuple[int, Self], ...]:
        phases = [(0, self)]
        for change in sorted(self.changes, key=lambda change: change.at):
            phases.append((change.at, phases[-1][1].changed(change.set)))
        return tuple(phases[1:])

    def changed(self, values: dict[str, Any]) -> Self:
        """The parameters after a change."""
        return self.model_validate({**self.values(), **values, "changes": ()})

    def at(self, step: int) -> Self:
        """The parameters in force after `step` steps."""
        return next(phase for start, phase in reversed(self.phases) if start <= step)

    def values(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.about()}

    def value(self, key: str) -> Any:
        """None for a key that it does not have."""
        return getattr(self, key) if key in self.about() else None

    def number(self, key: str) -> float:
        """A key's value for an expression; NaN if it is not a number here."""
        value = self.value(key)
        return value if isinstance(value, int | float) else math.nan

    def departures(self) -> dict[str, Any]:
        """The values that are not at their defaults."""
        return {key: getattr(self, key) for key in self.model_fields_set if getattr(self, key) != self.default(key)}

    def default(self, key: str) -> Any:
        field = type(self).__pydantic_fields__[key]
        return (
            field.get_default(call_default_factory=True, validated_data=vars(self))
            if field.default_factory
            else field.default
        )

    def is_in_stream(self, key: str) -> bool:
        """A key that only a later change puts to use is not, or `changes` would decide the steps before it."""
        about = self.about()[key]
        return about.in_stream and (not self.changes or all(need.met(self) for need in about.needs))

    def unmet_need(self, key: str) -> Need | None:
        """Why a key has no effect at any time of a run, if so."""
        for need in self.about()[key].needs:
            if not (need.met(self) or (self.changes and any(need.met(phase) for _, phase in self._later_phases))):
                return need
        return None

    def may_change(self, key: str) -> bool:
        """Whether `changes` can set a key during a run."""
        return key in self.about() and self.about()[key].may_change

    @property
    def step_nanoseconds(self) -> float:
        """A rough cost, before any run has been timed. It sizes the first tasks and answers --dry-run."""
        return 50

    @property
    def start_seconds(self) -> float:
        """Roughly what it takes to set a run up."""
        return self.run_bytes / 2e9

    @property
    def run_bytes(self) -> int:
        """Roughly the memory that one run starts with."""
        return 1000

    @property
    def grown_bytes(self) -> int:
        """Roughly the most memory that one run takes, by `max_steps`."""
        return self.run_bytes

    @property
    def side_by_side(self) -> int:
        """The runs that a block needs for its kernel to reach full speed."""
        return 1

    def warnings(self) -> list[str]:
        """What is allowed, but may surprise."""
        return []

    def check(self) -> None:
        """Raises a `Conflict` for a combination with no meaning."""
        if self.dynamics > (latest := self.default("dynamics")):
            raise Conflict("dynamics", f"this file is from a newer tuisig; this one has dynamics {latest}. Upgrade")
        if self.run_bytes > MOST_RUN_BYTES:
            size, limit = self.run_bytes / 1e9, MOST_RUN_BYTES / 1e9
            raise Conflict(self.size_key, f"one run would take about {size:,.0f} GB; the limit is {limit:.0f} GB")
