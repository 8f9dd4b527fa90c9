"""A block of Evolutionary Language Games: builds the kernel's arrays, and reads them."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.engines import networks
from tuisig.engines.block import Block
from tuisig.engines.elg import kernel
from tuisig.engines.elg.chance import hazard
from tuisig.engines.elg.layout import AGENT, LANGUAGE, RUN, WIDTH, Game
from tuisig.engines.elg.measures import Survey, measure
from tuisig.engines.snapshots import ElgSnapshot, Integers, Lesson, Reals
from tuisig.engines.spans import zeros
from tuisig.engines.tallies import table_size
from tuisig.engines.words import NO_WORD
from tuisig.experiment.elg import GENE_RANGES, MOST_TEACHERS, Elg


class ElgBlock(Block[Elg]):
    derived_rules: ClassVar = {
        **dict.fromkeys(("chunks", "stride", "slots", "buckets", "steps_per_round", "rebuild_every"), "i8"),
        **dict.fromkeys(("optimum", "per_other"), "f8"),
        **dict.fromkeys(("evolves", "tracks_network"), "?"),
    }
    state_arrays = ("runs", "agents", "languages", "matrices", "spare", "index", "sums", "teachers")

    arrays: Game

    def _allocate(self) -> Game:
        p, runs = self.parameters, len(self.runs)
        students = p.agents if p.update == "generation" else 1
        self._chunks = math.ceil(p.signals / WIDTH)
        self._stride = WIDTH * ((p.objects + 1) * self._chunks + math.ceil(p.objects / WIDTH))
        self._slots = p.agents + students + 1
        self._buckets = table_size(p.agents)
        self._survey = Survey(np.zeros(p.agents), np.zeros(self._buckets, np.int64), np.zeros(p.signals + 1))
        return Game(
            self.rules,
            zeros(runs, RUN),
            zeros(runs * p.agents, AGENT),
            zeros(runs * self._slots, LANGUAGE),
            zeros(runs * self._slots * self._stride),
            zeros(runs * self._slots, np.int32),
            zeros(runs * self._buckets, np.int32),
            zeros(runs * 2 * p.objects * self._chunks * WIDTH),
            zeros(MOST_TEACHERS, np.int32),
            zeros(MOST_TEACHERS + 1, np.int64),
            zeros(students, AGENT),
            zeros(p.agents),
            zeros(p.objects, np.int64),
            zeros(p.objects, np.int64),
            *self.links,
        )

    def _apply(self, p: Elg) -> dict[str, Any]:
        for gene in GENE_RANGES.keys() - p.evolve:
            self.arrays.agents[gene] = getattr(p, gene)
        if "p_mutation" not in p.evolve:
            self.arrays.agents["hazard"] = hazard(p.p_mutation)
        whole_generations = p.update == "generation"
        return {
            "chunks": self._chunks,
            "stride": self._stride,
            "slots": self._slots,
            "buckets": self._buckets,
            "steps_per_round": p.objects * (p.signals if p.sampling == "bernoulli" else 1),
            "test_every": 1 if whole_generations else 10,
            "rebuild_every": 16 if whole_generations else 16 * self._buckets,
            "optimum": p.optimum,
            "per_other": 1 / (p.agents - 1),
            "evolves": bool(p.evolve),
            "tracks_network": p.stop == "fitness" and networks.is_stored(p),
        }

    def _start(self, stream: int) -> None:
        kernel.start(self.arrays, stream, self.runs.start)

    def _run(self, until: int) -> None:
        kernel.teacher(self._chunks > 1)(self.arrays, until)

    def _measure(self, measured: NDArray[np.void], since: int) -> None:
        measure(self.arrays, self._survey, measured, since)

    def _pool(self, run: int) -> tuple[Reals, Integers]:
        """A run's matrices by slot, and each agent's slot."""
        p, runs = self.parameters, len(self.runs)
        numbers = self.arrays.matrices.reshape(runs, self._slots, -1)[run, :, : p.objects * self._chunks * WIDTH]
        matrices = numbers.reshape(self._slots, p.objects, -1)[:, :, : p.signals]
        return matrices, self.arrays.agents["language"].reshape(runs, -1)[run]

    def languages(self, run: int) -> Integers:
        matrices, slots = self._pool(run)
        living, agents = np.unique(slots, return_inverse=True)
        likeliest = matrices[living].argmax(axis=2)
        silent = np.take_along_axis(matrices[living], likeliest[..., None], axis=2)[..., 0] == 0
        return np.where(silent, NO_WORD, likeliest)[agents]

    def _snapshot(self, agents: Sequence[int] | None, **common: Any) -> ElgSnapshot:
        p, run = self.parameters, self.arrays.runs[0]
        matrices, slots = self._pool(0)
        chosen = np.arange(p.agents) if agents is None else np.array(agents, np.int64)
        association = matrices[slots[chosen]]
        speakers = self.arrays.languages["speakers"][: self._slots]
        sums = self.arrays.sums.reshape(len(self.runs), 2, p.objects, -1)[0, :, :, : p.signals]
        teachers = tuple(self.arrays.teachers[: run["taught_by"]].tolist())
        return ElgSnapshot(
            **common,
            agents=chosen,
            association=association,
            speaking=_normalised(association, axis=2),
            hearing=_normalised(association, axis=1),
            mean_association=np.einsum("s,sij->ij", speakers / p.agents, matrices),
            mean_speaking=(sums[0] / p.agents).clip(0, 1),
            mean_hearing=(sums[1] / p.agents).clip(0, 1),
            fitness=self._survey.fitness.copy(),
            genes={gene: self.arrays.agents[gene][: p.agents].astype(float) for gene in GENE_RANGES},
            lesson=Lesson(int(run["student"]), teachers, bool(run["changed"])) if run["steps"] else None,
        )


def _normalised(matrices: Reals, axis: int) -> Reals:
    totals = matrices.sum(axis=axis, keepdims=True)
    return matrices / np.where(totals > 0, totals, 1)
