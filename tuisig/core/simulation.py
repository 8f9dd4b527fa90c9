"""One run to step through."""

import copy
from collections.abc import Sequence
from typing import Any

from tuisig.core.block import open_block
from tuisig.core.case import Case
from tuisig.core.pace import Pace
from tuisig.core.snapshot import Snapshot
from tuisig.errors import InputError


class Simulation:
    """One run, the same to the bit as in a batch. A copy or a pickle of it is a fork, which goes on by itself."""

    def __init__(self, case: Case, run: int = 0) -> None:
        if not 0 <= run < 2**32 or run != int(run):
            raise InputError(f"There is no run {run}; runs count from 0.")
        self.case = case
        self.run = int(run)  # a row from pandas holds floats
        self.block = open_block(case, range(self.run, self.run + 1))

    @property
    def step(self) -> int:
        return int(self.block.steps[0])

    @property
    def finished(self) -> bool:
        return self.block.finished

    @property
    def network(self) -> Any:
        """The run's networkx graph at this step, with the agents' names as its nodes."""
        if not hasattr(self.block, "graph"):
            raise InputError(f"model: {self.case.parameters.model} has no network.")
        return self.block.graph(0)

    def advance(self, steps: int | None = None) -> "Simulation":
        """Goes `steps` further, or to the run's end if that comes first or no number is given."""
        if steps is not None and steps < 0:
            raise InputError(f"A run cannot advance by {steps} steps.")
        goal = self.case.parameters.max_steps if steps is None else self.block.step + int(steps)
        pace = Pace()
        while self.block.step < goal and not self.finished:
            pace.advance(self.block, goal - self.block.step)
        return self

    def snapshot(self, agents: Sequence[int] | None = None) -> Snapshot:
        """The measures, and the urns or matrices of the given agents or of all."""
        return self.block.snapshot(agents)

    def __copy__(self) -> "Simulation":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<Simulation of case {self.case.index}, run {self.run}, at step {self.step:,}>"
