"""A block of runs that have agents, each run on its own network."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Columns, Integers
from tuisig.core.block import Block
from tuisig.core.case import Case
from tuisig.core.snapshot import Snapshot
from tuisig.errors import InputError
from tuisig.population import networks
from tuisig.population.parameters import Population
from tuisig.population.snapshot import PopulationSnapshot

P = TypeVar("P", bound=Population)


class PopulationBlock(Block[P]):
    """Those of `arrays` that are named as the fields of `Links` are kept up to date, with the rows end to end."""

    derived_settings: ClassVar = {"links": "i8", "links_since": "i8", "stores_links": "?", "own_links": "?"}

    def __init__(self, case: Case, runs: range) -> None:
        assert isinstance(case.parameters, Population)
        self.links = networks.build_links(case.parameters, case.stream, runs)
        self._bridges = case.parameters.bridges
        super().__init__(case, runs)

    def graph(self, run: int) -> Any:
        return networks.graph_of(self.parameters, self.links, run)

    def tables(self) -> dict[str, Columns]:
        runs = range(len(self.runs))
        columns: Columns = {
            "language": np.stack([self.languages(run) for run in runs]),
            "degree": np.stack([networks.degrees(self.parameters, self.links, run) for run in runs]),
            "status": np.stack([self.statuses(run) for run in runs]),
        }
        return {"languages": columns}

    def _apply(self, p: P) -> dict[str, Any]:
        if p.bridges != self._bridges:
            self.links, self._bridges = networks.build_links(p, self.case.stream, self.runs), p.bridges
        used = {name: array.ravel() for name, array in self.links._asdict().items() if name in self.arrays._fields}
        self.arrays = self.arrays._replace(**used)
        changes = self.case.parameters.changes
        return {
            "links": p.links,
            "stores_links": networks.is_stored(p),
            "own_links": networks.is_random(p),
            "links_since": max((c.at for c in changes if c.at <= self.step and "bridges" in c.set), default=0),
        }

    def _snapshot(self, snapshot: Snapshot, agents: Sequence[int] | None, run: int) -> Snapshot:
        population = self.parameters.population
        if agents is not None and not all(0 <= agent < population for agent in agents):
            raise InputError(f"The agents are 0 to {population - 1}; found {list(agents)}.")
        common = PopulationSnapshot(**vars(snapshot), languages=self.languages(run), status=self.statuses(run))
        return self._agents_snapshot(common, range(population) if agents is None else agents, run)

    @abstractmethod
    def languages(self, run: int) -> Integers:
        """[agent, state or object]: the likeliest word, in a run that was just measured."""

    def statuses(self, run: int) -> NDArray[np.int8]:
        """[agent]: an index into the model's `statuses`, likewise."""
        return np.zeros(self.parameters.population, np.int8)

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> PopulationSnapshot:
        """Adds the model's own details, of these agents."""
        return snapshot
