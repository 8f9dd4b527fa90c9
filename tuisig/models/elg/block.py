"""A block of Evolutionary Language Games: builds the kernel's arrays, and reads them."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, Reals, zeros
from tuisig.core.kernel_block import KernelBlock
from tuisig.core.tallies import table_size
from tuisig.models.elg import births
from tuisig.models.elg.chance import hazard_of
from tuisig.models.elg.kernel import lesson_kernel
from tuisig.models.elg.layout import AGENT, LANGUAGE, MIXED_ROW, RUN_FIELDS, Game
from tuisig.models.elg.measures import Survey, measure
from tuisig.models.elg.parameters import GENE_RANGES, Elg
from tuisig.models.elg.sizes import MOST_TEACHERS, MOST_WAITING_ROWS, WIDTH, slot_size, vectors_for
from tuisig.models.elg.snapshot import ElgSnapshot, Lesson
from tuisig.population import networks
from tuisig.population.block import PopulationBlock
from tuisig.population.membership import favouring
from tuisig.population.snapshot import PopulationSnapshot

NEGLIGIBLE = 1e-100  # a smaller share of a row becomes 0, or 1 / its column's sum could overflow


class ElgBlock(PopulationBlock[Elg], KernelBlock[Elg]):
    run_fields: ClassVar = RUN_FIELDS
    derived_settings: ClassVar = {
        **PopulationBlock.derived_settings,
        **dict.fromkeys(("row_vectors", "slot_size", "slots", "buckets", "rebuild_every"), "i8"),
        **dict.fromkeys(("students", "kept_rounds", "ostensions_per_round"), "i8"),
        **dict.fromkeys(("optimum", "per_other"), "f8"),
        **dict.fromkeys(("evolves", "tracks_network"), "?"),
    }
    state_arrays = (
        "agents",
        "languages",
        "matrices",
        "likeliest",
        "free_slots",
        "crisp_slots",
        "sums",
        "last_teachers",
    )

    arrays: Game
    survey: Survey
    _surveyor = staticmethod(measure)

    def _allocate(self) -> Game:
        p, runs = self.parameters, len(self.runs)
        buckets = table_size(p.agents)
        self._row_size = WIDTH * vectors_for(p.signals)
        marks = np.zeros((runs, p.agents), np.int64)
        self.survey = Survey(np.zeros(p.agents), marks, np.zeros(buckets, np.int64), np.zeros(p.signals + 1))
        return Game(
            settings=self.settings,
            runs=self.progress,
            agents=zeros(runs * p.agents, AGENT),
            languages=zeros(runs * p.slots, LANGUAGE),
            matrices=zeros(runs * p.slots * slot_size(p.objects, p.signals)),
            likeliest=zeros(runs * p.slots * p.objects, np.int16),
            free_slots=zeros(runs * p.slots, np.int32),
            crisp_slots=zeros(runs * buckets, np.int32),
            sums=zeros(runs * 2 * p.objects * self._row_size),
            last_teachers=zeros(runs * MOST_TEACHERS, np.int32),
            sources=zeros(MOST_TEACHERS + 1, np.int64),
            successors=zeros(p.students, AGENT),
            wheel=zeros(p.agents),
            stray_draws=zeros(p.objects, np.int64),
            mixed_rows=zeros(MOST_WAITING_ROWS + p.objects, MIXED_ROW),
            **self.population_arrays(Game),
        )

    def _apply(self, p: Elg) -> dict[str, Any]:
        for gene in GENE_RANGES.keys() - p.evolve:
            self.arrays.agents[gene] = getattr(p, gene)
        if "p_mutation" not in p.evolve:
            self.arrays.agents["hazard"] = hazard_of(p.p_mutation)
        self.arrays.agents["learns"] = np.array([group.learns for group in p.all_groups])[self.groups.ravel()]
        is_plain = p.update == "lesson" and not networks.is_stored(p)
        is_small = max(p.objects, p.signals) <= WIDTH
        objects = p.objects if is_plain and is_small else 0  # a known number unrolls the loops over rows
        self._player = lesson_kernel(objects, p.signals > WIDTH, is_plain, p.turnover > 0)
        buckets = table_size(p.agents)
        return super()._apply(p) | {
            "row_vectors": vectors_for(p.signals),
            "slot_size": slot_size(p.objects, p.signals),
            "slots": p.slots,
            "buckets": buckets,
            "rebuild_every": 16 if p.update == "generation" else 16 * buckets,  # a power of two
            "students": p.students,
            "kept_rounds": p.kept_rounds,
            "ostensions_per_round": p.ostensions_per_round,
            "optimum": p.optimum,
            "per_other": 1 / (p.agents - 1),
            "evolves": bool(p.evolve),
            "tracks_network": p.stop == "fitness" and networks.is_stored(p),
        }

    def _start(self) -> None:
        p = self.parameters
        languages: list[Reals] = []
        given = np.full(len(p.all_groups), births.BLANK, np.int8)
        for index, group in enumerate(p.all_groups):
            if group.language and p.group_sizes[index]:
                given[index] = len(languages)
                languages.append(favouring(np.equal.outer(group.language, range(p.signals)), group))
        shares = np.array(languages).reshape(-1, p.objects, p.signals)
        shares[shares < NEGLIGIBLE] = 0
        births.start(self.addresses, given[self.groups], shares)

    def _divided_by_run(self) -> tuple[str, ...]:
        links = ("receivers", "starts") if networks.is_random(self.parameters) else ()
        return "runs", "learners", *self.state_arrays, *links

    def _by_run(self, array: NDArray[Any]) -> NDArray[Any]:
        return array.reshape(len(self.runs), -1)

    def languages(self, run: int) -> Integers:
        likeliest = self._by_run(self.arrays.likeliest)[run].reshape(self.parameters.slots, -1)
        slots = self._by_run(self.arrays.agents)[run]["language"]
        return np.array(likeliest[slots], np.int64)

    def spread(self, language: tuple[int, ...]) -> Reals:
        p, speakers = self.parameters, self.arrays.languages["speakers"]
        living = np.flatnonzero(speakers)
        slots = living[(self.arrays.likeliest.reshape(-1, p.objects)[living] == language).all(axis=1)]
        return np.bincount(slots // p.slots, speakers[slots], len(self.runs)) / p.agents

    def _agents_snapshot(self, snapshot: PopulationSnapshot, agents: Sequence[int], run: int) -> ElgSnapshot:
        p = self.parameters
        everyone, matrices = self._by_run(self.arrays.agents)[run], self._matrices(run)
        chosen = np.array(agents, np.int64)
        association = matrices[everyone["language"][chosen]]
        speakers = self._by_run(self.arrays.languages)[run]["speakers"]
        sums = self._by_run(self.arrays.sums)[run].reshape(2, p.objects, -1)[:, :, : p.signals]
        mean_speaking, mean_hearing = (sums / p.agents).clip(0, 1)
        return ElgSnapshot(
            **vars(snapshot),
            agents=chosen,
            association=association,
            speaking=_normalised(association, axis=2),
            hearing=_normalised(association, axis=1),
            mean_association=np.einsum("s,sij->ij", speakers / p.agents, matrices),
            mean_speaking=mean_speaking,
            mean_hearing=mean_hearing,
            fitness=self.survey.fitness.copy(),
            genes={gene: everyone[gene].astype(float) for gene in GENE_RANGES},
            lesson=self._last_lesson(run),
        )

    def _matrices(self, run: int) -> Reals:
        """[slot, object, signal], as a view."""
        p = self.parameters
        slots = self._by_run(self.arrays.matrices)[run].reshape(p.slots, -1)
        rows = slots[:, : p.objects * self._row_size].reshape(p.slots, p.objects, -1)
        matrices: Reals = rows[:, :, : p.signals]
        return matrices

    def _last_lesson(self, run: int) -> Lesson | None:
        progress = self.progress[run]
        if progress["steps"] == 0:
            return None
        teachers = self._by_run(self.arrays.last_teachers)[run, : progress["teacher_count"]]
        return Lesson(int(progress["student"]), tuple(teachers.tolist()), bool(progress["changed"]))


def _normalised(matrices: Reals, axis: int) -> Reals:
    totals = matrices.sum(axis=axis, keepdims=True)
    return matrices / np.where(totals > 0, totals, 1)
