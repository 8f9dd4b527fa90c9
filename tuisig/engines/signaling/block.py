"""A block of signaling games: builds the kernel's arrays, and reads them."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.engines.block import NEVER, Block
from tuisig.engines.compiling import kernel
from tuisig.engines.signaling import invention, urns
from tuisig.engines.signaling.kernel import player
from tuisig.engines.signaling.layout import AGENT, ARENA, DEAL, LANES, RUN, Game
from tuisig.engines.signaling.measures import Survey, measure
from tuisig.engines.snapshots import Integers, Play, Reals, SignalingSnapshot, Urns
from tuisig.engines.spans import Span, zeros
from tuisig.engines.streams import word
from tuisig.engines.tallies import table_size
from tuisig.engines.words import NO_WORD
from tuisig.errors import TuisigError
from tuisig.experiment.signaling import Signaling

FIRST_SLOTS = 16
LANE_BYTES = 400_000  # the runs that are played side by side should fit in the second-level cache


class SignalingBlock(Block[Signaling]):
    derived_rules: ClassVar = {
        **dict.fromkeys(("population", "width", "message_rows", "action_rows", "first_message"), "i8"),
        **dict.fromkeys(("ring", "lanes", "memory"), "i8"),
        **dict.fromkeys(("has_prior", "heeds_failure", "only_rewards"), "?"),
    }
    state_arrays = ("runs", "agents", "scores", "balls", "arena")

    arrays: Game

    def _allocate(self) -> Game:
        p, agents = self.parameters, len(self.runs) * self.parameters.judged
        self._invents = p.invention != "none"
        types = max(p.states, p.messages)
        self._width = invention.WIDTH if self._invents or types > 4 else 4 if types > 2 else 2
        self._play = player(self._width, types > self._width, self._invents)
        self._ring = 1 << p.window.bit_length()
        self._survey: Survey | None = None

        lexicon = self._first_lexicon()
        balls = zeros((agents + 4 * LANES * self._invents) * len(lexicon))
        balls[: agents * len(lexicon)].reshape(agents, -1)[:] = lexicon
        members, arena = zeros(agents, AGENT), zeros(1, ARENA)
        slots = FIRST_SLOTS if self._invents else p.messages
        members[:] = (0, 1 if self._invents else slots, slots, self._rows(slots), 0, 0)
        members["start"] = np.arange(agents) * len(lexicon)
        arena[0] = (agents * len(lexicon), len(lexicon))
        runs, scores, deal = zeros(len(self.runs), RUN), zeros(agents * self._ring, np.uint16), zeros(1, DEAL)
        deal["known"] = True
        prior, prior_urn, payoffs = zeros(p.states), zeros(p.states + 16), zeros(4 * p.states**2)
        return Game(self.rules, runs, members, scores, balls, arena, deal, prior, prior_urn, payoffs, *self.links)

    def _rows(self, types: int) -> int:
        return -(-types // self._width)

    def _first_lexicon(self) -> Reals:
        p = self.parameters

        def even(types: int, slots: int) -> Reals:
            balls = p.content / types if p.rule == "bush_mosteller" else p.initial_balls
            return urns.packed(np.full(types, balls), self._rows(slots), self._width)

        if not self._invents:
            return np.concatenate([*[even(p.messages, p.messages)] * p.states, *[even(p.states, p.states)] * p.messages])
        senders, receivers = [even(1, FIRST_SLOTS)] * p.states, [even(p.states, p.states)] * FIRST_SLOTS
        return np.concatenate([*senders, *receivers, np.full(FIRST_SLOTS, NO_WORD), np.zeros(FIRST_SLOTS)])

    def _apply(self, p: Signaling) -> dict[str, Any]:
        prior = np.array(p.prior or [1.0] * p.states)
        self.arrays.prior[:] = prior / prior.sum()
        packed = urns.packed(self.arrays.prior, -(-p.states // 8), 8)
        self.arrays.prior_urn[: len(packed)] = packed

        hers = np.eye(p.states) if p.payoff is None else np.array(p.payoff)
        payoffs = np.stack([hers, hers if p.receiver_payoff is None else np.array(p.receiver_payoff)], axis=-1)
        own = np.where(payoffs > 0, p.alpha * payoffs, -p.beta)
        other = np.where(payoffs > 0, -p.gamma * payoffs, p.gamma * (p.beta > 0))
        self.arrays.payoffs[:] = np.stack([own, other], axis=-1).ravel()

        heeds_failure = p.beta > 0 or p.payoff is not None or p.receiver_payoff is not None
        run_bytes = 8 * int(self.arrays.arena["largest"][0]) * p.judged
        return {
            "population": p.judged,
            "width": self._width,
            "message_rows": self._rows(p.messages),
            "action_rows": self._rows(p.states),
            "first_message": self._invents,
            "ring": self._ring,
            "lanes": 1 if self._invents else max(4, min(LANES, LANE_BYTES // run_bytes)),
            "test_every": p.links if p.schedule == "rounds" else min(p.links, 10 * p.agents),
            "memory": p.memory or NEVER,
            "has_prior": p.prior is not None,
            "heeds_failure": heeds_failure,
            "only_rewards": p.rule == "roth_erev" and p.gamma == 0 and not heeds_failure,
        }

    def _start(self, stream: np.int64) -> None:
        _set_keys(self.arrays.runs, stream, self.runs.start)

    def _run(self, until: int) -> None:
        while True:
            self._make_room()
            if self._play(self.arrays, self.step, until):
                return

    def _make_room(self) -> None:
        used, largest = self.arrays.arena[0].item()
        needed = used + 4 * LANES * largest * self._invents
        if needed >= 2**32:
            raise TuisigError("The lexicons have outgrown 32 GB. Lower max_steps or agents, or set memory.")
        if needed > len(self.arrays.balls):
            balls = zeros(2 * needed)  # the system hands out untouched pages only when they are used
            balls[:used] = self.arrays.balls[:used]
            self.arrays = self.arrays._replace(balls=balls)

    def save(self) -> dict[str, NDArray[Any]]:
        whole, self.arrays = self.arrays, self.arrays._replace(balls=self.arrays.balls[: self.arrays.arena["used"][0]])
        try:
            return super().save()
        finally:
            self.arrays = whole

    def _measure(self, measured: NDArray[np.void]) -> None:
        p = self.parameters
        words = int(self.arrays.runs["words"].max()) if self._invents else p.messages
        if words > 1000:  # most have died out by now
            words = min(words, int(self.arrays.agents["size"].reshape(-1, p.judged).sum(axis=1).max()))
        if self._survey is None or len(self._survey.words) != table_size(words):
            agents, buckets = len(self.arrays.agents), table_size(words)
            self._survey = Survey(
                languages=np.zeros(agents * p.states, np.int64),
                status=np.zeros(agents, np.int8),
                words=np.zeros(buckets, np.int64),
                usage=np.zeros(buckets),
                hearers=np.zeros(buckets * p.states),
                seen=np.zeros(table_size(p.judged), np.int64),
                firm=np.zeros(p.states, np.bool_),
                heard=np.zeros(buckets + p.states),
            )
        measure(self.arrays, self._survey, measured)

    def languages(self, run: int) -> Integers:
        assert self._survey
        return np.array(self._survey.languages.reshape(len(self.runs), -1, self.parameters.states)[run])

    def _snapshot(self, agents: Sequence[int] | None, **common: Any) -> SignalingSnapshot:
        assert self._survey
        p, run, survey = self.parameters, self.arrays.runs[0], self._survey
        known = np.flatnonzero(survey.words)
        known = known[np.argsort(survey.words[known])]
        play = Play(*(run[name].item() for name in Play._fields))
        return SignalingSnapshot(
            **common,
            status=survey.status[: p.judged].copy(),
            urns={agent: self._urns(agent) for agent in (range(p.judged) if agents is None else agents)},
            words=survey.words[known] - 1,
            usage=survey.usage[known],
            play=play._replace(receiver=1 if p.network == "pair" else play.receiver) if run["steps"] else None,
        )

    def _urns(self, agent: int) -> Urns:
        states, width, first = self.parameters.states, self._width, int(self._invents)
        start, size, slots, rows, _, _ = self.arrays.agents[: self.parameters.judged][agent].item()
        receivers_start = start + states * (rows + 1) * width
        end = receivers_start + slots * (self._rows(states) + 1) * width
        senders = self.arrays.balls[start:receivers_start].reshape(states, -1)[:, width:]
        receivers = self.arrays.balls[receivers_start:end].reshape(slots, -1)[:, width:]
        words = self.arrays.balls[end : end + size].astype(np.int64) if self._invents else np.arange(size)
        order = first + np.argsort(words[first:])
        return Urns(words[order], senders[:, 0] * first, senders[:, order], receivers[order, :states])


@kernel
def _set_keys(runs: Span, stream: int, first: int) -> None:
    for run in range(len(runs)):
        runs[run].key = word(stream, first + run)
