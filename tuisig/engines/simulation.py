"""Opens the right model for a case, as a block of runs or as one run to step through."""

from collections.abc import Sequence
from typing import Any

from tuisig.engines.block import Block
from tuisig.engines.elg.block import ElgBlock
from tuisig.engines.pace import Pace
from tuisig.engines.signaling.block import SignalingBlock
from tuisig.engines.snapshots import Snapshot
from tuisig.errors import InputError
from tuisig.experiment.experiment import Case

BLOCKS: dict[str, type[Block[Any]]] = {"signaling": SignalingBlock, "elg": ElgBlock}


def open_block(case: Case, runs: range) -> Block[Any]:
    return BLOCKS[case.parameters.model](case, runs)


class Simulation:
    """One run, the same to the bit as in a batch."""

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
        population = self.case.parameters.population
        if agents is not None and not all(0 <= agent < population for agent in agents):
            raise InputError(f"The agents are 0 to {population - 1}; found {list(agents)}.")
        return self.block.snapshot(agents)

    def __repr__(self) -> str:
        return f"<Simulation of case {self.case.index}, run {self.run}, at step {self.step:,}>"
