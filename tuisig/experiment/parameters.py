"""The parameters and measures that both models share: network, length of a run, and changes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, InstanceOf, WithJsonSchema

from tuisig.experiment.edges import EdgeList
from tuisig.experiment.keys import (
    About,
    Choice,
    Conflict,
    Keys,
    Need,
    NotTruth,
    Probability,
    as_list,
)

MOST_STEPS = 10**15
MOST_RUN_BYTES = 16 * 10**9

Network = Literal["complete", "ring", "lattice", "small_world", "scale_free", "islands", "file"]
Size = Annotated[int, Field(ge=1, le=1024), NotTruth]


@dataclass(frozen=True)
class Measure:
    """A column of the results."""

    name: str
    help: str
    kind: Literal["real", "count", "flag"]  # a flag is 0 or 1
    limits: Callable[[Any], tuple[float, float]]  # for fixed scales; the top is inf where there is none
    applies: Callable[[Any], bool] = lambda parameters: True


class Change(Keys):
    at: Annotated[int, Field(ge=0, le=MOST_STEPS), NotTruth, About("The steps before it takes effect.")]
    set: Annotated[dict[str, Any], Field(min_length=1), About("The new values.")]


def _default_agents(values: dict[str, Any]) -> int:
    if values["network"] == "pair":
        return 2
    return 3 if (values["model"], values["network"]) == ("signaling", "complete") else 100


def _on(*networks: str) -> tuple[Need, ...]:
    return (Need(lambda p: p.network in networks, f"it needs network: {' or '.join(networks)}"),)


class Parameters(Keys):
    """One case's model, with every default filled in."""

    all_measures: ClassVar[tuple[Measure, ...]]
    headline: ClassVar[str]  # the measure to show where there is room for only one

    model: Annotated[str, About("The model.")]
    network: Annotated[str, About("Who meets whom.")]
    agents: Annotated[
        int,
        Field(ge=2, le=10_000_000),
        NotTruth,
        About(
            "The size of the population.",
            (Need(lambda p: p.network not in ("pair", "file"), "this network sets the number of agents"),),
            default="100, but 3 in a signaling game on the complete network",
        ),
    ] = Field(default_factory=_default_agents)
    degree: Annotated[
        int,
        Field(ge=2, le=10_000),
        NotTruth,
        About(
            "Neighbours per agent: an even number, 4 or 8 on a lattice, and the mean on a scale-free network.",
            _on("ring", "lattice", "small_world", "scale_free"),
        ),
    ] = 8
    rewire: Annotated[
        Probability, About("The chance that a link of the ring is moved to a random agent.", _on("small_world"))
    ] = 0.1
    islands: Annotated[int, Field(ge=2, le=10_000), NotTruth, About("Complete groups, in a chain.", _on("islands"))] = 2
    bridges: Annotated[
        int,
        Field(ge=0, le=10**8),
        NotTruth,
        About("Links from each island to the next.", _on("islands"), may_change=True),
    ] = 0
    edges: Annotated[
        InstanceOf[EdgeList] | None,
        WithJsonSchema({"description": "the path of an edge list or GraphML file"}),
        About("Your own network, relative to the experiment file.", _on("file")),
    ] = None
    max_steps: Annotated[
        int, Field(ge=1, le=MOST_STEPS), NotTruth, About("A run ends here at the latest.", dynamics=False)
    ] = 10_000
    changes: Annotated[
        tuple[Change, ...],
        BeforeValidator(as_list),
        WithJsonSchema({"description": "a list such as [{at: 1000, set: {KEY: VALUE}}]"}),
        About("Sets parameters during a run, after exactly `at` steps.", dynamics=False),
    ] = ()
    stop: Annotated[str, Choice, About("What ends a run early.")] = "never"

    @property
    def step_name(self) -> str:
        """What one step is called."""
        raise NotImplementedError

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(measure for measure in self.all_measures if measure.applies(self))

    @property
    def phases(self) -> tuple[tuple[int, Self], ...]:
        """The parameters in force from each step on: those at the start, then one entry per change."""
        return ((0, self), *self._later_phases) if self.changes else ((0, self),)

    @cached_property
    def _later_phases(self) -> tuple[tuple[int, Self], ...]:
        phases = [(0, self)]
        for change in sorted(self.changes, key=lambda change: change.at):
            values = {**phases[-1][1].values(), **change.set, "changes": ()}
            phases.append((change.at, self.model_validate(values)))
        return tuple(phases[1:])

    def at(self, step: int) -> Self:
        """The parameters in force after `step` steps."""
        return next(phase for start, phase in reversed(self.phases) if start <= step)

    def values(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.about()}

    def default(self, key: str) -> Any:
        return type(self).model_fields[key].get_default(call_default_factory=True, validated_data=vars(self))

    def unmet_need(self, key: str) -> Need | None:
        """Why a key has no effect at any time of a run, if so."""
        for need in self.about()[key].needs:
            if not any(need.met(phase) for _, phase in self.phases):
                return need
        return None

    def may_change(self, key: str) -> bool:
        """Whether `changes` can set a key during a run."""
        return self.about()[key].may_change

    def agent_name(self, agent: int) -> str:
        """A name from the edge file, a letter in a small population, and otherwise a number from 0."""
        if self.edges:
            return self.edges.names[agent]
        return chr(ord("A") + agent) if self.agents <= 26 else str(agent)

    @property
    def population(self) -> int:
        """Agents who both speak and hear. A pair's sender and receiver count as one."""
        return 1 if self.network == "pair" else self.agents

    @property
    def island_sizes(self) -> list[int]:
        size, larger = divmod(self.agents, self.islands)
        return [size + (island < larger) for island in range(self.islands)]

    @property
    def links(self) -> int:
        """The number of directed links, which is the length of a round."""
        match self.network:
            case "pair":
                return 1
            case "complete":
                return self.agents * (self.agents - 1)
            case "islands":
                within = sum(size * (size - 1) for size in self.island_sizes)
                return within + 2 * self.bridges * (self.islands - 1)
            case "scale_free":
                return self.degree * (self.agents - self.degree // 2)
        return 2 * len(self.edges.pairs) if self.edges else self.agents * self.degree

    @property
    def agent_bytes(self) -> int:
        raise NotImplementedError

    @property
    def run_bytes(self) -> int:
        """Roughly the memory that one run takes."""
        link_bytes = {"complete": 0, "small_world": 200, "scale_free": 200}.get(self.network, 40)
        return self.agents * self.agent_bytes + self.links * link_bytes

    def warnings(self) -> list[str]:
        """What is allowed, but may surprise."""
        return [self.edges.description] if self.edges else []

    def check(self) -> None:
        """Raises a `Conflict` for a combination with no meaning."""
        if self.network == "file" and not self.edges:
            raise Conflict("network", "a network from a file needs edges: PATH")
        if self.network == "lattice":
            if math.isqrt(self.agents) ** 2 != self.agents or self.agents < 9:
                raise Conflict("agents", f"a lattice needs a square number from 9 up, not {self.agents}")
            if self.degree not in (4, 8):
                raise Conflict("degree", f"a lattice has degree 4 or 8, not {self.degree}")
        elif self.network == "islands":
            self._check_islands()
        elif not self.unmet_need("degree") and (self.degree % 2 or self.degree >= self.agents):
            reason = f"must be even and below agents ({self.agents}), not {self.degree}"
            raise Conflict("degree", reason)
        if self.run_bytes > MOST_RUN_BYTES:
            size, limit = self.run_bytes / 1e9, MOST_RUN_BYTES / 1e9
            raise Conflict("agents", f"one run would take about {size:,.0f} GB; the limit is {limit:.0f} GB")

    def _check_islands(self) -> None:
        if self.agents < 2 * self.islands:
            raise Conflict("islands", f"{self.islands} islands need at least {2 * self.islands} agents")
        most = math.prod(self.island_sizes[-2:])
        if self.bridges > most:
            raise Conflict("bridges", f"at most {most} distinct links fit between these islands")
