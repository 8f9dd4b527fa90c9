"""The naming game in the live view."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from tuisig.analysis.wording import counted, percent
from tuisig.core.arrays import Integers, Reals
from tuisig.core.snapshot import Snapshot
from tuisig.core.words import word_name
from tuisig.models.naming.parameters import Naming
from tuisig.models.naming.snapshot import NamingSnapshot, Talk
from tuisig.models.naming.view.inventories import InventoriesPanel
from tuisig.models.naming.view.talks import TalksPanel
from tuisig.models.naming.view.words import VocabularyPanel, WordUsePanel
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view_of_agents import PopulationView

MOST_DETAILED_AGENTS = 250


class NamingView(PopulationView):
    stops: ClassVar = {"consensus": "all agents hold the same single word"}
    word_is_language = True
    parameters: Naming

    def layout(self) -> list[Row]:
        charts = Row(TrendsPanel, WordUsePanel, share=4)
        if self.has_map:
            top = Row(MapPanel, VocabularyPanel, widths=(7, 5), share=6, least=8)
            return [top, charts, Row(InventoriesPanel, TalksPanel, share=2.5, least=6, most=12)]
        top = Row(InventoriesPanel, VocabularyPanel, widths=(7, 5), share=5, least=8)
        return [top, charts, Row(TalksPanel, share=2, least=5, most=10)]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        p = self.parameters
        # Largest first, which is the order in which their words get colours.
        groups = [p.all_groups[index] for index in np.argsort(p.group_sizes)[::-1]]
        starts = {group.name: group.language for group in groups if group.language and len(group.language) == 1}
        return [
            *(Trend(f"spread_{name}", f"only {word_name(word)}", is_share=True) for name, (word,) in starts.items()),
            Trend("total_words", "held", {"one each": p.agents}),
            Trend("distinct_words", "distinct"),
            Trend("success_rate", "success", is_share=True),
        ]

    def setting(self, frame: PopulationFrame) -> str:
        p = frame.snapshot.parameters
        sizes = zip(p.all_groups, p.group_sizes, strict=True)
        if committed := sum(size for group, size in sizes if not group.learns):
            return f"{committed:,} of {p.agents:,} agents will never change their word."
        return "Agents must agree on a name for one thing."

    def progress(self, frame: PopulationFrame) -> str:
        snapshot = frame.snapshot
        assert isinstance(snapshot, NamingSnapshot)
        if not len(snapshot.words):
            return "Nobody has a word yet."
        leader = snapshot.usage.argmax()
        word, share = word_name(snapshot.words[leader]), percent(round(snapshot.usage[leader], 9))
        return f'Of {counted(len(snapshot.words), "word")}, "{word}" leads with {share} of use.'

    def outcome(self, frame: PopulationFrame) -> str:
        if self.is_cut_short(frame):
            return f"There is no consensus. {self.progress(frame)}"
        peak = frame.snapshot.measures["peak_words"] / self.parameters.agents
        return f"{self.emerged(frame)} At the peak, an agent held {peak:.1f} words on average."

    def is_cut_short(self, frame: PopulationFrame) -> bool:
        return frame.census.speakers[:1] != [self.parameters.agents]

    @property
    def natural_steps(self) -> int:
        p = self.parameters
        if any(group.language for group in p.groups):
            return 150 * p.agents
        return int(p.agents**2 if p.network in ("ring", "lattice") else 30 * p.agents + p.agents**1.5)

    def event(self, snapshot: NamingSnapshot) -> Talk | None:
        return snapshot.talk

    def involved(self, event: Talk) -> Sequence[int]:
        return [event.speaker, event.hearer]

    def detailed(self, chosen: int) -> Sequence[int]:
        agents = self.parameters.agents
        evenly = np.linspace(0, agents - 1, min(agents, MOST_DETAILED_AGENTS)).round().astype(np.int64)
        return sorted({*evenly.tolist(), chosen % agents})

    @property
    def follows_words(self) -> bool:
        return True

    def usage(self, snapshot: NamingSnapshot) -> tuple[Integers, Reals]:
        return snapshot.words, snapshot.usage
