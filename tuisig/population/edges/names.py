"""Turns the names in a file into agents' numbers, and questions those that look like mistakes."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal
from itertools import chain, compress, count, pairwise
from typing import Any

import numpy as np

from tuisig.core.arrays import Integers
from tuisig.core.keys import printable
from tuisig.population.edges.reading import CELL_ERROR, NUMBER, NamedLinks, Reading

MISSING = re.compile(f"NA|NaN|nan|n/a|{CELL_ERROR}")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
AS_WRITTEN = "set exact_names: true to take all names as written."


def number_agents(links: NamedLinks, reading: Reading) -> tuple[list[str], Integers]:
    """The agents' names in order, and their numbers by [link, end]."""
    # Looking names up is most of the cost of a large file, so each end is looked up only once.
    labels: dict[str, int] = {}  # each with the place where it first comes up
    first_places = np.fromiter(map(labels.setdefault, chain(links.ones, links.others), count()), np.int64)
    if "" in labels:
        raise links.error(_first_link(links, {""}), "a link needs two agents, but one is missing here.")
    is_typed = (links.lines is not None and not reading.exact_names) or reading.is_as_first_released
    values = _whole_numbers(labels)
    if values is None and is_typed and not reading.is_as_first_released:
        _question_names(links, labels)
    keys: list[Any]
    if values is None:
        keys = list(labels)
        spellings = [label.strip() if label.isprintable() else printable(label) for label in labels]
    elif is_typed:  # 7, 07 and 7.0 are one agent
        keys = values
        spellings = [f"{value.normalize():f}" if isinstance(value, Decimal) else str(value) for value in values]
    else:
        keys, spellings = list(zip(values, labels, strict=True)), list(labels)
    order = sorted(range(len(keys)), key=keys.__getitem__)
    is_new = np.array([True, *(keys[one] != keys[other] for one, other in pairwise(order))])
    agents = np.zeros(len(first_places), np.int64)
    agents[np.fromiter(labels.values(), np.int64)[order]] = is_new.cumsum() - 1
    return [spellings[label] for label in compress(order, is_new)], agents[first_places].reshape(2, -1).T


def _whole_numbers(labels: Collection[str]) -> list[int] | list[Decimal] | None:
    """Their values if all are whole numbers. Otherwise all are text, so that 1.1 and 1.10 differ."""
    if all(map(str.isdecimal, labels)) and max(map(len, labels)) < 20:
        return [*map(int, labels)]
    if all(NUMBER.fullmatch(label) and float(label).is_integer() for label in labels):
        return [*map(Decimal, labels)]
    return None


def _question_names(links: NamedLinks, labels: Collection[str]) -> None:
    """A missing value or a mistyped name would become an agent of its own."""
    if missing := set(filter(MISSING.fullmatch, labels)):
        link = _first_link(links, missing)
        name = links.ones[link] if links.ones[link] in missing else links.others[link]
        raise links.error(link, f"is {name!r} an agent or a missing value? Remove that link, or {AS_WRITTEN}")
    others = [label for label in labels if not label.isdecimal()]
    if len(others) < len(labels) and all(map(THOUSANDS.fullmatch, others)):
        message = f"is {others[0]!r} a name or a whole number? Save numbers with no thousands marks, or {AS_WRITTEN}"
        raise links.error(_first_link(links, {others[0]}), message)
    words = sorted(label for label in others if not NUMBER.fullmatch(label))
    if len(words) == 1 and len(labels) > 3 and links.ones.count(words[0]) + links.others.count(words[0]) == 1:
        message = f"all agents are numbers but {words[0]!r}. Correct that link, or {AS_WRITTEN}"
        raise links.error(_first_link(links, {words[0]}), message)
    seen: dict[str, str] = {}
    for word in words:
        plain = word if word.isascii() and word.isprintable() else printable(unicodedata.normalize("NFKC", word))
        twin = seen.setdefault(plain.casefold().rstrip("."), word)
        if twin != word and len(word) > 1:
            message = f"is {word!r} the same agent as {twin!r}? Spell them alike, or {AS_WRITTEN}"
            raise links.error(_first_link(links, {word}), message)


def _first_link(links: NamedLinks, names: set[str]) -> int:
    return next(link for link, ends in enumerate(zip(links.ones, links.others, strict=True)) if names & set(ends))
