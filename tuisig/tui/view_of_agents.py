"""The view of a model with agents: a map, a census and the languages."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis.wording import counted
from tuisig.core.arrays import Integers, Reals
from tuisig.core.words import NO_WORD, word_name
from tuisig.population.parameters import Population
from tuisig.tui.engine.census import PopulationFrame, PopulationHistory
from tuisig.tui.engine.geography import Geography, locate
from tuisig.tui.panels.languages import LanguagesPanel
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.streams import CensusPanel, WordsPanel
from tuisig.tui.panels.trends import TrendsPanel
from tuisig.tui.view import View

if TYPE_CHECKING:
    from tuisig.core.simulation import Simulation

MOST_DETAILED_AGENTS = 12
MOST_QUOTED_WORDS = 6


class PopulationView(View):
    """Its frames are `PopulationFrame`s."""

    topic: ClassVar[str] = "thing"  # what each word of a language is for
    parameters: Population

    def layout(self) -> list[Row]:
        return [Row(MapPanel, LanguagesPanel), Row(TrendsPanel, self.stream_panel)]

    @property
    def has_map(self) -> bool:
        """Whether an agent's place on a map means anything."""
        return self.parameters.network not in ("pair", "complete")

    @property
    def stream_panel(self) -> type[WordsPanel | CensusPanel]:
        return WordsPanel if self.follows_words else CensusPanel

    @property
    def subject(self) -> str:
        return counted(self.parameters.agents, "agent")

    def outcome(self, frame: PopulationFrame) -> str:
        return f"{self.emerged(frame)} {self.progress(frame)}"

    def emerged(self, frame: PopulationFrame) -> str:
        census = frame.census
        if not census.languages:
            return "No language has emerged."
        language, speakers, agents = census.languages[0], census.speakers[0], len(census.rank)
        if speakers == agents:
            return f"They say {self._quote(language)}."
        if census.kinds == 1:
            return f"{speakers:,} of {agents:,} agents share a language."
        return f"{census.kinds:,} languages; the largest has {speakers:,} of {agents:,} agents."

    def _quote(self, language: Sequence[int]) -> str:
        words = ["nothing" if word == NO_WORD else f'"{word_name(word)}"' for word in language[:MOST_QUOTED_WORDS]]
        if len(language) == 1:
            return words[0]
        uses = [f"{word} for {place}" for place, word in enumerate(words, 1)]
        uses[0] = f"{words[0]} for {self.topic} 1"
        return ", ".join(uses) + (" and so on" if len(language) > len(words) else "")

    def settled(self, snapshot: Any) -> NDArray[np.bool_]:
        """[agent]: whether she counts as a speaker of her row of `snapshot.languages`."""
        return np.array((snapshot.languages != NO_WORD).any(axis=1))

    @property
    def follows_words(self) -> bool:
        """Whether the stream chart shows words, from `usage`, rather than languages."""
        return False

    def usage(self, snapshot: Any) -> tuple[Integers, Reals]:
        """Words, and the chance that a random agent says each."""
        raise NotImplementedError

    def detailed(self, chosen: int) -> Sequence[int]:
        population = self.parameters.population
        return range(population) if population <= MOST_DETAILED_AGENTS else [chosen % population]

    def prepare(self, simulation: "Simulation") -> Geography:
        block: Any = simulation.block
        return locate(self.parameters, block.links)

    @property
    def least_stride(self) -> int:
        # Measuring takes time in proportion to the population, and large ones change slowly.
        agents = self.parameters.agents
        spacing = max(1, min(agents**2 // 1024, 8 * agents))
        return 1 << (spacing.bit_length() - 1)

    def history(self) -> PopulationHistory:
        return PopulationHistory(self)
