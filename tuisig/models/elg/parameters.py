"""Parameters and measures of the Evolutionary Language Game (Nowak, Plotkin and Krakauer 1999; Hromada)."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tuisig.core.keys import About, Choice, Conflict, Need, NotTruth, Probability, as_list, spelling
from tuisig.core.parameters import Measure, Size
from tuisig.core.words import word_name
from tuisig.models.elg.sizes import MOST_TEACHERS, slot_size, vectors_for
from tuisig.population.network_keys import Network
from tuisig.population.parameters import Population

SLOW_STEP_SECONDS = 10
GENE_RANGES = {"k_learn": (0, 10), "teachers": (1, 10), "p_mutation": (1e-6, 0.1)}


def _genes(value: Any) -> Any:
    return () if spelling(value) == "none" else as_list(value)


def _gene_measure(gene: str) -> Measure:
    def limits(p: "Elg") -> tuple[float, float]:
        return 0, max(GENE_RANGES[gene][1], *(getattr(phase, gene) for _, phase in p.phases))

    return Measure(f"mean_{gene}", f"The population's mean {gene}.", "real", limits)


class Elg(Population):
    model: Annotated[Literal["elg"], Choice, About("The Evolutionary Language Game.")] = "elg"
    network: Annotated[Network, Choice, About("Who talks with and learns from whom.")] = "complete"
    stop: Annotated[
        Literal["never", "fitness", "absorbed"],
        Choice,
        About(
            "Ends a run when mean fitness reaches the target (fitness), or all share one fixed language (absorbed).",
            in_stream=False,
        ),
    ] = "never"
    objects: Annotated[Size, About("Things to talk about, n.")] = 5
    signals: Annotated[Size, About("Signals to name them with, m.", default="as `objects`")] = Field(
        default_factory=lambda values: values["objects"]
    )
    target: Annotated[
        float,
        Field(gt=0, le=1024),
        NotTruth,
        About("The mean fitness that counts as optimal.", in_stream=False, default="min(n, m) - 0.02"),
    ] = Field(default_factory=lambda values: min(values["objects"], values["signals"]) - 0.02)
    k_learn: Annotated[
        int, Field(ge=0, le=1000), NotTruth, About("Rounds of sampling per teacher.", may_change=True)
    ] = 1
    teachers: Annotated[
        int, Field(ge=1, le=MOST_TEACHERS), NotTruth, About("Teachers per lesson, with replacement.", may_change=True)
    ] = 1
    p_mutation: Annotated[
        Probability, About("Noise in learning: the chance of a stray association.", may_change=True)
    ] = 0.0
    sampling: Annotated[
        Literal["bernoulli", "multinomial"],
        Choice,
        About("A round tries every cell of the teacher's matrix (bernoulli), or draws one signal per object."),
    ] = "bernoulli"
    payoff: Annotated[
        Literal["symmetric", "speaker"],
        Choice,
        About("Fitness comes from both speaking and hearing (symmetric), or from speaking alone."),
    ] = "symmetric"
    selection: Annotated[
        Literal["roulette", "uniform", "tournament", "rank"],
        Choice,
        About(
            "Teachers are drawn in proportion to fitness (roulette), blindly (uniform), as the better of "
            "two (tournament), or in proportion to rank.",
            may_change=True,
        ),
    ] = "roulette"
    retain: Annotated[
        Literal["all", "last"], Choice, About("A student keeps all rounds, or only one from one teacher.")
    ] = "all"
    update: Annotated[
        Literal["lesson", "generation"],
        Choice,
        About("A step teaches one student (lesson), or replaces everyone at once (generation)."),
    ] = "lesson"
    evolve: Annotated[
        tuple[Annotated[Literal["k_learn", "teachers", "p_mutation"], Choice], ...],
        BeforeValidator(_genes),
        AfterValidator(lambda genes: tuple(sorted(set(genes)))),
        About("Parameters that students inherit from their first teacher, as genes that mutate."),
    ] = ()
    evolve_rate: Annotated[
        Probability,
        About("The chance that an inherited gene mutates.", (Need(lambda p: bool(p.evolve), "it needs evolve"),)),
    ] = 0.1

    all_measures: ClassVar = (
        Measure("fitness", "Mean fitness: objects that get across.", "real", lambda p: (0, p.optimum)),
        Measure("best_fitness", "The fittest agent's fitness.", "real", lambda p: (0, p.optimum)),
        Measure("optimal", "Whether mean fitness is at least the target.", "flag", lambda p: (0, 1)),
        Measure("absorbed", "Whether all share one speaking matrix of 0s and 1s.", "flag", lambda p: (0, 1)),
        Measure("languages", "Distinct speaking matrices.", "count", lambda p: (0, p.agents)),
        Measure(
            "information",
            "Bits that a signal carries about the object, averaged over agents.",
            "real",
            lambda p: (0, math.log2(max(2, min(p.objects, p.signals + 1)))),
        ),
        *map(_gene_measure, GENE_RANGES),
        Measure("ostensions", "Acts of pointing so far: a finer clock.", "count", is_clock=True),
        Measure(
            "veterans",
            "Under turnover, the agents who have been there since the start.",
            "count",
            lambda p: (0, p.agents),
            lambda p: any(phase.turnover > 0 for _, phase in p.phases),
            is_traced=True,
        ),
    )

    @property
    def step_name(self) -> str:
        return self.update

    @property
    def optimum(self) -> int:
        return min(self.objects, self.signals)

    @property
    def steps_between_tests(self) -> int:
        return 1 if self.update == "generation" else 10

    @property
    def students(self) -> int:
        """In one step."""
        return self.agents if self.update == "generation" else 1

    @property
    def kept_rounds(self) -> int:
        """That make up a student's new matrix."""
        return 1 if self.retain == "last" else self.k_learn * self.teachers

    @property
    def ostensions_per_round(self) -> int:
        return self.objects * self.signals if self.sampling == "bernoulli" else self.objects

    @property
    def slots(self) -> int:
        """The most languages that a run holds at once: the agents', the students' new ones, and an empty one."""
        return self.agents + self.students + 1

    @property
    def step_nanoseconds(self) -> float:
        vectors = self.objects * vectors_for(self.signals)
        selection = (30 + 20 * self.teachers) * max(1, vectors / 5)
        sampling = self.kept_rounds * (vectors + 30 * self.p_mutation * self.ostensions_per_round)
        return self.students * (selection + sampling)

    @property
    def run_bytes(self) -> int:
        language_bytes = 8 * slot_size(self.objects, self.signals) + 2 * self.objects + 100
        sums = 2  # of P and of Q, each about as large as a language
        return super().run_bytes + (self.slots + sums) * language_bytes + 4 * MOST_TEACHERS

    def warnings(self) -> list[str]:
        seconds = max(phase.step_nanoseconds for _, phase in self.phases) / 1e9
        if seconds < SLOW_STEP_SECONDS:
            return super().warnings()
        slow = f"One {self.step_name} may take about {seconds:,.0f} s, and a run can only be stopped between two."
        return [*super().warnings(), slow]

    def may_change(self, key: str) -> bool:
        return super().may_change(key) and key not in self.evolve

    def check_language(self, key: str, language: tuple[int, ...]) -> None:
        if len(language) != self.objects:
            raise Conflict(key, f"needs {self.objects} words, one per object, and has {len(language)}")
        if max(language) >= self.signals:
            last = self.signals - 1
            raise Conflict(key, f"the signals are 0 to {last}, or {word_name(0)} to {word_name(last)}")

    def check(self) -> None:
        super().check()
        if self.k_learn == 0 and "k_learn" not in self.evolve:
            raise Conflict("k_learn", "nobody would ever learn; 0 needs evolve: k_learn")
        if self.target > self.optimum:
            raise Conflict("target", f"fitness cannot pass {self.optimum} in this game")
        for gene in self.evolve:
            low, high = GENE_RANGES[gene]
            if not low <= getattr(self, gene) <= high:
                raise Conflict(gene, f"an evolving gene must start between {low:g} and {high:g}")
