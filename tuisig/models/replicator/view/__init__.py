"""Replicator dynamics in the live view."""

from typing import ClassVar, NamedTuple

import numpy as np

from tuisig.analysis.wording import percent
from tuisig.core.arrays import Reals
from tuisig.core.snapshot import Snapshot
from tuisig.core.words import word_name
from tuisig.models.replicator.parameters import Replicator
from tuisig.models.replicator.portrait import Portrait, portrait_of
from tuisig.models.replicator.snapshot import ReplicatorSnapshot
from tuisig.models.replicator.view.means import MeansPanel
from tuisig.models.replicator.view.portrait import PortraitPanel
from tuisig.models.replicator.view.strategies import ReceiversPanel, SendersPanel, leading_shares
from tuisig.tui.engine.frame import Frame, Shares
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view import View

MOST_SPELT_STATES = 8
FIRM_SHARE = 0.9
RESTING_GAIN = 1e-4  # in success, between the last points of the history


class Kept(NamedTuple):
    portrait: Portrait  # under the parameters in force
    place: Reals  # on its plane
    shares: tuple[Shares, ...]  # of senders' strategies and of receivers'


class ReplicatorView(View):
    stops: ClassVar = {"perfect": "the populations are close to a signaling system"}
    parameters: Replicator

    def layout(self) -> list[Row]:
        return [
            Row(PortraitPanel, TrendsPanel, widths=(8, 4), share=2, least=14),
            Row(SendersPanel, ReceiversPanel, MeansPanel),
        ]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        p = snapshot.parameters
        assert isinstance(p, Replicator)
        trends = [Trend("expected_success", "success", {"guess": max(p.state_chances)}, is_share=True)]
        if "expected_payoff" in snapshot.measures:
            trends.append(Trend("expected_payoff", "payoff"))
        return [*trends, Trend("information", "bits")]

    def setting(self, frame: Frame) -> str:
        p = frame.snapshot.parameters
        assert isinstance(p, Replicator)
        return f"Strategies that earn more spread{', and some mutate' if p.mutation else ''}."

    def progress(self, frame: Frame) -> str:
        return f"Messages get across {percent(frame.snapshot.measures['expected_success'])} of the time."

    def outcome(self, frame: Frame) -> str:
        snapshot = frame.snapshot
        assert isinstance(snapshot, ReplicatorSnapshot)
        if not snapshot.measures["perfect"]:
            return f"{_flaw(snapshot)} {self.progress(frame)}"
        words = [*map(word_name, snapshot.speaking.argmax(axis=1).tolist())]
        spelt = f": {' '.join(words)}" if len(words) <= MOST_SPELT_STATES else ""
        return f"A signaling system has evolved{spelt}."

    def is_cut_short(self, frame: Frame) -> bool:
        before, now = frame.points[-2].measures, frame.snapshot.measures
        return not now["perfect"] and now["expected_success"] - before["expected_success"] > RESTING_GAIN

    @property
    def subject(self) -> str:
        return self.parameters.form.replace("_", " ")

    @property
    def natural_steps(self) -> int:
        p = self.parameters
        steps = 50 * p.states if p.time == "discrete" else round(50 * p.states / p.dt)
        return max(steps, 1)

    @property
    def main_keys(self) -> list[str]:
        return self.usable(("mutation", "dt"))

    def keep(self, snapshot: ReplicatorSnapshot) -> Kept:
        portrait = portrait_of(snapshot.parameters)
        return Kept(portrait, portrait.plane.locate(snapshot.speaking, snapshot.hearing), leading_shares(snapshot))


def _flaw(snapshot: ReplicatorSnapshot) -> str:
    """The plainest reason why there is no signaling system."""
    is_firm = snapshot.speaking > FIRM_SHARE
    word = int(is_firm.sum(axis=0).argmax())
    pooled = [str(state + 1) for state in np.flatnonzero(is_firm[:, word])]
    if 1 < len(pooled) <= MOST_SPELT_STATES:
        return f"States {', '.join(pooled[:-1])} and {pooled[-1]} share the word {word_name(word)}."
    if len(neglected := np.flatnonzero(snapshot.hearing.max(axis=0) < 1 - FIRM_SHARE)):
        return f"No word has come to mean state {neglected[0] + 1}."
    return "There is no signaling system."
