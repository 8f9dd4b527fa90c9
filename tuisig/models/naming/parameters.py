"""Parameters and measures of the naming game."""

import math
from typing import Annotated, ClassVar, Literal

from tuisig.core.keys import About, Choice, Conflict
from tuisig.core.parameters import Measure
from tuisig.population.network_keys import Network, WeightedOrDirected
from tuisig.population.parameters import Population


class Naming(Population, WeightedOrDirected):
    statuses: ClassVar = ("wordless", "settled", "undecided")  # with no word, one, or several
    has_conviction: ClassVar = False

    model: Annotated[Literal["naming"], Choice, About("Agents agree on a name for one thing.")] = "naming"
    network: Annotated[Network, Choice, About("Who talks to whom.")] = "complete"
    stop: Annotated[
        Literal["never", "consensus"],
        Choice,
        About("Ends a run when all hold the same single word (consensus).", in_stream=False),
    ] = "never"

    all_measures: ClassVar = (
        Measure(
            "success_rate", "Share of all steps so far in which the hearer knew the word.", "real", lambda p: (0, 1)
        ),
        Measure("total_words", "Words in all inventories together.", "count", is_traced=True),
        Measure("distinct_words", "Different words that anyone holds.", "count"),
        Measure("peak_words", "The most `total_words` so far.", "count"),
    )

    @property
    def headline(self) -> str:
        return "distinct_words"

    @property
    def step_nanoseconds(self) -> float:
        return 6 if self.agents < 5000 else 6 + math.sqrt(self.agents) / 5

    @property
    def agent_bytes(self) -> int:
        return 200

    @property
    def grown_bytes(self) -> int:
        """Inventories grow with the root of the steps, up to about a third of the root of the agents within reach."""
        neighbours = self.links / self.agents
        words = min(math.sqrt(2 * self.max_steps / self.agents), math.sqrt(min(neighbours * 4, self.agents)) / 2.5)
        return self.run_bytes + int(self.agents * words * 24)

    def check_language(self, key: str, language: tuple[int, ...]) -> None:
        if len(set(language)) < len(language):
            raise Conflict(key, "an inventory holds each word once")
