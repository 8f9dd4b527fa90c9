"""Teams in the live view."""

from collections.abc import Sequence
from typing import Any

from tuisig.analysis.wording import counted, percent
from tuisig.core.snapshot import Snapshot
from tuisig.models.team.parameters import Team
from tuisig.models.team.snapshot import Play, TeamSnapshot
from tuisig.models.team.view.code import CodePanel
from tuisig.models.team.view.players import PlayersPanel
from tuisig.models.team.view.plays import TeamPlaysPanel
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view import View

FIRM = 0.9  # a state gets across once this share of its plays succeed


class TeamView(View):
    parameters: Team

    def layout(self) -> list[Row]:
        urns = max(player.urns for player in self.parameters.players)
        return [
            Row(PlayersPanel, share=4, least=min(urns, 4) + 4, most=4 * urns + 5),
            Row(CodePanel, TrendsPanel, share=3, least=6),
            Row(TeamPlaysPanel, least=4, most=12),
        ]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        p = self.parameters
        levels = {"chance": 1 / p.states}
        if 1 < p.capacity < p.states:
            levels["best"] = p.capacity / p.states
        return [Trend("expected_success", "success", levels, is_share=True), Trend("information", "bits")]

    def setting(self, frame: Any) -> str:
        p = self.parameters
        states, words = counted(p.states, "state"), counted(p.messages, "word")
        if p.senders == 1:
            sending = f"A sender sees one of {states} and says one of {words}"
        else:
            sending = f"{p.senders} senders see one of {states}, and each says one of her {words}"
        if p.relays:
            return f"{sending}. The receiver hears it only through {counted(p.relays, 'relay')}."
        return f"{sending}. The receiver must guess the state."

    def progress(self, frame: Any) -> str:
        return f"{percent(frame.snapshot.measures['expected_success'])} of plays succeed."

    def outcome(self, frame: Any) -> str:
        states, firm = self.parameters.states, int((frame.snapshot.success > FIRM).sum())
        if firm == states:
            return f"A code has emerged that gets every state across. {self.progress(frame)}"
        return f"The code gets {firm} of {counted(states, 'state')} across reliably. {self.progress(frame)}"

    @property
    def subject(self) -> str:
        p = self.parameters
        senders = counted(p.senders, "sender")
        return f"{senders}, {counted(p.relays, 'relay')}" if p.relays else senders

    @property
    def natural_steps(self) -> int:
        p = self.parameters
        return 300 * p.states**2 * (1 + p.relays) ** 2

    def event(self, snapshot: TeamSnapshot) -> Play | None:
        return snapshot.play

    def involved(self, event: Play) -> Sequence[int]:
        return range(len(event.choices))
