"""Signaling games in the live view."""

import itertools
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis.wording import counted, percent
from tuisig.core.arrays import Integers, Reals
from tuisig.core.snapshot import Snapshot
from tuisig.core.words import NO_WORD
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

MOST_COMPARED_STATES = 6
MOST_DETAILED_AGENTS = 40


class SignalingView(PopulationView):
    stops: ClassVar = {
        "success": "every agent's recent plays have succeeded",
        "settled": "every urn has a firm favourite",
        "perfect": "all agents share one signaling system",
    }
    first_keys = ("bridges",)
    topic = "state"
    parameters: Signaling

    def layout(self) -> list[Row]:
        p, charts = self.parameters, Row(TrendsPanel, self.stream_panel, share=4.5)
        if self.has_map:
            bottom = Row(SignalingLanguagesPanel, PlaysPanel, share=3, least=5, most=14)
            return [Row(UrnsPanel, MapPanel, share=5, least=8), charts, bottom]
        most = 4 * max(p.states, p.messages, p.population) + 2
        if p.network == "pair":
            return [Row(UrnsPanel, PlaysPanel, share=4.5, least=8, most=max(most, 14)), charts]
        top = Row(UrnsPanel, SignalingLanguagesPanel, share=4.5, least=8, most=most)
        return [top, charts, Row(PlaysPanel, share=2.5, least=5, most=13)]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        p = snapshot.parameters
        assert isinstance(p, Signaling)
        trends = [Trend("expected_success", "success", _levels_of_success(p), is_share=True)]
        if p.invention == "none":
            trends.append(Trend("information", "bits"))
        else:
            trends += [Trend("force"), Trend("known_messages", "words", {"one per state": p.states})]
        if p.population > 1:
            trends += [Trend("learners"), Trend("pooling")]
        return trends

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
        score = f"Success is {percent(measures['expected_success'])}."
        if self.is_cut_short(frame):
            spoken = counted(round(frame.snapshot.step / self.parameters.population), "time")
            return f"Most agents are still unsettled, having spoken about {spoken} each. {score}"
        if frame.census.languages:
            return f"{score} {self.emerged(frame)}"
        why = ": a word covers several states" if measures["pooling"] else ""
        return f"No signaling system emerged{why}. {score}"

    def is_cut_short(self, frame: PopulationFrame) -> bool:
        is_unsettled = (frame.snapshot.status == Status.UNSETTLED).mean() > 0.5
        return bool(is_unsettled) and not frame.snapshot.converged and frame.snapshot.step < self.natural_steps

    @property
    def natural_steps(self) -> int:
        return max(self.parameters.agents, 3) * 90 * self.parameters.states**2

    def event(self, snapshot: SignalingSnapshot) -> Play | None:
        return snapshot.play

    def involved(self, event: Play) -> Sequence[int]:
        return [0] if self.parameters.network == "pair" else [event.sender, event.receiver]

    def settled(self, snapshot: SignalingSnapshot) -> NDArray[np.bool_]:
        return np.array(snapshot.status == Status.SIGNALING)

    def leaning(self, snapshot: SignalingSnapshot) -> NDArray[np.bool_]:
        """Her likeliest words are a different one for each state."""
        words = snapshot.languages
        if words.shape[1] > MOST_COMPARED_STATES:
            is_distinct = np.diff(np.sort(words), prepend=NO_WORD).all(axis=1)
        else:  # much faster than sorting many short rows
            pairs = itertools.combinations([*words.T, NO_WORD], 2)
            is_distinct = np.all([one != other for one, other in pairs], axis=0)
        return np.array(is_distinct & (snapshot.status == Status.UNSETTLED))

    def detailed(self, chosen: int) -> Sequence[int]:
        population = self.parameters.population
        return range(population) if population <= MOST_DETAILED_AGENTS else [chosen % population]

    @property
    def follows_words(self) -> bool:
        # On a network or among rival groups, fixed messages are all used alike, and it is languages that rise and fall.
        p = self.parameters
        return p.invention != "none" or not (self.has_map or any(group.language for group in p.groups))

    def usage(self, snapshot: SignalingSnapshot) -> tuple[Integers, Reals]:
        return snapshot.words, snapshot.usage


def _levels_of_success(p: Signaling) -> dict[str, float]:
    """What a blind guess gets, and the best that any urns could, where that is simple to say."""
    prior = np.sort(np.array(p.prior or [1.0] * p.states))[::-1]
    told_apart = float(prior[: p.messages if p.invention == "none" else p.memory].sum() / prior.sum())
    if p.noise and p.prior:
        return {"chance": 1 / p.states}
    return {"chance": 1 / p.states, "optimum": (1 - p.noise) * told_apart + p.noise / p.states}
