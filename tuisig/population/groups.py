"""Groups as an experiment writes them: agents who start with a language, never learn, or learn in their own way."""

import math
import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from tuisig.core.keys import About, Choice, Conflict, Keys, NotTruth, Probability, complaint, spelling
from tuisig.core.values import plain
from tuisig.core.words import word_number

MOST_GROUPS = 16
REST = "others"


def _names(value: Any) -> Any:
    return [str(name) for name in value] if isinstance(value, list | tuple) else spelling(value)


def _words(value: Any) -> Any:
    words = value.split() if isinstance(value, str) else [value] if isinstance(value, int) else value
    return (
        [word_number(word) if isinstance(word, str) else word for word in words] if isinstance(words, list) else words
    )


class Group(Keys):
    agents: Annotated[Annotated[int, Field(ge=0), NotTruth] | None, About("Its size.")] = None
    share: Annotated[
        Probability | None,
        About("Its size as a share, rounded to the nearest agent. One group may give no size, and takes the rest."),
    ] = None
    place: Annotated[
        Annotated[Literal["random", "hubs", "first"], Choice] | tuple[str, ...],
        BeforeValidator(_names),
        Field(description="one of random, hubs, first, or a list of agents' names"),
        About("Which agents it has. Random ones are drawn for each run, and so are ties between hubs."),
    ] = "random"
    language: Annotated[
        Annotated[tuple[Annotated[int, Field(ge=0, le=10**6), NotTruth], ...], Field(min_length=1)] | None,
        BeforeValidator(_words),
        Field(description="a list of words, each a number from 0 or a name such as ku"),
        About("What it starts with: a word for each state or object, or in the naming game its inventory."),
    ] = None
    conviction: Annotated[
        Probability, About("The share of each urn or matrix row that is on the language's entry. The rest is even.")
    ] = 0.95
    learns: Annotated[bool, About("With false, nothing in these agents ever changes.", may_change=True)] = True
    # Not written as keys: the group stands under its name, and its own learning keys stand beside the others.
    name: Annotated[str, About("")] = ""
    own: Annotated[dict[str, Any], About("")] = Field(default={})

    def as_written(self) -> dict[str, Any]:
        given = {key: getattr(self, key) for key in GROUP_KEYS if getattr(self, key) != Group.model_fields[key].default}
        return plain({"name": self.name} | given | self.own)  # type: ignore[no-any-return]

    def size(self, agents: int) -> int | None:
        """None if it takes the rest."""
        if self.share is not None:
            return math.floor(round(self.share * agents, 9) + 0.5)
        return len(self.place) if self.agents is None and isinstance(self.place, tuple) else self.agents


GROUP_KEYS = ("agents", "share", "place", "language", "conviction", "learns")


class Groups(tuple[Group, ...]):
    """In the order written, which decides who picks first among the hubs."""

    def as_written(self) -> dict[str, Any]:
        return {group.name: {k: v for k, v in group.as_written().items() if k != "name"} for group in self}


def read_groups(written: Any, dotted: dict[str, Any]) -> Groups:
    """From `groups`, and from keys such as `zealots.share`, which beat it."""
    written = plain(written) or {}
    if not isinstance(written, dict) or not all(isinstance(keys, dict | None) for keys in written.values()):
        raise Conflict("groups", "must be NAME: {KEY: VALUE, ...} for each group")
    groups = {str(name): dict(keys or {}) for name, keys in written.items()}
    for key, value in dotted.items():
        name, _, inner = key.partition(".")
        if name == "groups" and name not in groups:
            raise Conflict(key, f"write it as {inner}")
        if name not in groups and not (groups and name == REST):
            raise Conflict(key, f"there is no group {name}" + (f"; there are {', '.join(groups)}" if groups else ""))
        groups.setdefault(name, {})[inner] = value
    if len(groups) >= MOST_GROUPS:
        raise Conflict("groups", f"{len(groups)} groups are over the limit of {MOST_GROUPS - 1}")
    return Groups(_read_group(name, keys) for name, keys in groups.items())


def _read_group(name: str, keys: dict[str, Any]) -> Group:
    if not re.fullmatch(r"[^\W\d]\w{0,39}", name):
        raise Conflict("groups", f"{name!r} cannot name a group. Use letters, digits and _, and start with a letter")
    common = {key: value for key, value in keys.items() if key in GROUP_KEYS}
    own = {key: value for key, value in keys.items() if key not in GROUP_KEYS}
    try:
        group = Group(**common, name=name, own=own)
    except ValidationError as error:
        place, message = complaint(Group, error)
        raise Conflict(f"{name}.{place[0]}", message.rstrip(".")) from None
    if group.agents is not None and group.share is not None:
        raise Conflict(f"{name}.share", f"the group {name} has both agents and share. Keep one")
    return group
