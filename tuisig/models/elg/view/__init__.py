"""The Evolutionary Language Game in the live view."""

from collections.abc import Sequence
from typing import ClassVar

from tuisig.core.snapshot import Snapshot
from tuisig.models.elg.parameters import GENE_RANGES, Elg
from tuisig.models.elg.snapshot import ElgSnapshot, Lesson
from tuisig.models.elg.view.lessons import LessonsPanel
from tuisig.models.elg.view.matrices import MatricesPanel
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.languages import LanguagesPanel
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.map import MapPanel
from tuisig.tui.panels.streams import CensusPanel
from tuisig.tui.panels.trends import Trend, TrendsPanel
from tuisig.tui.view_of_agents import PopulationView

GENE_TRENDS = {
    "k_learn": Trend("mean_k_learn", "k_learn"),
    "teachers": Trend("mean_teachers", "teachers"),
    "p_mutation": Trend("mean_p_mutation", "noise", log_from=GENE_RANGES["p_mutation"][0]),
}


class ElgView(PopulationView):
    stops: ClassVar = {
        "fitness": "mean fitness has reached the target",
        "absorbed": "all agents share one fixed language",
    }
    topic = "object"
    parameters: Elg

    def layout(self) -> list[Row]:
        charts = Row(TrendsPanel, CensusPanel, share=2)
        if self.has_map:
            return [Row(MatricesPanel, MapPanel, share=2), charts, Row(LanguagesPanel, LessonsPanel, least=5)]
        return [Row(MatricesPanel, LanguagesPanel, share=2), charts, Row(LessonsPanel, least=4)]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        genes = [GENE_TRENDS[gene] for gene in self.parameters.evolve]
        return [Trend("fitness"), *genes, Trend("languages", "variants"), Trend("information", "bits")]

    def setting(self, frame: PopulationFrame) -> str:
        errors = ", with errors" if frame.snapshot.measures["mean_p_mutation"] > 0 else ""
        return f"Students copy their teachers' names for things{errors}."

    def progress(self, frame: PopulationFrame) -> str:
        fitness = frame.snapshot.measures["fitness"]
        return f"Fitness is how many things get across: {fitness:.2f} of {self.parameters.optimum}."

    def outcome(self, frame: PopulationFrame) -> str:
        fitness = frame.snapshot.measures["fitness"]
        return f"{self.emerged(frame)} Fitness is {fitness:.2f} of {self.parameters.optimum}."

    @property
    def natural_steps(self) -> int:
        p = self.parameters
        return 200 if p.update == "generation" else 100 * p.agents * (5 if p.stop == "fitness" else 1)

    @property
    def main_keys(self) -> list[str]:
        return list(dict.fromkeys([*self.usable(("p_mutation", "k_learn", "teachers")), *super().main_keys]))

    def event(self, snapshot: ElgSnapshot) -> Lesson | None:
        return snapshot.lesson

    def involved(self, event: Lesson) -> Sequence[int]:
        return [event.student, *event.teachers]

    @property
    def least_stride(self) -> int:
        return 1 if self.parameters.update == "generation" else super().least_stride
