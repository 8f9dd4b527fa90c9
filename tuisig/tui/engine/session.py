"""One watched run: its simulation, its history, and the way back to any earlier step."""

import time
from collections import deque
from typing import Any

from tuisig.core.block import Block
from tuisig.core.simulation import Simulation
from tuisig.core.snapshot import Snapshot
from tuisig.tui.engine.checkpoints import Checkpoints
from tuisig.tui.engine.frame import Event, Frame
from tuisig.tui.engine.watch import Watch
from tuisig.tui.view import view_of

CHECKPOINT_SECONDS = 0.03  # of computing, so that a step back is quick
MOST_EVENTS = 80
MOST_DOUBLED_BYTES = 200 * 10**6  # a larger run gets no second simulation


class Session:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.simulation = Simulation(watch.case, watch.run)
        self.view = view_of(watch.case)
        self.history = self.view.history()
        self._prepared = self.view.prepare(self.simulation)
        self._behind: Simulation | None = None
        self._last_look: tuple[int, int] | None = None  # the agent and step of the last frame, if it was a close one
        self._is_following = False
        self.events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self._checkpoints = Checkpoints()
        self._seconds_to_checkpoint = CHECKPOINT_SECONDS
        self.history.add(self.simulation.snapshot(()))

    @property
    def block(self) -> Block[Any]:
        return self.simulation.block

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
            due = self.history.next_step(self.step)
            block.advance(min(goal, due) - self.step)
            if self.step == due:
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
        self.watch, self.view, self._behind = watch, view_of(watch.case), None
        self._checkpoints.keep_up_to(self.step - 1)
        self.simulation.block.revise(watch.case)
        self._prepared = self.view.prepare(self.simulation)
        if self.history.points[-1].step == self.step:
            self.history.add(self.simulation.snapshot(()))

    def frame(self, agent: int, closely: bool = False) -> Frame:
        """To watch `closely` is to follow single steps, which takes a second simulation one step behind."""
        agents, before = self.view.detailed(agent), None
        snapshot = self.simulation.snapshot(agents)
        events = [*(old for old in self.events if old[0] < self.step), *self._log(snapshot)]
        has_event = bool(events) and events[-1][0] == self.step > 0
        is_small = self.watch.case.parameters.run_bytes <= MOST_DOUBLED_BYTES
        if closely and has_event and is_small and (involved := self.view.involved(events[-1][1])):
            agents = sorted({*agents, *involved})
            snapshot, before = self.simulation.snapshot(agents), self._one_step_behind().snapshot(agents)
        is_following = self._follows(agent, closely) and before is not None
        points = self.history.up_to(snapshot)
        frame = Frame(self.watch, self.view, snapshot, before, agent, is_following, points, events, self._prepared)
        return self.history.complete(frame)

    def _follows(self, agent: int, closely: bool) -> bool:
        """From a step that is taken while watching closely, until an agent is chosen. Pausing alone changes nothing."""
        last, self._last_look = self._last_look, (agent, self.step) if closely else None
        if last is None or not closely or last[0] != agent:
            self._is_following = False
        elif last[1] != self.step:
            self._is_following = True
        return self._is_following

    def _one_step_behind(self) -> Simulation:
        goal = self.step - 1
        state = self._checkpoints.keep_up_to(goal)
        if self._behind is None or (state is None and self._behind.step > goal):
            self._behind = Simulation(self.watch.case, self.watch.run)
        if state and not int(state["step"]) <= self._behind.step <= goal:
            self._behind.block.restore(state)
        self._behind.block.advance(goal - self._behind.step)
        return self._behind

    def _log(self, snapshot: Snapshot) -> list[Event]:
        """Returns this step's event, if it has one."""
        event = self.view.event(snapshot)
        if event is None:
            return []
        if not self.events or self.events[-1][0] < snapshot.step:
            self.events.append((snapshot.step, event))
        return [(snapshot.step, event)]
