"""The keys of Lewis's signaling game itself, for any model of how it is played."""

from typing import Annotated

from pydantic import Field

from tuisig.core.keys import About, Conflict, Weight
from tuisig.core.parameters import Parameters, Size

Rows = tuple[tuple[float, ...], ...]
Matrix = Annotated[
    tuple[tuple[Weight, ...], ...] | None,
    Field(description="a list of rows, one per state, each with a number from 0 up per action"),
]

States = Annotated[Size, About("States of the world, n. There are as many actions.")]
Messages = Annotated[Size, About("Fixed messages, m.", default="as `states`")]
Prior = Annotated[tuple[Weight, ...] | None, About("A weight for each state; null is uniform.", may_change=True)]
Payoff = Annotated[Matrix, About("The sender's payoff; null pays 1 for the right action.", may_change=True)]
ReceiverPayoff = Annotated[Matrix, About("The receiver's payoff; null is the sender's.", may_change=True)]
Costs = Annotated[
    tuple[Weight, ...] | None, About("A cost for each message, taken off the sender's payoff.", may_change=True)
]


class GameKeys(Parameters):
    states: States = 3
    messages: Messages = Field(default_factory=lambda values: values["states"])
    prior: Prior = None
    payoff: Payoff = None
    receiver_payoff: ReceiverPayoff = None
    costs: Costs = None

    @property
    def has_payoffs(self) -> bool:
        """Whether anyone earns other than 1 for a success and 0 for a failure."""
        return not (self.payoff is None and self.receiver_payoff is None and self.costs is None)

    @property
    def has_payoffs_ever(self) -> bool:
        return any(phase.has_payoffs for _, phase in self.phases)

    @property
    def sender_payoffs(self) -> Rows:
        """[state][action], before costs."""
        states = range(self.states)
        return self.payoff or tuple(tuple(float(state == action) for action in states) for state in states)

    @property
    def receiver_payoffs(self) -> Rows:
        return self.receiver_payoff or self.sender_payoffs

    def check(self) -> None:
        super().check()
        n = self.states
        if self.prior is not None and (len(self.prior) != n or not any(self.prior)):
            raise Conflict("prior", f"needs {n} weights, one per state, and not all 0")
        for key, matrix in ("payoff", self.payoff), ("receiver_payoff", self.receiver_payoff):
            if matrix is not None and [len(row) for row in matrix] != [n] * n:
                raise Conflict(key, f"needs {n} rows of {n} numbers, by state and then action")
        if self.costs is not None and len(self.costs) != self.messages:
            raise Conflict("costs", f"needs {self.messages} numbers, one per message")
