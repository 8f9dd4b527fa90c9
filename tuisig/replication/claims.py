"""Published results as data on top of ordinary presets."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from ruamel.yaml import YAML

from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load
from tuisig.experiment.presets import preset_paths

PAPERS = {
    "innovation": "Mühlenbernd, Nick and Adam (2012), The Force of Innovation",
    "elg": "Hromada, Variations upon the theme of Evolutionary Language Game",
    "nowak": "Nowak, Plotkin and Krakauer (1999), The Evolutionary Language Game",
}

Published = float | tuple[float, float]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Study(_Data):
    """A batch that claims are judged on."""

    preset: str
    set: dict[str, Any] = {}
    runs: int
    full: int
    any_reading: bool = False  # the readings make no difference to it

    def experiment(self, reading: dict[str, Any], full: bool = False) -> Experiment:
        keys = self.set if self.any_reading else self.set | reading
        return load(preset_paths()[self.preset], **keys, runs=self.full if full else self.runs)


class Claim(_Data):
    title: str
    kind: Literal["mean", "largest", "normality", "test", "above", "within", "crossing"] = "mean"
    column: str  # of the results, or a feature of a run's series
    published: Published | dict[int | float, Published]  # one value, or one for each value of `by`
    by: str = ""
    where: dict[str, Any] = {}  # picks the case, by name or by parameters
    against: dict[str, Any] = {}  # picks the other case of a comparison
    across: str = ""  # the key along which a crossing is sought
    only: str = ""  # a criterion that picks runs
    equals: float | None = None  # turns the column into the share of runs with this value
    per: str = ""  # a parameter that turns the column into a share
    one_sided: bool = False
    paper_runs: int = 0
    rounding: float = 0  # half the last digit that was printed
    fitted: str = ""
    reason: str = ""  # why it differs, where it does
    fitted_reason: str | None = None  # takes its place under the fitted reading
    any_reading: bool = False  # the readings make no difference to it
    is_ours: bool = False  # the paper does not say it

    @property
    def points(self) -> list[tuple[dict[str, Any], Published]]:
        """Each published value with the parameter that it is for."""
        if isinstance(self.published, dict):
            return [({self.by: key}, value) for key, value in self.published.items()]
        return [({}, self.published)]


class Result(_Data):
    """A figure, table or simulation of a paper."""

    paper: str
    title: str
    studies: list[Study]
    claims: list[Claim]
    readings: list[dict[str, Any]] = [{}]  # where the paper can be read in two ways; the first follows its text
    fitted: str = ""  # what makes the second reading a fit
    drawing: str = ""


@cache
def published_results() -> dict[str, Result]:
    entries = YAML(typ="safe", pure=True).load(Path(__file__).with_name("published.yaml"))
    return {name: Result.model_validate(entry) for name, entry in entries.items()}


def matches(case: Case, where: dict[str, Any]) -> bool:
    return all((case.name if key == "name" else getattr(case.parameters, key)) == value for key, value in where.items())


def published_means(experiment: Experiment) -> dict[tuple[int, str], float]:
    """By case and column, for the cases that are just as a paper ran them."""
    marks: dict[tuple[int, str], float] = {}
    for result in published_results().values():
        studies = (study for study in result.studies if study.preset == experiment.name)
        papers_cases = [c for study in studies for reading in result.readings for c in study.experiment(reading).cases]
        for papers_case in papers_cases:
            same = [case for case in experiment.cases if case.parameters.values() == papers_case.parameters.values()]
            for column, value in _means_of(result, papers_case):
                marks |= {(case.index, column): value for case in same}
    return marks


def _means_of(result: Result, case: Case) -> Iterator[tuple[str, float]]:
    for claim in result.claims:
        if claim.kind == "mean" and not claim.only and claim.equals is None:
            scale = getattr(case.parameters, claim.per) if claim.per else 1
            for point, value in claim.points:
                if isinstance(value, float) and matches(case, claim.where | point):
                    yield claim.column, value * scale
