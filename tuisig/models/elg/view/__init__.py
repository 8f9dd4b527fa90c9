"""The Evolutionary Language Game in the live view."""

from collections.abc import Sequence
from typing import ClassVar

from tuisig.analysis.wording import short
from tuisig.core.snapshot import Snapshot
from tuisig.models.elg.parameters import GENE_RANGES, Elg
from tuisig.models.elg.snapshot import ElgSnapshot
from tuisig.models.elg.view.lessons import LessonsPanel, Taught
from tuisig.models.elg.view.matrices import MatricesPanel
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.languages import LanguagesPanel
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.streams import CensusPanel
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view_of_agents import PopulationView

GENE_TRENDS = {
    "k_learn": Trend("mean_k_learn", "k_learn", is_vital=True),
    "teachers": Trend("mean_teachers", "teachers", is_vital=True),
    "p_mutation": Trend("mean_p_mutation", "noise", log_from=GENE_RANGES["p_mutation"][0], is_vital=True),
}


class ElgView(PopulationView):
    stops: ClassVar = {
        "fitness": "mean fitness has reached the target",
        "absorbed": "all agents share one fixed language",
    }
    first_keys = ("p_mutation", "k_learn", "teachers")
    topic = "object"
    parameters: Elg

    def layout(self) -> list[Row]:
        charts = Row(TrendsPanel, CensusPanel, share=4.5, least=max(6, 4 + len(self.parameters.evolve)))
        if self.has_map:
            top = Row(MatricesPanel, MapPanel, share=7.2, least=7)
            return [top, charts, Row(LanguagesPanel, LessonsPanel, share=3.4, least=5, most=16)]
        top = Row(MatricesPanel, LanguagesPanel, widths=(7, 5), share=7.2, least=7)
        return [top, charts, Row(LessonsPanel, share=3.9, least=5, most=min(self.parameters.objects, 12) + 6)]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        # Where signals say nothing about objects, one object in all gets across by luck.
        fitness = Trend("fitness", references={"chance": 1, "optimum": self.parameters.optimum})
        genes = [GENE_TRENDS[gene] for gene in self.parameters.evolve]
        veterans = [Trend("veterans", is_vital=True)] if "veterans" in snapshot.measures else []
        return [fitness, *genes, *veterans, Trend("languages", "variants"), Trend("information", "bits")]

    def setting(self, frame: PopulationFrame) -> str:
        errors = ", with errors" if frame.snapshot.measures["mean_p_mutation"] > 0 else ""
        return f"Students copy their teachers' names for things{errors}."

    def progress(self, frame: PopulationFrame) -> str:
        fitness = frame.snapshot.measures["fitness"]
        return f"Fitness is how many things get across: {short(fitness)} of {self.parameters.optimum}."

    def outcome(self, frame: PopulationFrame) -> str:
        fitness = frame.snapshot.measures["fitness"]
        return f"Fitness is {short(fitness)} of {self.parameters.optimum}. {self.emerged(frame)}"

    def is_cut_short(self, frame: PopulationFrame) -> bool:
        is_divided = 2 * max(frame.census.speakers, default=0) < self.parameters.agents
        return is_divided and frame.snapshot.step < self.natural_steps / 2

    @property
    def natural_steps(self) -> int:
        p = self.parameters
        return 200 if p.update == "generation" else 100 * p.agents * (5 if p.stop == "fitness" else 1)

    def event(self, snapshot: ElgSnapshot) -> Taught | None:
        if (lesson := snapshot.lesson) is None or not lesson.teachers:
            return None
        return Taught(lesson, snapshot.languages[lesson.student].tolist(), float(snapshot.fitness[lesson.student]))

    def involved(self, event: Taught) -> Sequence[int]:
        return [event.lesson.student, event.lesson.teachers[0]]

    @property
    def least_stride(self) -> int:
        return 1 if self.parameters.update == "generation" else super().least_stride
