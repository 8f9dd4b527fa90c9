"""One watched run: its simulation, its history, and the way back to any earlier step."""

import time
from collections import deque

from tuisig.core.simulation import Simulation
from tuisig.core.snapshot import Snapshot
from tuisig.models.elg.snapshot import ElgSnapshot
from tuisig.models.signaling.snapshot import SignalingSnapshot
from tuisig.tui.engine.checkpoints import Checkpoints
from tuisig.tui.engine.frame import Event, Frame
from tuisig.tui.engine.geography import locate
from tuisig.tui.engine.history import History, point_of, take_census
from tuisig.tui.engine.watch import Watch

CHECKPOINT_SECONDS = 0.03  # of computing, so that a step back is quick
MOST_EVENTS = 80
MOST_DETAILED_AGENTS = 12


class Session:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.simulation = Simulation(watch.case, watch.run)
        self.history = History(watch.case.parameters)
        self.geography = locate(watch.case.parameters, self.simulation.block.links)
        self.events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self._checkpoints = Checkpoints()
        self._seconds_to_checkpoint = CHECKPOINT_SECONDS
        self.history.add(self.simulation.snapshot(()))

    @property
    def step(self) -> int:
        return self.simulation.step

    @property
    def finished(self) -> bool:
        return self.simulation.finished

    def advance(self, steps: int) -> None:
        block, started = self.simulation.block, time.thread_time()
        goal = self.step + steps
        while self.step < goal and not self.finished:
            stride = self.history.stride(self.step)
            block.advance(min(goal - self.step, stride - self.step % stride))
            if self.step % stride == 0:
                self.history.add(self.simulation.snapshot(()))
        played = time.thread_time()
        self._seconds_to_checkpoint -= played - started
        if self._seconds_to_checkpoint <= 0 and not self.finished:
            self._checkpoints.add(self.step, block.save())
            self._seconds_to_checkpoint = max(CHECKPOINT_SECONDS, 30 * (time.thread_time() - played))

    def step_and_log(self) -> None:
        self.advance(1)
        self._log(self.simulation.snapshot(()))

    def fall_back(self, step: int) -> None:
        """Goes back to this step or before it. Advancing from there gives the same run again."""
        state = self._checkpoints.keep_up_to(step)
        if state is None:
            self.simulation = Simulation(self.watch.case, self.watch.run)
        else:
            self.simulation.block.restore(state)
        self.history.forget_after(step)
        while self.events and self.events[-1][0] > step:
            self.events.pop()

    def revise(self, watch: Watch) -> None:
        """Takes on an edit that was made at this step."""
        self.watch = watch
        self._checkpoints.keep_up_to(self.step - 1)
        self.simulation.block.revise(watch.case)
        if self.history.points[-1].step == self.step:
            self.history.add(self.simulation.snapshot(()))

    def frame(self, agent: int) -> Frame:
        population = self.watch.case.parameters.population
        agent %= population
        snapshot = self.simulation.snapshot(range(population) if population <= MOST_DETAILED_AGENTS else [agent])
        census = take_census(snapshot)
        point = point_of(snapshot, census)
        self._log(snapshot)
        if population > 1000 or self.finished:  # the history's next point is far off, or never comes
            self.history.promote(snapshot, census, point)
        points = [*(old for old in self.history.points if old.step < point.step), point]
        colours = dict(self.history.words.given), dict(self.history.languages.given)
        return Frame(self.watch, snapshot, agent, census, points, list(self.events), *colours, self.geography)

    def _log(self, snapshot: Snapshot) -> None:
        assert isinstance(snapshot, SignalingSnapshot | ElgSnapshot)
        event = snapshot.play if isinstance(snapshot, SignalingSnapshot) else snapshot.lesson
        if event and not (self.events and self.events[-1][0] >= snapshot.step):
            self.events.append((snapshot.step, event))
