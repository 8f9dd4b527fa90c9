"""Signaling games in the live view."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis.wording import counted, percent
from tuisig.core.arrays import Integers, Reals
from tuisig.core.snapshot import Snapshot
from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.snapshot import Play, SignalingSnapshot, Status
from tuisig.models.signaling.view.languages import SignalingLanguagesPanel
from tuisig.models.signaling.view.plays import PlaysPanel
from tuisig.models.signaling.view.urns import UrnsPanel
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view_of_agents import PopulationView


class SignalingView(PopulationView):
    stops: ClassVar = {
        "success": "every agent's recent plays have succeeded",
        "settled": "every urn has a firm favourite",
        "perfect": "all agents share one signaling system",
    }
    topic = "state"
    parameters: Signaling

    def layout(self) -> list[Row]:
        charts = Row(TrendsPanel, self.stream_panel, share=2)
        if self.has_map:
            return [Row(UrnsPanel, MapPanel, share=2), charts, Row(SignalingLanguagesPanel, PlaysPanel, least=5)]
        return [Row(UrnsPanel, SignalingLanguagesPanel, share=2), charts, Row(PlaysPanel, least=5)]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        success = Trend("expected_success", "success", is_share=True)
        if self.parameters.invention != "none":
            return [success, Trend("force"), Trend("known_messages", "words"), Trend("learners")]
        return [success, Trend("information", "bits"), Trend("learners"), Trend("pooling")]

    def setting(self, frame: PopulationFrame) -> str:
        if 2 * frame.snapshot.measures["pooling"] >= self.parameters.population:
            return "Pooling: one word has come to cover several states, so its hearers must guess."
        states = counted(self.parameters.states, "state")
        return f"One agent sees one of {states} and says a word; another must guess the state."

    def progress(self, frame: PopulationFrame) -> str:
        assert isinstance(frame.snapshot, SignalingSnapshot)
        words = counted(len(frame.snapshot.words), "word")
        return f"With {words}, {percent(frame.snapshot.measures['expected_success'])} of plays succeed."

    def outcome(self, frame: PopulationFrame) -> str:
        measures = frame.snapshot.measures
        score = f"{percent(measures['expected_success'])} of plays succeed."
        if frame.census.languages:
            return f"{self.emerged(frame)} {score}"
        why = ": a word covers several states" if measures["pooling"] else ""
        return f"No signaling system emerged{why}. {score}"

    @property
    def natural_steps(self) -> int:
        return max(self.parameters.agents, 3) * 90 * self.parameters.states**2

    @property
    def main_keys(self) -> list[str]:
        return list(dict.fromkeys([*self.usable(("alpha", "beta", "gamma", "bridges")), *super().main_keys]))

    def event(self, snapshot: SignalingSnapshot) -> Play | None:
        return snapshot.play

    def involved(self, event: Play) -> Sequence[int]:
        return [0] if self.parameters.network == "pair" else [event.sender, event.receiver]

    def settled(self, snapshot: SignalingSnapshot) -> NDArray[np.bool_]:
        return np.array(snapshot.status == Status.SIGNALING)

    @property
    def follows_words(self) -> bool:
        # On a network, fixed messages are all used alike, and it is the languages that rise and fall.
        return self.parameters.invention != "none" or not self.has_map

    def usage(self, snapshot: SignalingSnapshot) -> tuple[Integers, Reals]:
        return snapshot.words, snapshot.usage
