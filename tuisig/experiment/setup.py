"""The keys of an experiment that hold for all its cases."""

import operator
import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tuisig.experiment.keys import About, Choice, Keys, NotTruth, Text, as_list

COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}
CRITERION = re.compile(r"\s*(\w+)\s*(<=|>=|==|<|>)\s*([+-]?(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)\s*")


@dataclass(frozen=True)
class Criterion:
    """A 0/1 column of the results."""

    name: str
    column: str
    comparison: str
    threshold: float

    @classmethod
    def parse(cls, name: str, text: str) -> "Criterion":
        _, column, comparison, threshold, _ = CRITERION.split(text)
        return cls(name, column.lower(), comparison, float(threshold))

    def holds(self, values: Any) -> Any:
        """For a value of `column`, or an array of them."""
        return COMPARISONS[self.comparison](values, self.threshold)

    def __str__(self) -> str:
        return f"{self.column} {self.comparison} {self.threshold:g}"


class Setup(Keys):
    title: Annotated[Text, About("A heading for the screen and the report.")] = ""
    notes: Annotated[Text, About("What the experiment shows, and what to watch.")] = ""
    runs: Annotated[int, Field(ge=1, le=10**8), NotTruth, About("Runs per case.")] = 1
    seed: Annotated[int, Field(ge=0, le=2**63 - 1), NotTruth, About("Decides every random stream.")] = 1
    cases: Annotated[
        tuple[dict[str, Any], ...],
        BeforeValidator(as_list),
        Field(description="a list such as [{name: NAME, KEY: VALUE}]"),
        About("Sets of parameters that override the top level, each with an optional name."),
    ] = ()
    sweep: Annotated[
        dict[str, Annotated[list[Any], Field(min_length=1)]],
        BeforeValidator(lambda value: {} if value is None else value),
        Field(description="KEY: [VALUE, VALUE, ...] for each swept key"),
        About("A grid of values, crossed with the cases. The last key varies fastest."),
    ] = Field(default={})
    criteria: Annotated[
        dict[Text, Annotated[str, Field(pattern=f"^{CRITERION.pattern}$")]],
        BeforeValidator(lambda value: {} if value is None else value),
        Field(description="NAME: COLUMN >= NUMBER for each criterion, with one of < <= == >= >"),
        About("Extra 0/1 columns, each a test of a column at the end of a run."),
    ] = Field(default={})
    compare: Annotated[
        tuple[Annotated[str, Choice], ...],
        BeforeValidator(as_list),
        Field(description="a column or a list of columns"),
        About("Columns to test for differences between cases."),
    ] = ()
    watch: Annotated[
        int, Field(ge=0, le=2**32 - 1), NotTruth, About("The run that the live view opens, unless --run is given.")
    ] = 0
    record_every: Annotated[
        Annotated[int, Field(ge=1, le=10**15), NotTruth] | None,
        About("Steps between points of a series. With null, the stride doubles to keep at most 200 points."),
    ] = None
    record_runs: Annotated[
        int, Field(ge=0, le=10**8), NotTruth, About("Runs per case whose series and languages are kept.")
    ] = 100
