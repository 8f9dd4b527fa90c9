"""A block of naming games: builds the kernel's arrays, and reads them."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, Reals, zeros
from tuisig.core.kernel_block import KernelBlock
from tuisig.core.tallies import table_size
from tuisig.core.words import NO_WORD
from tuisig.errors import TuisigError
from tuisig.models.naming.kernel import play
from tuisig.models.naming.layout import AGENT, CHUNK, DEAL, MOST_WORDS, RUN_FIELDS, Game
from tuisig.models.naming.measures import Survey, count_words, measure
from tuisig.models.naming.parameters import Naming
from tuisig.models.naming.snapshot import NamingSnapshot, Talk
from tuisig.population.block import PopulationBlock
from tuisig.population.snapshot import PopulationSnapshot


class NamingBlock(PopulationBlock[Naming], KernelBlock[Naming]):
    run_fields: ClassVar = RUN_FIELDS
    derived_settings: ClassVar = {**PopulationBlock.derived_settings, "speakers": "i8"}
    state_arrays = ("agents", "words", "used")

    arrays: Game
    survey: Survey
    _player, _surveyor = staticmethod(play), staticmethod(measure)

    def _allocate(self) -> Game:
        p, groups = self.parameters, self.groups.ravel()
        languages = [group.language or () for group in p.all_groups]
        sizes = np.array([len(language) for language in languages])
        chunks = (sizes // CHUNK + 1)[groups]  # with room for at least one more word
        agents = zeros(len(chunks), AGENT)
        agents["chunk"], agents["room"] = chunks.cumsum() - chunks, chunks * CHUNK
        agents["size"] = sizes[groups]
        words = zeros(2 * int(chunks.sum()) * CHUNK, np.int32)  # the system hands out pages only when they are used
        for index, language in enumerate(languages):
            if language:
                starts = agents["chunk"][groups == index].astype(np.int64) * CHUNK
                words[starts[:, np.newaxis] + np.arange(len(language))] = language
        self.progress["total_words"] = self.progress["peak_words"] = sizes @ p.group_sizes
        self.progress["next_word"] = max(max(language, default=-1) for language in languages) + 1
        self.survey = Survey(np.zeros(self.groups.shape, np.int64), np.zeros(0, np.int32))
        return Game(
            settings=self.settings,
            runs=self.progress,
            agents=agents,
            words=words,
            used=np.array([chunks.sum()], np.int64),
            deal=zeros(1, DEAL),
            **self.population_arrays(Game),
        )

    def _apply(self, p: Naming) -> dict[str, Any]:
        masks = np.array([-1 if group.learns else 0 for group in p.all_groups])
        self.arrays.agents["learns"] = masks[self.groups.ravel()]
        return super()._apply(p) | {"speakers": self.links.speakers.size if p.directed else p.agents}

    def _attend(self) -> None:
        if self.progress["next_word"].max() > MOST_WORDS:
            raise TuisigError("A run has invented 2 billion words, which is the limit. Lower max_steps or turnover.")
        used = self._state("words")
        words = zeros(2 * len(self.arrays.words), np.int32)
        words[: len(used)] = used
        self.arrays = self.arrays._replace(words=words)

    def _state(self, name: str) -> Any:
        return self.arrays.words[: self.arrays.used[0] * CHUNK] if name == "words" else super()._state(name)

    def _widen_survey(self) -> None:
        most_alive = np.minimum(self.progress["next_word"], self.progress["total_words"]).max()
        self.survey = self.survey._replace(table=np.empty(table_size(int(most_alive)), np.int32))

    def languages(self, run: int) -> Integers:
        marks = self.marks()[run, :, np.newaxis]
        return np.where(marks >= 0, marks, NO_WORD)

    def spread(self, language: tuple[int, ...]) -> Reals:
        """From the marks, which spares building each run's languages."""
        if len(language) > 1:
            return np.zeros(len(self.runs))
        shares: Reals = (self.marks() == language[0]).sum(axis=1, dtype=np.int32) / self.parameters.agents
        return shares

    def statuses(self, run: int) -> NDArray[np.int8]:
        """The statuses are for no word, one, and more."""
        return np.array(self._agents[run]["size"].clip(max=2), np.int8)

    @property
    def _agents(self) -> NDArray[np.void]:
        """[run, agent]"""
        agents: NDArray[np.void] = self.arrays.agents
        return agents.reshape(len(self.runs), -1)

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> NamingSnapshot:
        table, progress = self.survey.table, self.progress[run]  # the table has each living word + 1, and otherwise 0
        holders, usage = np.zeros(len(table), np.int64), np.zeros(len(table))
        count_words(*self._measuring[:2], run, holders, usage)
        alive = np.flatnonzero(table)
        alive = alive[np.argsort(table[alive])]
        talk = Talk(*(kind(progress[name]) for name, kind in Talk.__annotations__.items()))
        return NamingSnapshot(
            **vars(snapshot),
            inventories={agent: self._inventory(run, agent) for agent in agents},
            sizes=self._agents[run]["size"].astype(np.int64),
            words=table[alive].astype(np.int64) - 1,
            holders=holders[alive],
            usage=usage[alive],
            talk=talk if progress["steps"] else None,
        )

    def _inventory(self, run: int, agent: int) -> Integers:
        chunk, size, *_ = self._agents[run, agent].item()
        return np.array(self.arrays.words[chunk * CHUNK : chunk * CHUNK + size], np.int64)
