"""Parameters and measures of replicator dynamics."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tuisig.core.game import GameKeys
from tuisig.core.keys import About, Choice, Conflict, Need, NotTruth, Probability
from tuisig.core.parameters import Measure, Table
from tuisig.core.words import word_name

MOST_TYPES = 1_000_000
MOST_EXPONENT = 100  # of one step in continuous time; a far larger one would overflow


def _spell_strategies(p: "Replicator", stored: dict[str, Any]) -> dict[str, Any]:
    import numpy as np

    states = np.array([str(state + 1) for state in range(p.states)], object)
    messages = np.array([word_name(message) for message in range(p.messages)], object)
    return {
        "role": np.array(["sender"] * p.states + ["receiver"] * p.messages, object),
        "given": np.append(states, messages),
        "choice": np.append(messages[stored["choice"][: p.states]], states[stored["choice"][p.states :]]),
        "share": stored["share"],
    }


class Replicator(GameKeys):
    model: Annotated[Literal["replicator"], Choice, About("The signaling game in infinite populations.")] = "replicator"
    stop: Annotated[Literal["never", "perfect"], Choice, About("Ends a run when it is `perfect`.", in_stream=False)] = (
        "never"
    )
    form: Annotated[
        Literal["two_populations", "one_population", "behavioural"],
        Choice,
        About("What evolves: senders and receivers apart, players of both roles, or each single decision."),
    ] = "two_populations"
    # Only the start is random, so cases that differ in the next three keys share their starts.
    time: Annotated[
        Literal["discrete", "continuous"],
        Choice,
        About("A step multiplies a share by its fitness, or by exp(dt × fitness).", may_change=True, in_stream=False),
    ] = "discrete"
    dt: Annotated[
        float,
        Field(gt=0, le=1000),
        NotTruth,
        About(
            "The time that one step takes.",
            (Need(lambda p: p.time == "continuous", "it needs time: continuous"),),
            may_change=True,
            in_stream=False,
        ),
    ] = 0.25
    mutation: Annotated[
        Probability,
        About("The share that each step spreads evenly over all types.", may_change=True, in_stream=False),
    ] = 0.0

    size_key: ClassVar = "states"
    tables: ClassVar = (
        Table("strategies", "The commonest message in each state and action after each message.", _spell_strategies),
    )
    all_measures: ClassVar = (
        Measure("expected_success", "Chance that a random sender and receiver succeed.", "real", lambda p: (0, 1)),
        Measure(
            "information",
            "Bits that a random sender's message carries about the state.",
            "real",
            lambda p: (0, math.log2(max(p.states, 2))),
        ),
        Measure("perfect", "Whether success is above 1 less half the smallest prior.", "flag", lambda p: (0, 1)),
        Measure(
            "expected_payoff",
            "The senders' mean payoff, less costs.",
            "real",
            lambda p: (-p.largest_cost, p.largest_payoff),
            lambda p: p.has_payoffs_ever,
        ),
        Measure(
            "expected_receiver_payoff",
            "The receivers' mean payoff.",
            "real",
            lambda p: (0, p.largest_payoff),
            lambda p: p.has_payoffs_ever,
        ),
    )

    @property
    def populations(self) -> list[list[int]]:
        """For each population, the number of options in each of the decisions that its types make."""
        senders, receivers = [self.messages] * self.states, [self.states] * self.messages
        match self.form:
            case "two_populations":
                return [senders, receivers]
            case "one_population":
                return [senders + receivers]
        return [[options] for options in senders + receivers]

    @property
    def types(self) -> int:
        """In all populations together."""
        return sum(map(math.prod, self.populations))

    @property
    def cells(self) -> int:
        """Of P and Q together."""
        return 2 * self.states * self.messages

    @property
    def state_chances(self) -> list[float]:
        weights = self.prior or [1] * self.states
        total = math.fsum(weights)
        return [weight / total for weight in weights]

    @property
    def has_matrices(self) -> bool:
        return self.payoff is not None or self.receiver_payoff is not None

    @property
    def largest_payoff(self) -> float:
        return max(map(max, self.sender_payoffs + self.receiver_payoffs)) if self.has_matrices else 1

    @property
    def largest_cost(self) -> float:
        return max(self.costs or [0])

    @property
    def step_name(self) -> str:
        return "generation" if self.time == "discrete" else "step"

    @property
    def step_nanoseconds(self) -> float:
        terms = self.states if self.has_matrices else 1
        return 0.4 * self.types + 0.4 * self.cells * terms

    @property
    def run_bytes(self) -> int:
        return 200 + 32 * (self.types + self.cells)

    @property
    def side_by_side(self) -> int:
        return 8

    def check(self) -> None:
        if self.form != "behavioural" and self.types > MOST_TYPES:
            raise Conflict(
                "states" if self.states >= self.messages else "messages",
                f"{self.states} states and {self.messages} messages make more than {MOST_TYPES:,} types under "
                f"form: {self.form}. Use form: behavioural, which suits large games",
            )
        super().check()
        longest = MOST_EXPONENT / max(self.largest_payoff + self.largest_cost, 1e-9)
        if self.time == "continuous" and self.dt > longest:
            raise Conflict("dt", f"is too coarse for payoffs and costs of this size; the limit is {longest:.3g}")
