"""A block of signaling games: builds the kernel's arrays, and reads them."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, zeros
from tuisig.core.block import NEVER, Flags
from tuisig.core.kernel_block import KernelBlock
from tuisig.core.tallies import table_size
from tuisig.core.words import NO_WORD
from tuisig.errors import TuisigError
from tuisig.models.signaling import lexicons, starts
from tuisig.models.signaling.kernel import play_kernel
from tuisig.models.signaling.layout import AGENT, ARENA, DEAL, RUN_FIELDS, Game
from tuisig.models.signaling.measures import Survey, measure
from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.payoffs import measure_payoffs
from tuisig.models.signaling.scores import SCORES, ring_words
from tuisig.models.signaling.snapshot import Play, SignalingSnapshot, Urns
from tuisig.population.block import PopulationBlock
from tuisig.population.snapshot import PopulationSnapshot
from tuisig.rules import urns
from tuisig.rules.blocks import apply_rule, raise_fault, rule_arrays
from tuisig.rules.updates import LANES

LANE_BYTES = 400_000  # the runs that are played side by side should fit in the second-level cache
SMALL_ARENA = 2**21  # numbers; up to here, memory is cheaper than packing often


class SignalingBlock(PopulationBlock[Signaling], KernelBlock[Signaling]):
    run_fields: ClassVar = RUN_FIELDS
    derived_settings: ClassVar = {
        **PopulationBlock.derived_settings,
        **dict.fromkeys(("population", "width", "message_rows", "action_rows", "first_message"), "i8"),
        **dict.fromkeys(("ring", "lanes", "memory", "scored_steps"), "i8"),
        **dict.fromkeys(("has_prior", "heeds_failure", "only_rewards"), "?"),
        **dict.fromkeys(("has_payoffs", "has_groups", "has_fast_rule"), "?"),
        "reward_factor": "f8",
    }
    state_arrays = ("agents", "scores", "old_scores", "balls", "values", "living", "arena")

    arrays: Game
    survey: Survey
    _surveyor = staticmethod(measure)

    def _allocate(self) -> Game:
        p, agents = self.parameters, len(self.runs) * self.parameters.population
        self._invents = p.invention != "none"
        types = max(p.states, p.messages)
        self._width = lexicons.WIDTH if self._invents else urns.width_for(types)
        self.survey = Survey(
            languages=np.zeros(agents * p.states, np.int64),
            status=np.zeros(agents, np.int8),
            marks=np.zeros(self.groups.shape, np.int64),
            seen=np.zeros(table_size(p.population), np.int64),
            ball_chances=np.zeros(p.population * p.states),
            firm=np.zeros(p.states, np.bool_),
            **self._word_tables(starts.first_slots(p)),
        )

        firsts = [starts.first_lexicon(p, group, self._width) for group in p.all_groups]
        senders, receivers, words, *_ = firsts[0]
        length, groups = len(senders) + len(receivers) + len(words), self.groups.ravel()
        self._lanes = max(4, min(LANES, LANE_BYTES // (8 * length * p.population)))
        balls = zeros(agents * length + self._spare(length))
        by_group = np.array([np.concatenate(first[:3]) for first in firsts])
        by_group.take(groups, axis=0, out=balls[: agents * length].reshape(agents, -1), mode="clip")
        members, arena, deal = zeros(agents, AGENT), zeros(1, ARENA), zeros(1, DEAL)
        members["senders"] = np.arange(agents) * length
        members["receivers"] = members["senders"] + len(senders)
        members["words"] = members["receivers"] + len(receivers)
        members["size"] = np.array([first.size for first in firsts])[groups]
        members["rows"], members["group"] = self._rows(starts.first_slots(p)), groups
        arena[0] = (agents * length, length)
        deal["known"] = True
        self.progress["words"] = 1 + max(max(group.language or [NO_WORD]) for group in p.all_groups)
        outcomes = 0 if self._invents else p.states**2
        return Game(
            settings=self.settings,
            runs=self.progress,
            agents=members,
            scores=zeros(agents, SCORES),
            old_scores=zeros(agents * ring_words(p.window), np.int64),
            balls=balls,
            living=np.array([first.living for first in firsts])[groups].ravel(),
            arena=arena,
            deal=deal,
            prior=zeros(p.states),
            prior_urn=zeros(p.states + 16),
            payoffs=zeros(2 * outcomes),
            amounts=zeros(4 * (outcomes or len(p.all_groups))),
            costs=zeros(p.messages),
            **rule_arrays(p, len(balls), max(types, starts.first_slots(p))),
            **self.population_arrays(Game),
        )

    def _rows(self, types: int) -> int:
        return -(-types // self._width)

    def _apply(self, p: Signaling) -> dict[str, Any]:
        prior = np.array(p.prior or [1.0] * p.states)
        self.arrays.prior[:] = prior / prior.sum()
        packed = urns.packed(self.arrays.prior[None], -(-p.states // 8), 8)
        self.arrays.prior_urn[: len(packed)] = packed
        apply_rule(self.arrays, p)

        # The shorter way takes its keys from the first group.
        learners, is_fast = p.learners(), p.rule_file is None
        keys = learners[0] if is_fast and learners[0] else dict.fromkeys(("alpha", "beta", "gamma", "content"), 1.0)
        differ = any(other != keys for other in learners) or p.costs is not None or p.inhibit == "across"
        wide = max(p.states, p.messages) > self._width
        general = not is_fast or (differ and not self._invents)
        self._player = play_kernel(self._width, wide, self._invents, general, p.turnover > 0)
        if self._invents:
            self._make_room()
            for amounts, own in zip(self.arrays.amounts.reshape(-1, 4), learners, strict=True):
                if own and is_fast:
                    urns.fill_amounts(amounts, np.array([0.0, 1.0]), own["alpha"], own["beta"], own["gamma"])
        else:
            self._apply_payoffs(p, keys)

        heeds_failure = p.is_above_0("beta") or p.has_payoffs
        # Where nothing reads a score before the end of a slice, only its last plays need to be scored.
        takes_turns = p.stop == "never" and (p.schedule == "rounds" or p.network == "pair")
        return super()._apply(p) | {
            "population": p.population,
            "width": self._width,
            "message_rows": self._rows(p.messages),
            "action_rows": self._rows(p.states),
            "first_message": self._invents,
            "ring": ring_words(p.window),
            "lanes": self._lanes,
            "scored_steps": p.window * p.links if takes_turns else NEVER,
            "memory": p.memory or NEVER,
            "has_prior": p.prior is not None,
            "has_payoffs": p.has_payoffs,
            "has_groups": bool(p.groups),
            "has_fast_rule": is_fast,
            "heeds_failure": heeds_failure,
            "only_rewards": keys["gamma"] == 0 and not heeds_failure,
            "alpha": keys["alpha"],
            "reward_factor": keys["content"] / (keys["content"] + keys["alpha"]),
        }

    def _apply_payoffs(self, p: Signaling, keys: dict[str, float]) -> None:
        hers = np.eye(p.states) if p.payoff is None else np.array(p.payoff)
        payoffs = np.stack([hers, hers if p.receiver_payoff is None else np.array(p.receiver_payoff)], axis=-1)
        self.arrays.payoffs[:], self.arrays.costs[:] = payoffs.ravel(), p.costs or 0
        urns.fill_amounts(self.arrays.amounts, self.arrays.payoffs, keys["alpha"], keys["beta"], keys["gamma"])

    def _attend(self) -> None:
        raise_fault(self)
        self._make_room()

    def _spare(self, largest: int) -> int:
        """Room for both partners in every lane to double their lexicons."""
        return 4 * min(self._lanes, len(self.runs)) * largest if self._invents else 0

    def _make_room(self) -> None:
        arrays, agents = self.arrays, self.arrays.agents
        used, largest = arrays.arena[0].item()
        if used + self._spare(largest) > len(arrays.balls):
            living = int((agents["words"] - agents["senders"] + 2 * lexicons.WIDTH * agents["rows"]).sum())
            size = max(3 * living // 2, min(6 * living, SMALL_ARENA)) + 2 * self._spare(largest)
            if size >= 2**32:
                raise TuisigError("The lexicons have outgrown 32 GB. Lower max_steps or agents, or set memory.")
            old = self.addresses
            self.arrays = arrays._replace(balls=zeros(size), values=zeros(size if len(arrays.values) else 0))
            lexicons.pack(old, self.addresses)
        # `before` holds one urn and its values. A slot takes over 16 numbers, so no urn can outgrow this.
        if 0 < len(arrays.before) < len(self.arrays.balls) // 8:
            self.arrays = self.arrays._replace(before=zeros(len(self.arrays.balls) // 8))

    def _state(self, name: str) -> Any:
        return super()._state(name)[: self.arrays.arena["used"][0] if name in ("balls", "values") else None]

    def _word_tables(self, words: int) -> dict[str, Any]:
        buckets, states = table_size(words), self.parameters.states
        return {
            "words": np.zeros(buckets, np.int64),
            "usage": np.zeros(buckets),
            "hearers": np.zeros(buckets * states),
            "heard": np.zeros(buckets + states),
            "places": np.zeros(buckets, np.int64),
        }

    def _widen_survey(self) -> None:
        slots = self.arrays.agents["size"].reshape(len(self.runs), -1).sum(axis=1)
        self.survey = self.survey._replace(**self._word_tables(int(np.minimum(self.progress["words"], slots).max())))

    def _measure(self, measured: NDArray[np.void], wanted: Flags) -> None:
        super()._measure(measured, wanted)
        if "expected_payoff" in self._columns:
            hearing = np.zeros((self.parameters.messages, self.parameters.states))
            measure_payoffs(self.addresses, hearing, measured, wanted)

    def _kernel_measures_all(self) -> bool:
        return super()._kernel_measures_all() and "expected_payoff" not in self._columns

    def languages(self, run: int) -> Integers:
        return np.array(self.survey.languages.reshape(len(self.runs), -1, self.parameters.states)[run])

    def all_languages(self) -> Integers:
        return np.array(self.survey.languages.reshape(len(self.runs), -1, self.parameters.states))

    def statuses(self, run: int) -> NDArray[np.int8]:
        return np.array(self.survey.status.reshape(len(self.runs), -1)[run])

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> SignalingSnapshot:
        p, progress, survey = self.parameters, self.progress[run], self.survey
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
        start, middle, end, size, *_ = self.arrays.agents[agent].item()
        senders = self.arrays.balls[start:middle].reshape(states, -1)[:, width:]
        receivers = self.arrays.balls[middle:end].reshape(-1, (self._rows(states) + 1) * width)[:, width:]
        words = self.arrays.balls[end : end + size].astype(np.int64) if self._invents else np.arange(size)
        order = first + np.argsort(words[first:])
        return Urns(words[order], senders[:, 0] * first, senders[:, order], receivers[order, :states])
