"""Parameters and measures of signaling games (Mühlenbernd, Nick and Adam 2012)."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tuisig.core.game import Costs, GameKeys, Messages, Payoff, ReceiverPayoff
from tuisig.core.keys import (
    About,
    Balls,
    Choice,
    Conflict,
    Default,
    Need,
    Needs,
    NotTruth,
    Probability,
    Weight,
    spelling,
)
from tuisig.core.parameters import Dynamics, Measure
from tuisig.population.network_keys import Agents, Network, WeightedOrDirected
from tuisig.population.parameters import Population
from tuisig.rules.keys import (
    FAST_RULE,
    Beta,
    Content,
    Forgetting,
    Gamma,
    Inhibit,
    InitialBalls,
    Learning,
    MinBalls,
    Rule,
)
from tuisig.rules.keys import ONE_OVER_N as ONE_OVER_N

FIXED_MESSAGES = Need(lambda p: p.invention == "none", "it needs fixed messages, not invention", strict=True)
FORCE = Need(lambda p: p.invention == "force", "it needs invention: force")
NOT_SKYRMS = Need(lambda p: p.invention != "skyrms", "under invention: skyrms urns only grow", strict=True)


def _under_force(value: float, otherwise: float) -> Any:
    return Field(default_factory=lambda values: value if values["invention"] == "force" else otherwise)


def _invents(p: "Signaling") -> bool:
    return p.invention != "none"


def _revives(p: "Signaling") -> bool:
    return p.is_above_0("beta") and p.is_above_0("gamma")


def _payoff_measure(name: str, whose: str, payoffs: str) -> Measure:
    def limits(p: "Signaling") -> tuple[float, float]:
        phases = [phase for _, phase in p.phases]
        costliest = max(max(phase.costs or [0]) for phase in phases) if whose == "sender" else 0
        return 0 - costliest, max(max(map(max, getattr(phase, payoffs))) for phase in phases) or 1

    text = f"The {whose}'s exact expected payoff in the next play, where payoffs or costs are set."
    return Measure(name, text, "real", limits, lambda p: p.has_payoffs_ever)


class Inventing(GameKeys):
    """Apart from the rest, since the defaults of learning depend on it and so must come after it."""

    invention: Annotated[
        Literal["none", "force", "skyrms"],
        Choice,
        About("Black balls invent messages: under force unused ones die out, under skyrms none do."),
    ] = "none"


class Signaling(Learning, Inventing, Population, WeightedOrDirected):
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
    messages: Annotated[
        Messages, Needs((Need(lambda p: not _invents(p), "with invention the agents make their own messages"),))
    ] = Field(default_factory=lambda values: values["states"])
    schedule: Annotated[
        Literal["random", "rounds"],
        Choice,
        About(
            "A random link for each play, or rounds in which each sender in turn addresses each neighbour.",
            (Need(lambda p: p.network != "pair", "a pair has only one link"),),
        ),
    ] = "random"
    rule: Annotated[Rule, Default("bush_mosteller, but roth_erev under skyrms")] = Field(
        default_factory=lambda values: "roth_erev" if values["invention"] == "skyrms" else "bush_mosteller"
    )
    content: Annotated[Content, Default("20, but 10 under force")] = _under_force(10.0, 20.0)
    initial_balls: Annotated[
        InitialBalls, Needs((Need(lambda p: p.invention != "skyrms", "under invention: skyrms it is 1"),))
    ] = 1.0
    beta: Annotated[Beta, Needs((NOT_SKYRMS,)), Default("0, but 1 under force")] = _under_force(1.0, 0.0)
    gamma: Annotated[Gamma, Needs((NOT_SKYRMS,)), Default("0, but 1/n under force")] = Field(
        default_factory=lambda values: 1 / values["states"] if values["invention"] == "force" else 0.0
    )
    min_balls: Annotated[MinBalls, Needs((FIXED_MESSAGES,))] = 0.0
    forgetting: Annotated[Forgetting, Needs((NOT_SKYRMS,))] = 0.0
    inhibit: Annotated[Inhibit, Needs((FIXED_MESSAGES,))] = "urn"
    new_balls: Annotated[Balls, About("Balls of an adopted message in each sender urn.", (FORCE,))] = 1.0
    revive: Annotated[
        Literal["all", "sender"],
        Choice,
        About(
            "Whose types at 0 regain gamma after a failure: those in all urns, or only in sender urns.",
            (FORCE, FAST_RULE, Need(_revives, "nothing revives unless beta and gamma are above 0")),
        ),
    ] = "all"
    payoff: Annotated[Payoff, Needs((FIXED_MESSAGES,))] = None
    receiver_payoff: Annotated[ReceiverPayoff, Needs((FIXED_MESSAGES,))] = None
    costs: Annotated[Costs, Needs((FIXED_MESSAGES,))] = None
    noise: Annotated[
        Probability,
        About("The chance that the receiver hears a random message.", (FIXED_MESSAGES,), may_change=True),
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
        Measure("known_messages", "Distinct messages that anyone knows.", "count", applies=_invents, is_traced=True),
        Measure(
            "force",
            "The force of innovation: black balls per sender.",
            "real",
            lambda p: (0, math.inf if p.rule_file else p.states * (p.content if p.invention == "force" else 1)),
            _invents,
            is_traced=True,
        ),
        Measure(
            "information",
            "Bits that a message carries about the state, averaged over senders.",
            "real",
            lambda p: (0, math.log2(max(p.states, 2))),
        ),
        _payoff_measure("expected_payoff", "sender", "sender_payoffs"),
        _payoff_measure("expected_receiver_payoff", "receiver", "receiver_payoffs"),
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
    def group_keys(self) -> tuple[str, ...]:
        return self.learning_keys

    def learners(self) -> list[dict[str, float] | None]:
        return [Learning.learners(self.of_group(group))[0] if group.learns else None for group in self.all_groups]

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

    @property
    def grown_bytes(self) -> int:
        if not _invents(self):
            return self.run_bytes
        # A word is adopted after a lucky guess, and the more words there are, the fewer black balls are drawn.
        guesses = 2 * self.max_steps / self.states
        words = min(guesses / self.population, 2 * math.sqrt(guesses), self.memory or math.inf)
        slots = 1 << int(words).bit_length()
        layers = 2 if self.rule_file and "values" in self.rule_file.arguments else 1
        # When the lexicons move to a larger arena, they are in both, and it has room for a few to double.
        return self.run_bytes + int(layers * (2.5 * self.population + 10) * slots * 8 * (2 * self.states + 14))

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
        if _invents(self) and self.rule != self.default("rule") and not (self.invention == "force" and self.rule_file):
            other = " or a rule file" if self.invention == "force" else ". A rule file needs invention: force"
            raise Conflict("rule", f"invention: {self.invention} needs rule: {self.default('rule')}{other}")
        if self.weighted and self.schedule == "rounds":
            raise Conflict("weighted", "a round plays every link once, so weights need schedule: random")

    def check_language(self, key: str, language: tuple[int, ...]) -> None:
        if len(language) != self.states:
            raise Conflict(key, f"needs {self.states} words, one per state")
        if not _invents(self) and max(language) >= self.messages:
            raise Conflict(key, f"the messages are 0 to {self.messages - 1}; found {max(language)}")
        if len(set(language)) > (self.memory or self.states):
            raise Conflict(key, f"it has more words than memory ({self.memory}) holds")
