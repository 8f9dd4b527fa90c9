"""A block of signaling games: builds the kernel's arrays, and reads them."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, Reals, zeros
from tuisig.core.block import NEVER, Flags
from tuisig.core.tallies import table_size
from tuisig.core.words import NO_WORD
from tuisig.errors import TuisigError
from tuisig.models.signaling import invention, urns
from tuisig.models.signaling.kernel import play_kernel
from tuisig.models.signaling.layout import AGENT, ARENA, DEAL, LANES, RUN_FIELDS, Game
from tuisig.models.signaling.measures import Survey, measure
from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.scores import SCORES, ring_words
from tuisig.models.signaling.snapshot import Play, SignalingSnapshot, Urns
from tuisig.population.block import PopulationBlock
from tuisig.population.snapshot import PopulationSnapshot

FIRST_SLOTS = 16
LANE_BYTES = 400_000  # the runs that are played side by side should fit in the second-level cache


class SignalingBlock(PopulationBlock[Signaling]):
    run_fields: ClassVar = RUN_FIELDS
    derived_settings: ClassVar = {
        **PopulationBlock.derived_settings,
        **dict.fromkeys(("population", "width", "message_rows", "action_rows", "first_message"), "i8"),
        **dict.fromkeys(("ring", "lanes", "memory", "scored_steps"), "i8"),
        **dict.fromkeys(("has_prior", "heeds_failure", "only_rewards"), "?"),
        "reward_factor": "f8",
    }
    state_arrays = ("agents", "scores", "old_scores", "balls", "arena")

    arrays: Game

    def _allocate(self) -> Game:
        p, agents = self.parameters, len(self.runs) * self.parameters.population
        self._invents = p.invention != "none"
        types = max(p.states, p.messages)
        self._width = invention.WIDTH if self._invents or types > 4 else 4 if types > 2 else 2
        self._play = play_kernel(self._width, types > self._width, self._invents)
        self._survey: Survey | None = None

        parts = self._first_lexicon()
        lexicon = np.concatenate(parts)
        balls = zeros((agents + 4 * LANES * self._invents) * len(lexicon))
        balls[: agents * len(lexicon)].reshape(agents, -1)[:] = lexicon
        members, arena, deal = zeros(agents, AGENT), zeros(1, ARENA), zeros(1, DEAL)
        members["senders"] = np.arange(agents) * len(lexicon)
        members["receivers"] = members["senders"] + len(parts[0])
        members["words"] = members["receivers"] + len(parts[1])
        members["size"] = 1 if self._invents else p.messages
        members["rows"] = self._rows(FIRST_SLOTS if self._invents else p.messages)
        arena[0] = (agents * len(lexicon), len(lexicon))
        deal["known"] = True
        return Game(
            self.settings,
            self.progress,
            members,
            zeros(agents, SCORES),
            zeros(agents * ring_words(p.window), np.int64),
            balls,
            arena,
            deal,
            zeros(p.states),
            zeros(p.states + 16),
            zeros(4 * p.states**2),
            self.links.senders,
            self.links.receivers,
            self.links.starts,
        )

    def _rows(self, types: int) -> int:
        return -(-types // self._width)

    def _first_lexicon(self) -> list[Reals]:
        """Sender urns, receiver urns, and with invention the words and adoptions."""
        p = self.parameters

        def even(count: int, types: int, slots: int) -> Reals:
            balls = p.content / types if p.rule == "bush_mosteller" else p.initial_balls
            return np.tile(urns.packed(np.full(types, balls), self._rows(slots), self._width), count)

        if not self._invents:
            return [even(p.states, p.messages, p.messages), even(p.messages, p.states, p.states)]
        words = np.repeat([float(NO_WORD), 0], FIRST_SLOTS)
        return [even(p.states, 1, FIRST_SLOTS), even(FIRST_SLOTS, p.states, p.states), words]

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
        # Where nothing reads a score before the end of a slice, only its last plays need to be scored.
        takes_turns = p.stop == "never" and (p.schedule == "rounds" or p.network == "pair")
        run_bytes = 8 * int(self.arrays.arena["largest"][0]) * p.population
        return super()._apply(p) | {
            "population": p.population,
            "width": self._width,
            "message_rows": self._rows(p.messages),
            "action_rows": self._rows(p.states),
            "first_message": self._invents,
            "ring": ring_words(p.window),
            "lanes": max(4, min(LANES // 2 if self._invents else LANES, LANE_BYTES // run_bytes)),
            "scored_steps": p.window * p.links if takes_turns else NEVER,
            "memory": p.memory or NEVER,
            "has_prior": p.prior is not None,
            "heeds_failure": heeds_failure,
            "only_rewards": p.gamma == 0 and not heeds_failure,
            "reward_factor": p.content / (p.content + p.alpha),
        }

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

    def _state(self, name: str) -> Any:
        return super()._state(name)[: self.arrays.arena["used"][0] if name == "balls" else None]

    def _measure(self, measured: NDArray[np.void], wanted: Flags) -> None:
        p = self.parameters
        words = int(self.arrays.runs["words"].max()) if self._invents else p.messages
        if words > 1000:  # most have died out by now
            words = min(words, int(self.arrays.agents["size"].reshape(-1, p.population).sum(axis=1).max()))
        if self._survey is None or len(self._survey.words) != table_size(words):
            agents, buckets = len(self.arrays.agents), table_size(words)
            self._survey = Survey(
                languages=np.zeros(agents * p.states, np.int64),
                status=np.zeros(agents, np.int8),
                marks=np.zeros(agents, np.int64),
                words=np.zeros(buckets, np.int64),
                usage=np.zeros(buckets),
                hearers=np.zeros(buckets * p.states),
                seen=np.zeros(table_size(p.population), np.int64),
                firm=np.zeros(p.states, np.bool_),
                heard=np.zeros(buckets + p.states),
                places=np.zeros(buckets, np.int64),
            )
        measure(self.arrays, self._survey, measured, wanted)

    def languages(self, run: int) -> Integers:
        assert self._survey
        return np.array(self._survey.languages.reshape(len(self.runs), -1, self.parameters.states)[run])

    def statuses(self, run: int) -> NDArray[np.int8]:
        assert self._survey
        return np.array(self._survey.status.reshape(len(self.runs), -1)[run])

    def marks(self) -> Integers:
        assert self._survey
        return np.array(self._survey.marks.reshape(len(self.runs), -1))

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> SignalingSnapshot:
        assert self._survey
        p, progress, survey = self.parameters, self.progress[run], self._survey
        known = np.flatnonzero(survey.words)
        known = known[np.argsort(survey.words[known])]
        play = Play(*(progress[name].item() for name in Play._fields))
        return SignalingSnapshot(
            **vars(snapshot),
            urns={agent: self._urns(run * p.population + agent) for agent in agents},
            words=survey.words[known] - 1,
            usage=survey.usage[known],
            play=play._replace(receiver=1 if p.network == "pair" else play.receiver) if progress["steps"] else None,
        )

    def _urns(self, agent: int) -> Urns:
        states, width, first = self.parameters.states, self._width, int(self._invents)
        start, middle, end, size, _ = self.arrays.agents[agent].item()
        senders = self.arrays.balls[start:middle].reshape(states, -1)[:, width:]
        receivers = self.arrays.balls[middle:end].reshape(-1, (self._rows(states) + 1) * width)[:, width:]
        words = self.arrays.balls[end : end + size].astype(np.int64) if self._invents else np.arange(size)
        order = first + np.argsort(words[first:])
        return Urns(words[order], senders[:, 0] * first, senders[:, order], receivers[order, :states])
