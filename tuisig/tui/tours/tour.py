"""Fits a tour's scenes to its experiment. Scenes end at exact steps, so a tour is the same each time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tuisig.analysis.wording import number
from tuisig.core.case import Case
from tuisig.core.expressions import Expression
from tuisig.core.keys import spelling, suggestion
from tuisig.core.simulation import Simulation
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.part import Blame
from tuisig.experiment.tour import Scene
from tuisig.population.parameters import Population
from tuisig.tui.engine.speeds import opening_speed
from tuisig.tui.engine.watch import Watch
from tuisig.tui.view import view_of

WORDS_A_SECOND = 3
LEAST_SECONDS = 3


@dataclass(frozen=True)
class Cue:
    """A scene with all that it leaves out filled in."""

    scene: Scene
    watches: tuple[Watch, ...]  # two of them side by side
    agent: int
    panel: str  # the name of the one to point out, if any
    start: int = 0
    end: int = 0

    @property
    def seconds(self) -> float:
        return self.scene.seconds or max(LEAST_SECONDS, round(1 + len(self.scene.caption.split()) / WORDS_A_SECOND))

    @property
    def speed(self) -> float:
        return (self.end - self.start) / self.seconds

    def step_after(self, seconds: float) -> int:
        """Each step gets the same time, the first and the last too."""
        return min(self.end, self.start + int((self.end - self.start + 1) * seconds / self.seconds))


def _only_scene(experiment: Experiment) -> Scene:
    """For an experiment with no `tour`: what the live view shows in its first minute."""
    watch = Watch.opening(experiment)
    return Scene(to=math.ceil(min(60 * opening_speed(watch), watch.case.parameters.max_steps)), seconds=20)


class Tour:
    def __init__(self, experiment: Experiment, blame: Blame, is_bundled: bool = False) -> None:
        self.experiment, self.is_bundled = experiment, is_bundled
        self.cues: list[Cue] = []  # once it is rehearsed
        self._blame = blame
        self._planned = list(self._plan(experiment.setup.scenes(blame) or [_only_scene(experiment)]))

    def __len__(self) -> int:
        return len(self._planned)

    def rehearse(self) -> None:
        """Makes the runs unseen, to learn where they stop and whether they show what the scenes say."""
        cues: list[Cue] = []
        for index, cue in enumerate(self._planned):
            goes_on = bool(cues) and cues[-1].watches[0] is cue.watches[0]
            start = cues[-1].end if goes_on else 0
            if not (goes_on and cues[-1].watches is cue.watches):
                runs = [Simulation(watch.case, watch.run) for watch in cue.watches]
            to = start if cue.scene.to is None else cue.scene.to
            for run in runs:
                run.advance(None if to == "end" else max(0, to - run.step))
            cues.append(replace(cue, start=start, end=max(start, *(run.step for run in runs))))
            self._check_shows(index, cue.scene, runs)
        self.cues = cues

    def _plan(self, scenes: list[Scene]) -> Iterator[Cue]:
        watches: tuple[Watch, ...] = (Watch.opening(self.experiment),)
        agent = reached = 0
        for index, scene in enumerate(scenes):
            before, watches = watches, self._watches(index, scene, watches)
            if watches[0] is not before[0]:
                reached = 0
            if isinstance(scene.to, int):
                self._check_step(index, scene.to, reached, watches)
                reached = scene.to
            if scene.agent is not None:
                agent = self._agent(index, scene.agent, watches[0].case)
            yield Cue(scene, watches, agent, self._panel(index, scene.panel, watches[0].case))

    def _watches(self, index: int, scene: Scene, before: tuple[Watch, ...]) -> tuple[Watch, ...]:
        """What the scene does not change stays the same object."""
        first, others = before[0], before[1:]
        if scene.case is not None and (case := self._case(index, "case", scene.case)) is not first.case:
            first, others = Watch(self.experiment, case, first.run), ()
        if scene.run is not None and scene.run != first.run:
            first, others = replace(first, run=scene.run), tuple(replace(other, run=scene.run) for other in others)
        if scene.versus is not None:
            others = (Watch(self.experiment, self._case(index, "versus", scene.versus), first.run),)
            if others[0].case is first.case:
                raise self._mistake(
                    index, "versus", f"{scene.versus} is the case on screen. Name another, or set case."
                )
        elif "versus" in scene.model_fields_set:
            others = ()
        return before if (first, *others) == before else (first, *others)

    def _case(self, index: int, key: str, name: str) -> Case:
        # A swept value is easily written for its case, and may also be the number of another.
        by_value = [case for case in self.experiment.cases if case.label.partition("=")[2] == name]
        try:
            case = self.experiment.case(name)
        except InputError as error:
            message = f"{name} is a value. Write {by_value[0].label}." if by_value else str(error)
            raise self._mistake(index, key, message) from None
        if by_value and case not in by_value and name != case.label:
            message = f"{name} could be a value or a case's number. Write {by_value[0].label} or {case.label}."
            raise self._mistake(index, key, message)
        return case

    def _check_step(self, index: int, step: int, reached: int, watches: tuple[Watch, ...]) -> None:
        if step < reached:
            message = f"an earlier scene ends at {reached:_}. Give the step to end on, not the number of steps."
            raise self._mistake(index, "to", message)
        if step > (longest := max(watch.case.parameters.max_steps for watch in watches)):
            raise self._mistake(index, "to", f"{step:_} is past max_steps ({longest:_}).")

    def _agent(self, index: int, name: str, case: Case) -> int:
        p = case.parameters
        if not isinstance(p, Population):
            raise self._mistake(index, "agent", f"model: {p.model} has no agents to choose from.")
        names = [p.agent_name(agent) for agent in range(p.population)]
        for written in name, name.upper():
            if written in names:
                return names.index(written)
        known = f"the agents are {names[0]} to {names[-1]}" if len(names) > 1 else f"there is only {names[0]}"
        raise self._mistake(index, "agent", f"there is no agent {name}; {known}.{suggestion(name, names[:1000])}")

    def _panel(self, index: int, name: str | None, case: Case) -> str:
        if name is None:
            return ""
        names = [panel.NAME for panel in view_of(case).panels]
        for place, known in enumerate(names, 1):
            if spelling(name) in (str(place), spelling(known)):
                return known
        listed = ", ".join(f"{place} {known.lower()}" for place, known in enumerate(names, 1))
        raise self._mistake(index, "panel", f"there is no panel {name} here; there are {listed}.")

    def _check_shows(self, index: int, scene: Scene, runs: list[Simulation]) -> None:
        known: dict[str, float] = {}
        for prefix, run in zip(("", "versus."), runs if scene.shows else [], strict=False):
            snapshot = run.snapshot(())
            keys = {key: value for key, value in snapshot.parameters.values().items() if isinstance(value, int | float)}
            columns = {"steps": snapshot.step, "converged": snapshot.converged, **snapshot.measures}
            known |= {prefix + name: value for name, value in (keys | columns).items()}
        for test in map(Expression, scene.shows):
            for name in test.names:
                if name not in known:
                    raise self._mistake(index, "shows", f"{name} is not measured here.{suggestion(name, known)}")
            if test.holds(known) != 1:
                found = " and ".join(f"{name} is {number(known[name])}" for name in test.names)
                raise self._mistake(index, "shows", f"{test} is not true at the scene's end, where {found}.")

    def _mistake(self, index: int, key: str, message: str) -> InputError:
        return self._blame(("tour", index, key), message)
