"""The voter model, as small as a model can be: a random agent takes over the opinion of a random other."""

from typing import Annotated, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field

from tuisig.core.block import Block
from tuisig.core.compiling import kernel
from tuisig.core.keys import About, Choice, Probability
from tuisig.core.model import Model
from tuisig.core.parameters import Measure, Parameters
from tuisig.core.streams import uniform


class Voter(Parameters):
    model: Annotated[Literal["voter"], Choice, About("The voter model.")] = "voter"
    stop: Annotated[Literal["never", "consensus"], Choice, About("Ends a run when all agree.", in_stream=False)] = (
        "never"
    )
    voters: Annotated[int, Field(ge=2, le=10**6), About("The size of the population.")] = 20
    in_favour: Annotated[Probability, About("The share who start with a yes.")] = 0.5
    whim: Annotated[Probability, About("The chance of taking the other side instead.", may_change=True)] = 0.0

    all_measures: ClassVar = (
        Measure("support", "The share who say yes.", limits=lambda p: (0, 1)),
        Measure("agreed", "Whether all say the same.", "flag"),
    )


class Arrays(NamedTuple):
    opinions: np.ndarray  # [run, voter]


class VoterBlock(Block[Voter]):
    def _allocate(self):
        p = self.parameters
        start = np.arange(p.voters) < round(p.in_favour * p.voters)
        return Arrays(np.tile(start, (len(self.runs), 1)))

    def _run(self, until):
        vote(self.settings, self.progress, self.arrays.opinions, until)

    def _measure(self, measured, wanted):
        measured["support"] = self.arrays.opinions.mean(axis=1)
        measured["agreed"] = measured["support"] % 1 == 0


@kernel
def vote(all_settings, progress, all_opinions, until):
    settings = all_settings[0]
    for index in range(len(progress)):
        run, opinions = progress[index], all_opinions[index]
        while run.steps < until and not run.converged:
            # Random numbers are addressed by step, so no slicing can change a run.
            listener = int(uniform(run.key, 3 * run.steps) * settings.voters)
            speaker = (
                listener + 1 + int(uniform(run.key, 3 * run.steps + 1) * (settings.voters - 1))
            ) % settings.voters
            opinions[listener] = opinions[speaker] != (uniform(run.key, 3 * run.steps + 2) < settings.whim)
            run.steps += 1
            if run.steps % settings.test_every == 0:
                run.converged = opinions.sum() % settings.voters == 0


MODEL = Model("The voter model", Voter, block="tests.voter:VoterBlock")
