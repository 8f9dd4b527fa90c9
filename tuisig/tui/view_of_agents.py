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
from tuisig.tui.engine.geography import Geography
from tuisig.tui.panels.languages import LanguagesPanel
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.streams import CensusPanel, WordsPanel
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view import View

if TYPE_CHECKING:
    from tuisig.core.simulation import Simulation

MOST_QUOTED_WORDS = 6


class PopulationView(View):
    """Its frames are `PopulationFrame`s."""

    topic: ClassVar[str] = "thing"  # what each word of a language is for
    word_is_language: ClassVar[bool] = False  # there is one thing to name, so the two share their colours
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

    def added_trend(self, measure: str) -> Trend:
        groups = {f"spread_{group.name}": group.name for group in self.parameters.groups}
        return Trend(measure, groups[measure], is_share=True) if measure in groups else Trend(measure)

    @property
    def subject(self) -> str:
        return counted(self.parameters.agents, "agent")

    def outcome(self, frame: PopulationFrame) -> str:
        return f"{self.progress(frame)} {self.emerged(frame)}"

    def emerged(self, frame: PopulationFrame) -> str:
        census = frame.census
        if not census.languages:
            return "No language has emerged."
        language, speakers, agents = census.languages[0], census.speakers[0], len(census.rank)
        if speakers == agents:
            return f"They say {self._quote(language)}."
        if census.kinds == 1:
            shared = f"One language is shared by {speakers:,} of {agents:,} agents."
            others = agents - speakers
            if frame.leanings.counts.get(language) != others:
                return shared
            rest = "one leans" if others == 1 else f"{others:,} lean"
            return f"{shared} The other {rest} towards it."
        return f"Of {census.kinds:,} languages, the largest has {speakers:,} of {agents:,} agents."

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

    def leaning(self, snapshot: Any) -> NDArray[np.bool_]:
        """[agent]: whether, if she is not settled, her row is a language that she leans towards."""
        return np.zeros(len(snapshot.languages), np.bool_)

    @property
    def follows_words(self) -> bool:
        """Whether the stream chart shows words, from `usage`, rather than languages."""
        return False

    def usage(self, snapshot: Any) -> tuple[Integers, Reals]:
        """Words, and the chance that a random agent says each."""
        raise NotImplementedError

    def detailed(self, chosen: int) -> Sequence[int]:
        return [chosen % self.parameters.population]

    def prepare(self, simulation: "Simulation") -> Geography:
        block: Any = simulation.block
        if not self.has_map or self.parameters.network in ("lattice", "ring", "islands"):
            return Geography(self.parameters, np.zeros((0, 2), np.int64))  # its shape says all
        senders, receivers = block.links.senders[0].astype(np.int64), block.links.receivers[0].astype(np.int64)
        links = np.unique(np.minimum(senders, receivers) * self.parameters.agents + np.maximum(senders, receivers))
        return Geography(self.parameters, np.column_stack(np.divmod(links, self.parameters.agents)))

    @property
    def least_stride(self) -> int:
        # Measuring takes time in proportion to the population, and large ones change slowly.
        agents = self.parameters.agents
        spacing = max(1, min(agents**2 // 1024, 8 * agents))
        return 1 << (spacing.bit_length() - 1)

    def history(self) -> PopulationHistory:
        return PopulationHistory(self)
