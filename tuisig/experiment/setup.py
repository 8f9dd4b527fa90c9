"""The keys of an experiment that hold for all its cases."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from tuisig.core.expressions import EXAMPLE, Expression
from tuisig.core.keys import About, Choice, NotTruth, Text, as_list
from tuisig.core.parameters import Parameters
from tuisig.experiment.opening import Opening
from tuisig.experiment.spacing import MOST_VALUES, Range
from tuisig.experiment.tour import Toured


@dataclass(frozen=True)
class Criterion:
    """A 0/1 column of the results."""

    name: str
    test: Expression

    def holds(self, columns: Mapping[str, Any], parameters: Parameters) -> Any:
        """For a number or an array under each column. It is NaN where a case lacks a column or key that it reads."""
        return self.test.holds({name: columns.get(name, parameters.number(name)) for name in self.test.names})

    def __str__(self) -> str:
        return str(self.test)


class Setup(Opening, Toured):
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
        Field(description="KEY: [VALUE, VALUE, ...] or KEY: {from: A, to: B, count: N, log: true} for each swept key"),
        About("A grid of values, crossed with the cases. The last key varies fastest."),
    ] = Field(default={})
    sample: Annotated[
        dict[str, Range],
        BeforeValidator(lambda value: {} if value is None else value),
        Field(description="KEY: {from: A, to: B, log: true} for each sampled key"),
        About("Ranges to draw cases from, as a Latin hypercube. They are crossed with the cases and the sweep."),
    ] = Field(default={})
    samples: Annotated[
        Annotated[int, Field(ge=1, le=MOST_VALUES), NotTruth] | None, About("The cases that `sample` draws.")
    ] = None
    paired: Annotated[bool, About("All cases share their random streams, so that small differences show.")] = False
    measures: Annotated[
        Annotated[str, Field(pattern=r"\.py$")] | None,
        Field(description="the path of a .py file"),
        About("Measures of your own: each public function takes a snapshot and gives a column."),
    ] = None
    criteria: Annotated[
        dict[Text, Annotated[str, AfterValidator(lambda text: Expression(text).text)]],
        BeforeValidator(lambda value: {} if value is None else value),
        Field(description=f"NAME: TEST for each criterion, with {EXAMPLE}"),
        About("Extra 0/1 columns, each a test of columns and numeric keys at the end of a run."),
    ] = Field(default={})
    compare: Annotated[
        tuple[Annotated[str, Choice], ...],
        BeforeValidator(as_list),
        Field(description="a column or a list of columns"),
        About("Columns to test for differences between cases."),
    ] = ()
    record_every: Annotated[
        Annotated[int, Field(ge=1, le=10**15), NotTruth] | None,
        About(
            "Steps between points of a series. With null, at most 200 evenly spaced ones, "
            "and four early ones for each doubling of the step."
        ),
    ] = None
    record_runs: Annotated[
        int, Field(ge=0, le=10**8), NotTruth, About("Runs per case whose series and languages are kept.")
    ] = 100
