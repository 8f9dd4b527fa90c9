"""A block of runs that have agents, each run on its own network."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Columns, Integers, Reals
from tuisig.core.block import Block
from tuisig.core.case import Case
from tuisig.core.snapshot import Snapshot
from tuisig.core.streams import run_keys
from tuisig.errors import InputError
from tuisig.population import networks
from tuisig.population.membership import place_groups
from tuisig.population.parameters import Population
from tuisig.population.snapshot import PopulationSnapshot

P = TypeVar("P", bound=Population)


class PopulationBlock(Block[P]):
    """`arrays` may have `learners` and any field of `Links`. They are kept up to date, with their rows end to end."""

    derived_settings: ClassVar = {
        **dict.fromkeys(("links", "links_since", "learners"), "i8"),
        **dict.fromkeys(("stores_links", "own_links"), "?"),
    }

    def __init__(self, case: Case, runs: range) -> None:
        p = case.parameters
        assert isinstance(p, Population)
        self.links = networks.build_links(p, case.stream, runs)
        self._bridges = p.bridges
        self.groups = np.zeros((len(runs), p.population), np.int8)  # an index into `all_groups`
        for run, key in enumerate(run_keys(case.stream, runs).tolist() if p.groups else ()):
            self.groups[run] = place_groups(p, key, networks.degrees(p, self.links, run))
        self._learners = np.zeros((len(runs), 0), np.int32)
        super().__init__(case, runs)

    def population_arrays(self, kind: Any) -> dict[str, Any]:
        """Those that a named tuple has fields for."""
        arrays = self.links._asdict() | {"learners": self._learners}
        return {name: array.ravel() for name, array in arrays.items() if name in kind._fields}

    def graph(self, run: int) -> Any:
        return networks.graph_of(self.parameters, self.links, run)

    def tables(self) -> dict[str, Columns]:
        runs = range(len(self.runs))
        columns: Columns = {
            "language": self.all_languages(),
            "group": self.groups,
            "degree": np.stack([networks.degrees(self.parameters, self.links, run) for run in runs]),
            "status": np.stack([self.statuses(run) for run in runs]),
        }
        return {"languages": columns}

    def _apply(self, p: P) -> dict[str, Any]:
        if p.bridges != self._bridges:
            self.links, self._bridges = networks.build_links(p, self.case.stream, self.runs), p.bridges
        if p.turnover > 0:
            learns = np.array([group.learns for group in p.all_groups])[self.groups]
            self._learners = np.nonzero(learns)[1].astype(np.int32).reshape(len(self.runs), -1)
        self.arrays = self.arrays._replace(**self.population_arrays(self.arrays))
        changes = self.case.parameters.changes
        return {
            "links": p.links,
            "learners": self._learners.shape[1],
            "stores_links": networks.is_stored(p),
            "own_links": networks.is_random(p),
            "links_since": max((c.at for c in changes if c.at <= self.step and "bridges" in c.set), default=0),
        }

    def _derive_measures(self, columns: Columns) -> None:
        for group in self.parameters.groups:
            if group.language:
                columns[f"spread_{group.name}"][:] = self.spread(group.language)

    def spread(self, language: tuple[int, ...]) -> Reals:
        """[run]: the share of agents whose language is this one, in runs that were just measured."""
        languages = self.all_languages()
        if len(language) != languages.shape[2]:  # an inventory of two words is no language
            return np.zeros(len(self.runs))
        shares: Reals = (languages == language).all(axis=2).mean(axis=1)
        return shares

    def _snapshot(self, snapshot: Snapshot, agents: Sequence[int] | None, run: int) -> Snapshot:
        population = self.parameters.population
        if agents is not None and not all(0 <= agent < population for agent in agents):
            raise InputError(f"The agents are 0 to {population - 1}; found {list(agents)}.")
        common = PopulationSnapshot(
            **vars(snapshot), languages=self.languages(run), status=self.statuses(run), groups=self.groups[run].copy()
        )
        return self._agents_snapshot(common, range(population) if agents is None else agents, run)

    @abstractmethod
    def languages(self, run: int) -> Integers:
        """[agent, state or object]: the likeliest word, in a run that was just measured."""

    def all_languages(self) -> Integers:
        """The same for all runs. Those that were not just measured may be out of date."""
        return np.stack([self.languages(run) for run in range(len(self.runs))])

    def statuses(self, run: int) -> NDArray[np.int8]:
        """[agent]: an index into the model's `statuses`, likewise."""
        return np.zeros(self.parameters.population, np.int8)

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> PopulationSnapshot:
        """Adds the model's own details, of these agents."""
        return snapshot
