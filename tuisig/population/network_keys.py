"""The keys that say how many agents there are, and who meets whom."""

import math
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, InstanceOf, StrictInt, ValidationError, WithJsonSchema

from tuisig.core.files import Files
from tuisig.core.keys import About, Choice, Conflict, Need, NotTruth, Probability, spelling
from tuisig.core.parameters import Parameters
from tuisig.population.edges import MOST_BYTES, EdgeList, Format, Reading, read_edges

MOST_LINKS_DRAWN = 2 * 10**9

Network = Literal["complete", "ring", "lattice", "small_world", "scale_free", "islands", "file"]
Agents = Annotated[
    int,
    Field(ge=2, le=10_000_000),
    NotTruth,
    About(
        "The size of the population.",
        (Need(lambda p: p.network not in ("pair", "file"), "this network sets the number of agents"),),
    ),
]


def _on(*networks: str) -> tuple[Need, ...]:
    return (Need(lambda p: p.network in networks, f"it needs network: {' or '.join(networks)}"),)


def _two_or_three(columns: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(columns) not in (2, 3) or len(set(columns)) < len(columns):
        raise ValueError("these are not two or three columns")
    return columns


Columns = Annotated[tuple[Annotated[StrictInt, Field(ge=1)], ...] | tuple[str, ...], AfterValidator(_two_or_three)]
TABLE = (Need(lambda p: p.network == "file" and (not p.edges or p.edges.is_table), "it needs edges from a table"),)


class Networked(Parameters):
    size_key: ClassVar = "agents"

    network: Annotated[str, Choice, About("Who meets whom.")] = "complete"  # each model says which it takes
    agents: Agents = 100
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
        WithJsonSchema({"description": "the path of a network file"}),
        About("Your own network, relative to the experiment file.", _on("file")),
    ] = None
    edges_format: Annotated[
        Format, Choice, About("The file's format; auto goes by its suffix.", _on("file"), in_stream=False)
    ] = "auto"
    edges_columns: Annotated[
        Columns | None,
        WithJsonSchema({"description": "a list of two or three different titles, or numbers from 1"}),
        About("A table's two ends, and then any weights. Numbers say that it has no header.", TABLE, in_stream=False),
    ] = None
    exact_names: Annotated[
        bool, About("Takes a table's names as written, and questions none as a slip or a gap.", TABLE, in_stream=False)
    ] = False

    @classmethod
    def with_files(cls, values: dict[str, Any], files: Files) -> tuple[type[Self], dict[str, Any]]:
        if isinstance(values.get("edges"), str):
            try:
                keys = cls.model_validate({key: values[key] for key in Reading._fields if key in values})
            except ValidationError:  # which is met again, and explained, when all keys are validated
                return super().with_files(values | {"edges": None}, files)
            reading = Reading(**{key: getattr(keys, key) for key in Reading._fields if key in values})
            values = values | {"edges": files.read(values["edges"], MOST_BYTES, read_edges, reading)}
            if spelling(values.get("network")) == "file":
                values["agents"] = len(values["edges"].names)
        return super().with_files(values, files)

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
        if self.edges:
            return len(self.edges.pairs) * (1 if self.edges.is_directed else 2)
        return self.agents * self.degree

    @property
    def agent_bytes(self) -> int:
        """Roughly the memory that one agent starts with."""
        return 100

    @property
    def run_bytes(self) -> int:
        link_bytes = 0 if self.network == "complete" else 40
        return self.agents * self.agent_bytes + self.links * link_bytes

    @property
    def start_seconds(self) -> float:
        is_drawn = self.network in ("small_world", "scale_free")
        return super().start_seconds + (1e-4 + self._links_drawn * 3e-8 if is_drawn else 0)

    @property
    def _links_drawn(self) -> float:
        """On average, until a random network is connected.

        With degree 2 each agent points to one other. A random mapping of n points is connected with chance about
        sqrt(pi / 2n), and here the points are the stretches of the ring that stay whole.
        """
        if self.network != "small_world" or self.degree > 2:
            return self.links
        points = self.agents * self.rewire / (2 - self.rewire)
        return self.links * max(1, math.sqrt(2 * points / math.pi))

    def warnings(self) -> list[str]:
        return [self.edges.description] if self.edges else []

    def check(self) -> None:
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
        super().check()
        if self.network == "small_world" and self._links_drawn > MOST_LINKS_DRAWN:
            reason = f"a small world of {self.agents:,} agents with degree 2 is almost never connected"
            raise Conflict("degree", f"{reason}. Use degree 4, fewer agents or a lower rewire")

    def _check_islands(self) -> None:
        if self.agents < 2 * self.islands:
            raise Conflict("islands", f"{self.islands} islands need at least {2 * self.islands} agents")
        most = math.prod(self.island_sizes[-2:])
        if self.bridges > most:
            raise Conflict("bridges", f"at most {most} distinct links fit between these islands")


class WeightedOrDirected(Networked):
    """More keys for a model whose step is one speaker addressing one hearer."""

    weighted: Annotated[
        bool,
        About(
            "Draws links in proportion to their weights. Repeated links add up, and one with no weight counts 1.",
            _on("file"),
        ),
    ] = False
    directed: Annotated[bool, About("A link runs from speaker to hearer only.", _on("file"))] = False
