"""The keys of learning, for any model whose players draw from urns."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, InstanceOf, ValidationInfo, WithJsonSchema, create_model

from tuisig.core import code
from tuisig.core.files import Files
from tuisig.core.keys import LARGEST_WEIGHT, About, Balls, Choice, Need, NotTruth, Probability, Weight, spelling
from tuisig.core.parameters import Parameters
from tuisig.errors import InputError
from tuisig.rules.source import BUNDLED, FAST, RuleFile, RuleKey, bundled_rule, read_rule

ONE_OVER_N = "1/n"
FAST_KEYS = ("alpha", "beta", "gamma", "content")  # in the order that the kernel reads them for each group
# Out of use under a rule file, so that it may give their names to keys of its own.
FREE_NAMES = (*FAST_KEYS, "min_balls", "forgetting", "inhibit", "revive")

FAST_RULE = Need(lambda p: p.rule in FAST, "it needs rule: bush_mosteller or roth_erev")
NEVER_READ = Need(lambda p: False, "the rule's learn never uses it")


def _follow_states(value: Any, info: ValidationInfo) -> Any:
    is_formula = isinstance(value, str) and value.replace(" ", "").lower() == ONE_OVER_N
    return 1 / info.data.get("states", 1) if is_formula else value


Rule = Annotated[
    Literal["bush_mosteller", "roth_erev"] | InstanceOf[RuleFile],
    Choice,
    WithJsonSchema({"enum": [*BUNDLED], "description": f"one of {', '.join(BUNDLED)}, or the path of a .py file"}),
    About("How urns learn. Bush-Mosteller urns keep their size. Roth-Erev urns grow, so learning slows down."),
]
Content = Annotated[
    Balls,
    About(
        "Balls in a Bush-Mosteller urn, c. Small urns learn fast.",
        (Need(lambda p: p.rule == "bush_mosteller", "it needs rule: bush_mosteller"),),
    ),
]
InitialBalls = Annotated[
    Balls,
    About(
        "Balls of each type in a new urn.",
        (Need(lambda p: p.rule != "bush_mosteller", "a Bush-Mosteller urn starts with its content"),),
    ),
]
Beta = Annotated[Weight, About("Punishment: balls removed after a failure.", (FAST_RULE,), may_change=True)]
Gamma = Annotated[
    Weight,
    BeforeValidator(_follow_states),
    Field(description=f"a number from 0 to {LARGEST_WEIGHT:_}, or {ONE_OVER_N}"),
    About(
        "Lateral inhibition: balls that each other type loses after a success, and gains after a punished failure.",
        (FAST_RULE,),
        may_change=True,
    ),
]
MinBalls = Annotated[
    Weight,
    About(
        "The floor under a weight that an update reduces.",
        (
            FAST_RULE,
            Need(lambda p: p.is_above_0("beta") or p.is_above_0("gamma"), "only beta and gamma reduce a weight"),
        ),
    ),
]
Forgetting = Annotated[
    Probability,
    About(
        "The share of its balls that an urn loses whenever it is used.",
        (Need(lambda p: p.rule == "roth_erev", "it needs rule: roth_erev", strict=True),),
        may_change=True,
    ),
]
Inhibit = Annotated[
    Literal["urn", "across"],
    Choice,
    About(
        "After a success, gamma is taken from the other types in the used urn, or from the used type across the "
        "player's other urns.",
        (FAST_RULE, Need(lambda p: p.is_above_0("gamma"), "it needs gamma above 0")),
    ),
]


class Learning(Parameters):
    """`states` must come before these keys, so list this part first among a model's bases."""

    # Set on the subclass that a rule file's keys make.
    rule_keys: ClassVar[tuple[RuleKey, ...]] = ()

    rule: Rule = "bush_mosteller"
    content: Content = 20.0
    initial_balls: InitialBalls = 1.0
    alpha: Annotated[Weight, About("Reward: balls added after a success.", (FAST_RULE,), may_change=True)] = 1.0
    beta: Beta = 0.0
    gamma: Gamma = 0.0
    min_balls: MinBalls = 0.0
    forgetting: Forgetting = 0.0
    inhibit: Inhibit = "urn"

    @classmethod
    def with_files(cls, values: dict[str, Any], files: Files) -> tuple[type[Self], dict[str, Any]]:
        schema, values = super().with_files(values, files)
        written = values.get("rule")
        try:
            if isinstance(written, str) and written.endswith(".py"):
                rule = files.read(written, code.MOST_BYTES, read_rule)
            elif spelling(written) in BUNDLED[len(FAST) :]:
                rule = bundled_rule(spelling(written))
            else:
                return schema, values
            for key in rule.keys:
                if key.key not in FREE_NAMES and schema.is_taken(key.key):
                    raise code.mistake(rule.file, key.line, f"tuisig already uses the name {key.key}. Choose another.")
        except InputError as error:
            raise InputError(str(error), "rule") from None
        return _with_keys(schema, rule.keys), values | {"rule": rule}

    @classmethod
    def keys_elsewhere(cls, files: Files) -> dict[str, str]:
        rules = [*map(bundled_rule, BUNDLED), *files.parsed(RuleFile)]
        return super().keys_elsewhere(files) | {
            key.key: f"it needs rule: {rule}" for rule in rules for key in rule.keys
        }

    @property
    def rule_file(self) -> RuleFile | None:
        return self.rule if isinstance(self.rule, RuleFile) else None

    @property
    def learning_keys(self) -> tuple[str, ...]:
        """Those that can differ between players."""
        return tuple(key.key for key in self.rule_keys) if self.rule_file else FAST_KEYS

    def learners(self) -> list[dict[str, float] | None]:
        """For each group of players, its values of `learning_keys`, or None if it does not learn."""
        return [{key: getattr(self, key) for key in self.learning_keys}]

    def is_above_0(self, key: str) -> bool:
        """Whether a key of the fast rules is, for any players."""
        return self.rule_file is None and any(values and values[key] > 0 for values in self.learners())

    def __reduce_ex__(self, protocol: Any) -> Any:
        """The subclass for a rule file has no name that pickle could find it by."""
        if not self.rule_keys:
            return super().__reduce_ex__(protocol)
        return _blank, (type(self).__base__, self.rule_keys), self.__getstate__()


@cache
def _with_keys(schema: type[Learning], keys: tuple[RuleKey, ...]) -> Any:
    if not keys:
        return schema
    fields: dict[str, Any] = {key.key: (_annotation(key), key.default) for key in keys}
    extended = create_model(schema.__name__, __base__=schema, **fields)
    extended.rule_keys = keys
    return extended


def _annotation(key: RuleKey) -> Any:
    about = About("A key of the rule file.", () if key.is_read else (NEVER_READ,), may_change=True)
    if key.kind is bool:
        return Annotated[bool, about]
    return Annotated[int if key.kind is int and key.is_count else float, NotTruth, about]


def _blank(schema: type[Learning], keys: tuple[RuleKey, ...]) -> Any:
    return object.__new__(_with_keys(schema, keys))
