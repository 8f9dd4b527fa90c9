"""Turns the names in a file into agents' numbers, and questions those that look like mistakes."""

import re
import unicodedata
from decimal import Decimal

import numpy as np

from tuisig.core.arrays import Integers
from tuisig.core.keys import printable
from tuisig.population.edges.reading import CELL_ERROR, NUMBER, NamedLinks, Reading

MISSING = re.compile(f"NA|NaN|nan|n/a|{CELL_ERROR}")
AS_WRITTEN = "set exact_names: true to take all names as written."


def number_agents(links: NamedLinks, reading: Reading) -> tuple[list[str], Integers]:
    """The agents' names in order, and their numbers by [link, end]."""
    labels = {*links.ones, *links.others}
    if "" in labels:
        raise links.error(_first_link(links, {""}), "a link needs two agents, but one is missing here.")
    is_typed = (links.lines is not None and not reading.exact_names) or reading.is_as_first_released
    values = _whole_numbers(labels)
    if values is None:
        if is_typed and not reading.is_as_first_released:
            _question_names(links, labels)
        in_order = sorted(labels)
        names = [label.strip() if label.isprintable() else printable(label) for label in in_order]
        agents = dict(zip(in_order, range(len(names)), strict=True))
    elif is_typed:  # 7, 07 and 7.0 are one agent
        numbers = sorted(set(values.values()))
        names = [f"{number.normalize():f}" if isinstance(number, Decimal) else str(number) for number in numbers]
        places = dict(zip(numbers, range(len(names)), strict=True))
        agents = {label: places[number] for label, number in values.items()}
    else:
        names = sorted(sorted(labels), key=values.__getitem__)
        agents = dict(zip(names, range(len(names)), strict=True))
    ends = [np.fromiter(map(agents.__getitem__, end), np.int64, len(end)) for end in (links.ones, links.others)]
    return names, np.column_stack(ends)


def _whole_numbers(labels: set[str]) -> dict[str, int | Decimal] | None:
    """Their values if all are whole numbers. Otherwise all are text, so that 1.1 and 1.10 differ."""
    if all(map(str.isdecimal, labels)) and max(map(len, labels)) < 20:
        return dict(zip(labels, map(int, labels), strict=True))
    if all(NUMBER.fullmatch(label) and float(label).is_integer() for label in labels):
        return {label: Decimal(label) for label in labels}
    return None


def _question_names(links: NamedLinks, labels: set[str]) -> None:
    """A missing value or a mistyped name would become an agent of its own."""
    if missing := set(filter(MISSING.fullmatch, labels)):
        link = _first_link(links, missing)
        name = links.ones[link] if links.ones[link] in missing else links.others[link]
        raise links.error(link, f"is {name!r} an agent or a missing value? Remove that link, or {AS_WRITTEN}")
    words = sorted(label for label in labels if not NUMBER.fullmatch(label))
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
