"""Parameters and measures of signaling games (Mühlenbernd, Nick and Adam 2012)."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, ValidationInfo

from tuisig.core.keys import (
    LARGEST_WEIGHT,
    About,
    Balls,
    Choice,
    Conflict,
    Default,
    Need,
    NotTruth,
    Probability,
    Weight,
    spelling,
)
from tuisig.core.parameters import Dynamics, Measure, Size
from tuisig.population.network_keys import Agents, Network
from tuisig.population.parameters import Population

ONE_OVER_N = "1/n"

Matrix = Annotated[
    tuple[tuple[Weight, ...], ...] | None,
    Field(description="a list of rows, one per state, each with a number from 0 up per action"),
]

FIXED_MESSAGES = Need(lambda p: p.invention == "none", "it needs fixed messages, not invention", strict=True)
FORCE = Need(lambda p: p.invention == "force", "it needs invention: force")
NOT_SKYRMS = Need(lambda p: p.invention != "skyrms", "under invention: skyrms urns only grow", strict=True)


def _follow_states(value: Any, info: ValidationInfo) -> Any:
    is_formula = isinstance(value, str) and value.replace(" ", "").lower() == ONE_OVER_N
    return 1 / info.data.get("states", 1) if is_formula else value


def _under_force(value: float, otherwise: float) -> Any:
    return Field(default_factory=lambda values: value if values["invention"] == "force" else otherwise)


def _invents(p: "Signaling") -> bool:
    return p.invention != "none"


class Signaling(Population):
    statuses: ClassVar = ("unsettled", "signaling", "pooling")

    model: Annotated[Literal["signaling"], Choice, About("Signaling games with urn learning.")] = "signaling"
    dynamics: Dynamics = 2
    network: Annotated[
        Literal[Network, "pair"],
        Choice,
        About("Who plays with whom. A pair is one sender and one receiver."),
    ] = "complete"
    agents: Annotated[Agents, Default("100, but 3 on the complete network")] = Field(
        default_factory=lambda values: {"pair": 2, "complete": 3}.get(values["network"], 100)
    )
    stop: Annotated[
        Literal["never", "success", "settled", "perfect"],
        Choice,
        About(
            "Ends a run when every agent's recent scores pass the target (success), every urn has a "
            "favourite (settled), or all share one signaling system (perfect).",
            in_stream=False,
        ),
    ] = "never"
    target: Annotated[
        float,
        Field(ge=0, lt=1),
        NotTruth,
        About(
            "The mean score that every agent must pass.",
            (Need(lambda p: p.stop == "success", "it needs stop: success"),),
            in_stream=False,
        ),
    ] = 0.99
    window: Annotated[
        int, Field(ge=1, le=10_000), NotTruth, About("Scores that an agent remembers.", in_stream=False)
    ] = 50
    states: Annotated[Size, About("States of the world, n. There are as many actions.")] = 3
    invention: Annotated[
        Literal["none", "force", "skyrms"],
        Choice,
        About("Black balls invent messages: under force unused ones die out, under skyrms none do."),
    ] = "none"
    messages: Annotated[
        Size,
        About(
            "Fixed messages, m.",
            (Need(lambda p: not _invents(p), "with invention the agents make their own messages"),),
            default="as `states`",
        ),
    ] = Field(default_factory=lambda values: values["states"])
    schedule: Annotated[
        Literal["random", "rounds"],
        Choice,
        About(
            "A random link for each play, or rounds in which each sender in turn addresses each neighbour.",
            (Need(lambda p: p.network != "pair", "a pair has only one link"),),
        ),
    ] = "random"
    rule: Annotated[
        Literal["bush_mosteller", "roth_erev"],
        Choice,
        About(
            "Bush-Mosteller urns keep their size. Roth-Erev urns grow, so learning slows down.",
            default="bush_mosteller, but roth_erev under skyrms",
        ),
    ] = Field(default_factory=lambda v: "roth_erev" if v["invention"] == "skyrms" else "bush_mosteller")
    content: Annotated[
        Balls,
        About(
            "Balls in a Bush-Mosteller urn, c. Small urns learn fast.",
            (Need(lambda p: p.rule == "bush_mosteller", "it needs rule: bush_mosteller"),),
            default="20, but 10 under force",
        ),
    ] = _under_force(10.0, 20.0)
    initial_balls: Annotated[
        Balls,
        About(
            "Balls of each type in a new Roth-Erev urn.",
            (Need(lambda p: p.rule == "roth_erev" and not _invents(p), "it needs roth_erev, without invention"),),
        ),
    ] = 1.0
    alpha: Annotated[Weight, About("Reward: balls added after a success.", may_change=True)] = 1.0
    beta: Annotated[
        Weight,
        About(
            "Punishment: balls removed after a failure.",
            (NOT_SKYRMS,),
            may_change=True,
            default="0, but 1 under force",
        ),
    ] = _under_force(1.0, 0.0)
    gamma: Annotated[
        Weight,
        BeforeValidator(_follow_states),
        Field(description=f"a number from 0 to {LARGEST_WEIGHT:_}, or {ONE_OVER_N}"),
        About(
            "Lateral inhibition: balls that each other type loses after a success, and gains after a punished failure.",
            (NOT_SKYRMS,),
            may_change=True,
            default="0, but 1/n under force",
        ),
    ] = Field(default_factory=lambda v: 1 / v["states"] if v["invention"] == "force" else 0.0)
    min_balls: Annotated[
        Weight,
        About(
            "The floor under a weight that an update reduces.",
            (FIXED_MESSAGES, Need(lambda p: p.beta + p.gamma > 0, "only beta and gamma reduce a weight")),
        ),
    ] = 0.0
    new_balls: Annotated[Balls, About("Balls of an adopted message in each sender urn.", (FORCE,))] = 1.0
    revive: Annotated[
        Literal["all", "sender"],
        Choice,
        About(
            "Whose types at 0 regain gamma after a failure: those in all urns, or only in sender urns.",
            (FORCE, Need(lambda p: p.beta * p.gamma > 0, "nothing revives unless beta and gamma are above 0")),
        ),
    ] = "all"
    prior: Annotated[tuple[Weight, ...] | None, About("A weight for each state; null is uniform.", may_change=True)] = (
        None
    )
    payoff: Annotated[
        Matrix,
        About(
            "The sender's payoff, which scales her reward; 0 is a failure. Null pays 1 for the right action.",
            (FIXED_MESSAGES,),
            may_change=True,
        ),
    ] = None
    receiver_payoff: Annotated[
        Matrix, About("The receiver's payoff; null is the sender's.", (FIXED_MESSAGES,), may_change=True)
    ] = None
    noise: Annotated[
        Probability,
        About("The chance that the receiver hears a random message.", (FIXED_MESSAGES,), may_change=True),
    ] = 0.0
    forgetting: Annotated[
        Probability,
        About(
            "The share of its balls that an urn loses whenever it is used.",
            (Need(lambda p: p.rule == "roth_erev", "it needs rule: roth_erev", strict=True), NOT_SKYRMS),
            may_change=True,
        ),
    ] = 0.0
    memory: Annotated[
        Annotated[int, Field(ge=1, le=1_000_000), NotTruth] | None,
        About(
            "The most messages that an agent knows; null is no limit.",
            (Need(FORCE.met, FORCE.reason, strict=True),),
        ),
    ] = None
    coupling: Annotated[
        Weight,
        About(
            "The share of a reward that also trains each partner's other role.",
            (Need(lambda p: p.network != "pair", "in a pair each agent has only one role", strict=True),),
            may_change=True,
        ),
    ] = 0.0

    all_measures: ClassVar = (
        Measure("success_rate", "Share of all plays so far that succeeded.", "real", lambda p: (0, 1)),
        Measure("expected_success", "Exact chance that the next play succeeds.", "real", lambda p: (0, 1)),
        Measure("utility", "Mean of all agents' recent scores, from -1 to 1.", "real", lambda p: (-1, 1)),
        Measure("learners", "Agents whose own urns form a signaling system.", "count", lambda p: (0, p.population)),
        Measure("pooling", "Agents who send one message in several states.", "count", lambda p: (0, p.population)),
        Measure("languages", "Distinct languages among the learners.", "count", lambda p: (0, p.population)),
        Measure("perfect", "Whether all are learners of one language.", "flag", lambda p: (0, 1)),
        Measure("known_messages", "Distinct messages that anyone knows.", "count", lambda p: (0, math.inf), _invents),
        Measure(
            "force",
            "The force of innovation: black balls per sender.",
            "real",
            lambda p: (0, p.states * (p.content if p.invention == "force" else 1)),
            _invents,
        ),
        Measure(
            "information",
            "Bits that a message carries about the state, averaged over senders.",
            "real",
            lambda p: (0, math.log2(max(p.states, 2))),
        ),
    )

    @classmethod
    def alike(cls, cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Cases on different generated networks get one size, since the complete one alone has 3 by default."""
        networks = [str(spelling(case.get("network", "complete"))) for case in cases]
        is_mixed = bool(set(networks) - {"complete", "pair", "file"})
        return [
            {"agents": 100} if is_mixed and network == "complete" and case.get("dynamics") != 1 else {}
            for case, network in zip(cases, networks, strict=True)
        ]

    def is_in_stream(self, key: str) -> bool:
        return self.about()[key].in_stream if self.dynamics == 1 else super().is_in_stream(key)

    @property
    def step_name(self) -> str:
        return "play"

    @property
    def headline(self) -> str:
        return "expected_success"

    @property
    def steps_between_tests(self) -> int:
        return self.links if self.schedule == "rounds" else min(self.links, 10 * self.agents)

    @property
    def step_nanoseconds(self) -> float:
        nanoseconds = 30 + 15 * self.states if _invents(self) else 5 + max(self.states, self.messages) / 2
        return nanoseconds if self.agents < 1000 else 4 * nanoseconds

    @property
    def side_by_side(self) -> int:
        return 4 if _invents(self) else 16

    @property
    def agent_bytes(self) -> int:
        messages = 64 if _invents(self) else self.messages
        return 100 + 4 * self.window + 8 * (2 * self.states * messages + 12 * (self.states + messages))

    def warnings(self) -> list[str]:
        if self.coupling or not self._is_bipartite():
            return super().warnings()
        return [
            *super().warnings(),
            "This network is bipartite, so an agent speaks in one game and hears in another. "
            "Without coupling, few agents count as learners even at full success.",
        ]

    def _is_bipartite(self) -> bool:
        if self.edges:
            return self.edges.structure[1]
        match self.network:
            case "lattice" | "ring":
                return self.degree == (4 if self.network == "lattice" else 2) and self.agents % 2 == 0
            case "scale_free":
                return self.degree == 2
            case "complete":
                return self.agents == 2
        return self.network == "islands" and self.agents == 2 * self.islands and self.bridges <= 2

    def check(self) -> None:
        super().check()
        if _invents(self) and self.rule != self.default("rule"):
            raise Conflict("rule", f"invention: {self.invention} needs rule: {self.default('rule')}")
        n = self.states
        if self.prior is not None and (len(self.prior) != n or not any(self.prior)):
            raise Conflict("prior", f"needs {n} weights, one per state, and not all 0")
        for key, matrix in ("payoff", self.payoff), ("receiver_payoff", self.receiver_payoff):
            if matrix is not None and [len(row) for row in matrix] != [n] * n:
                raise Conflict(key, f"needs {n} rows of {n} numbers, by state and then action")
