"""One setting of a model, with the two digests that say which runs are its own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tuisig.core.files import Attachment
from tuisig.core.model import Model
from tuisig.core.own_measures import MeasureFile
from tuisig.core.parameters import Measure, Parameters
from tuisig.core.values import brief, digest


@dataclass(frozen=True)
class Case:
    """One cell of an experiment's grid of named cases and swept values."""

    index: int
    name: str  # empty if it has none
    varied: dict[str, Any]  # each key that differs between cases; None where this case has no use for it
    given: dict[str, Any]  # the parameters written for this case, less those that it does not use
    shown: tuple[str, ...]  # the varied keys that its label needs beside its name
    model: Model
    parameters: Parameters
    seed: int
    paired: bool = False  # with all other cases, whatever their parameters
    own_measures: MeasureFile | None = None

    @cached_property
    def label(self) -> str:
        """Tells it from the other cases."""
        return self.label_without() or ("defaults" if self.varied else "all runs")

    def label_without(self, *keys: str) -> str:
        values = (f"{key}={brief(self.varied[key])}" for key in self.shown if key not in keys)
        return ", ".join(filter(None, [self.name, *values]))

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        """The columns of its rows and series."""
        return self.parameters.measures + (self.own_measures.measures if self.own_measures else ())

    @cached_property
    def _departures(self) -> dict[str, Any]:
        return self.parameters.departures()

    @cached_property
    def stream(self) -> int:
        """Decides the random numbers. Runs of cases that share it are paired."""
        p = self.parameters
        deciding = {key: value for key, value in self._departures.items() if p.is_in_stream(key) and not self.paired}
        return int(digest([self.seed, p.model, deciding])[:16], 16)

    @cached_property
    def identity(self) -> str:
        """Cases that share it have the same runs up to the lower `max_steps`, in this release and all later ones.

        Keys at their defaults are left out, so a parameter that a later release adds does not change it.
        """
        p = self.parameters
        values = {
            key: value.identity if isinstance(value, Attachment) else value
            for key, value in self._departures.items()
            if key not in ("max_steps", "dynamics")
        }
        if self.own_measures:
            values["measures"] = self.own_measures.identity
        return digest([p.model, p.oldest_dynamics, self.stream, values])[:24]

    def __getstate__(self) -> dict[str, Any]:
        """Measures hold lambdas, which do not pickle."""
        return {key: value for key, value in vars(self).items() if key != "measures"}
