"""A block of Evolutionary Language Games: builds the kernel's arrays, and reads them."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, Reals, zeros
from tuisig.core.block import Flags
from tuisig.core.tallies import table_size
from tuisig.core.words import NO_WORD
from tuisig.models.elg import kernel
from tuisig.models.elg.chance import hazard
from tuisig.models.elg.layout import AGENT, LANGUAGE, RUN_FIELDS, WIDTH, Game
from tuisig.models.elg.measures import Survey, measure
from tuisig.models.elg.parameters import GENE_RANGES, MOST_TEACHERS, Elg
from tuisig.models.elg.snapshot import ElgSnapshot, Lesson
from tuisig.population import networks
from tuisig.population.block import PopulationBlock
from tuisig.population.snapshot import PopulationSnapshot


class ElgBlock(PopulationBlock[Elg]):
    run_fields: ClassVar = RUN_FIELDS
    derived_settings: ClassVar = {
        **PopulationBlock.derived_settings,
        **dict.fromkeys(("chunks", "stride", "slots", "buckets", "steps_per_round", "rebuild_every"), "i8"),
        **dict.fromkeys(("optimum", "per_other"), "f8"),
        **dict.fromkeys(("evolves", "tracks_network"), "?"),
    }
    state_arrays = ("agents", "languages", "matrices", "spare", "index", "sums", "teachers")

    arrays: Game

    def _allocate(self) -> Game:
        p, runs = self.parameters, len(self.runs)
        students = p.agents if p.update == "generation" else 1
        self._chunks = math.ceil(p.signals / WIDTH)
        self._stride = WIDTH * ((p.objects + 1) * self._chunks + math.ceil(p.objects / WIDTH))
        self._slots = p.agents + students + 1
        self._buckets = table_size(p.agents)
        marks = np.zeros(runs * p.agents, np.int64)
        self._survey = Survey(np.zeros(p.agents), marks, np.zeros(self._buckets, np.int64), np.zeros(p.signals + 1))
        return Game(
            self.settings,
            self.progress,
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
            self.links.senders,
            self.links.receivers,
            self.links.starts,
        )

    def _apply(self, p: Elg) -> dict[str, Any]:
        for gene in GENE_RANGES.keys() - p.evolve:
            self.arrays.agents[gene] = getattr(p, gene)
        if "p_mutation" not in p.evolve:
            self.arrays.agents["hazard"] = hazard(p.p_mutation)
        whole_generations = p.update == "generation"
        return super()._apply(p) | {
            "chunks": self._chunks,
            "stride": self._stride,
            "slots": self._slots,
            "buckets": self._buckets,
            "steps_per_round": p.objects * (p.signals if p.sampling == "bernoulli" else 1),
            "rebuild_every": 16 if whole_generations else 16 * self._buckets,
            "optimum": p.optimum,
            "per_other": 1 / (p.agents - 1),
            "evolves": bool(p.evolve),
            "tracks_network": p.stop == "fitness" and networks.is_stored(p),
        }

    def _start(self) -> None:
        kernel.start(self.arrays)

    def _run(self, until: int) -> None:
        kernel.lesson_kernel(self._chunks > 1)(self.arrays, until)

    def _measure(self, measured: NDArray[np.void], wanted: Flags) -> None:
        measure(self.arrays, self._survey, measured, wanted)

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

    def marks(self) -> Integers:
        return np.array(self._survey.marks.reshape(len(self.runs), -1))

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> ElgSnapshot:
        p, progress = self.parameters, self.progress[run]
        matrices, slots = self._pool(run)
        chosen = np.array(agents, np.int64)
        association = matrices[slots[chosen]]
        speakers = self.arrays.languages["speakers"].reshape(len(self.runs), -1)[run]
        sums = self.arrays.sums.reshape(len(self.runs), 2, p.objects, -1)[run, :, :, : p.signals]
        teachers = tuple(self.arrays.teachers[: progress["taught_by"]].tolist())
        return ElgSnapshot(
            **vars(snapshot),
            agents=chosen,
            association=association,
            speaking=_normalised(association, axis=2),
            hearing=_normalised(association, axis=1),
            mean_association=np.einsum("s,sij->ij", speakers / p.agents, matrices),
            mean_speaking=(sums[0] / p.agents).clip(0, 1),
            mean_hearing=(sums[1] / p.agents).clip(0, 1),
            fitness=self._survey.fitness.copy(),
            genes={
                gene: self.arrays.agents[gene].reshape(len(self.runs), -1)[run].astype(float) for gene in GENE_RANGES
            },
            lesson=Lesson(int(progress["student"]), teachers, bool(progress["changed"])) if progress["steps"] else None,
        )


def _normalised(matrices: Reals, axis: int) -> Reals:
    totals = matrices.sum(axis=axis, keepdims=True)
    return matrices / np.where(totals > 0, totals, 1)
