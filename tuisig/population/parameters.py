"""The parameters of any model with agents: their network, their groups, and their turnover."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, InstanceOf, ValidationError, WithJsonSchema, model_validator

from tuisig.core.keys import About, Conflict, Need, Probability, complaint, suggestion
from tuisig.core.parameters import Measure
from tuisig.population.groups import GROUP_KEYS, REST, Group, Groups, read_groups
from tuisig.population.languages import LANGUAGES
from tuisig.population.network_keys import Networked

NOT_A_PAIR = Need(lambda p: p.network != "pair", "a pair is not a population", strict=True)
NO_LANGUAGE = Need(lambda p: False, "the group has no language")

NEVER_LEARNS = Need(lambda p: False, "the group never learns")


class Population(Networked):
    """A dotted key, such as `zealots.share`, stands for one group's value."""

    tables: ClassVar = (LANGUAGES,)
    statuses: ClassVar[tuple[str, ...]] = ("",)  # what an agent can be, by the number that the block gives
    has_conviction: ClassVar[bool] = True  # whether a starting language is a matter of degree

    groups: Annotated[
        InstanceOf[Groups],
        WithJsonSchema({"description": "NAME: {KEY: VALUE, ...} for each group"}),
        About("Agents who differ from the rest.", (NOT_A_PAIR,)),
    ] = Field(default_factory=Groups)
    turnover: Annotated[
        Probability,
        About(
            "The chance that after a step one learning agent is replaced by a blank one of the same group.",
            (NOT_A_PAIR, Need(lambda p: any(g.learns for g in p.all_groups), "only agents who learn are replaced")),
            may_change=True,
        ),
    ] = 0.0

    @model_validator(mode="before")
    @classmethod
    def _read_groups(cls, values: dict[str, Any]) -> dict[str, Any]:
        dotted = {key: value for key, value in values.items() if "." in key}
        if not dotted and isinstance(values.get("groups", Groups()), Groups):
            return values
        others = {key: value for key, value in values.items() if key not in dotted}
        return others | {"groups": read_groups(values.get("groups"), dotted)}

    @classmethod
    def knows(cls, key: str) -> bool:
        return "." in key or super().knows(key)

    @classmethod
    def takes_whole_numbers(cls, key: str) -> bool:
        return key.endswith(".agents") or super().takes_whole_numbers(key)

    @cached_property
    def all_groups(self) -> tuple[Group, ...]:
        """With the rest as `others`, if there is room for any. Without groups, that is everyone."""
        sizes = [group.size(self.population) for group in self.groups]
        if None in sizes or sum(size or 0 for size in sizes) >= self.population:
            return self.groups
        return (*self.groups, Group(name=REST))

    @cached_property
    def group_sizes(self) -> tuple[int, ...]:
        sizes = [group.size(self.population) for group in self.all_groups]
        rest = self.population - sum(size or 0 for size in sizes)
        return tuple(rest if size is None else size for size in sizes)

    @property
    def group_keys(self) -> tuple[str, ...]:
        """The model's keys that a group may have its own value of."""
        return ()

    def of_group(self, group: Group) -> Self:
        """The parameters with a group's own values."""
        return self.changed(group.own | {"groups": Groups()}) if group.own else self

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (*super().measures, *(_spread(group.name) for group in self.groups if group.language))

    def _dotted(self, key: str) -> tuple[Group, str]:
        name, _, inner = key.partition(".")
        return next((group for group in self.groups if group.name == name), Group(name=name)), inner

    def value(self, key: str) -> Any:
        if "." not in key:
            return super().value(key)
        group, inner = self._dotted(key)
        return getattr(group, inner) if inner in GROUP_KEYS else group.own.get(inner, super().value(inner))

    def default(self, key: str) -> Any:
        if "." not in key:
            return super().default(key)
        inner = self._dotted(key)[1]
        return Group.model_fields[inner].default if inner in GROUP_KEYS else super().value(inner)

    def unmet_need(self, key: str) -> Need | None:
        if "." not in key:
            return super().unmet_need(key)
        group, inner = self._dotted(key)
        if inner == "conviction" and not group.language:
            return NO_LANGUAGE
        if inner in self.group_keys and not any(phase.value(f"{group.name}.learns") for _, phase in self.phases):
            return NEVER_LEARNS
        return super().unmet_need(inner) if inner in self.group_keys else None

    def may_change(self, key: str) -> bool:
        if "." not in key:
            return super().may_change(key)
        inner = self._dotted(key)[1]
        return inner == "learns" or (inner in self.group_keys and super().may_change(inner))

    def warnings(self) -> list[str]:
        empty = [group.name for group in self.groups if group.share and not group.size(self.population)]
        notes = [f"In some cases {name}.share rounds to no agent." for name in empty]
        return [*super().warnings(), *notes]

    def check(self) -> None:
        super().check()
        if not self.groups:
            return
        open_ended = [group.name for group in self.groups if group.size(self.population) is None]
        if len(open_ended) > 1:
            raise Conflict(f"{open_ended[1]}.share", f"only one group can take the rest, and {open_ended[0]} does")
        wanted = sum(group.size(self.population) or 0 for group in self.groups)
        if wanted > self.population:
            raise Conflict("groups", f"the groups have {wanted:,} agents in all, but there are {self.population:,}")
        if len({group.name for group in self.all_groups}) < len(self.all_groups):
            raise Conflict(f"{REST}.share", f"{REST} names those who are in no other group. Give it no size")
        named: set[str] = set()
        for group in self.groups:
            self._check_place(group, named)
            self._check_keys(group)
            if group.language:
                self.check_language(f"{group.name}.language", group.language)

    def check_language(self, key: str, language: tuple[int, ...]) -> None:
        """Raises a `Conflict` for a starting language that does not fit the game."""

    def _check_place(self, group: Group, named: set[str]) -> None:
        key = f"{group.name}.place"
        if group.place == "hubs" and self.network in ("complete", "ring", "lattice"):
            raise Conflict(key, f"there are no hubs on network: {self.network}, where all have as many neighbours")
        if isinstance(group.place, tuple):
            if group.size(self.population) != len(group.place):
                raise Conflict(key, f"it names {len(group.place)} agents, which is not the group's size")
            for name in group.place:
                if name not in self.agents_by_name:
                    first = ", ".join(list(self.agents_by_name)[:3])
                    raise Conflict(key, f"there is no agent {name}; their names are {first} and so on")
                if name in named:
                    raise Conflict(key, f"{name} is placed twice")
                named.add(name)

    @cached_property
    def agents_by_name(self) -> dict[str, int]:
        return {self.agent_name(agent): agent for agent in range(self.population)}

    def _check_keys(self, group: Group) -> None:
        known = [key for key in (*GROUP_KEYS, *self.group_keys) if key != "conviction" or self.has_conviction]
        for inner in group.as_written():
            key = f"{group.name}.{inner}"
            if inner not in known and (inner != "name" or inner in group.own):
                raise Conflict(key, f"unknown key.{suggestion(inner, known)} A group here can set {', '.join(known)}")
            if need := self.unmet_need(key):
                raise Conflict(key, f"has no effect here: {need.reason}")
        try:
            self.of_group(group)
        except ValidationError as error:
            place, message = complaint(type(self), error)
            raise Conflict(f"{group.name}.{place[0]}", message.rstrip(".")) from None


def _spread(name: str) -> Measure:
    text = f"The share of all agents whose language is the one that {name} start with."
    return Measure(f"spread_{name}", text, limits=_whole, is_traced=True)


def _whole(p: Population) -> tuple[float, float]:
    return 0, 1
