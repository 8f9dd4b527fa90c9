"""Reads the user's own network: an edge list as common tools save it, or GraphML."""

import hashlib
import io
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.core.files import Attachment, File, decode
from tuisig.core.keys import printable
from tuisig.errors import InputError
from tuisig.population.edge_tables import NUMBER, Row, read_table

MOST_BYTES = 100 * 10**6


class Reading(NamedTuple):
    """The keys that say how to read a file."""

    weighted: bool = False
    directed: bool = False


@dataclass(frozen=True, eq=False)
class EdgeList(Attachment):
    """A network. Agents are numbered in the order of their names, whatever the order of rows."""

    names: tuple[str, ...] = field(repr=False)
    pairs: Integers = field(repr=False)  # [link, end], sorted; the lower end is first unless it is directed
    weights: Reals | None = field(repr=False)
    is_directed: bool
    file: File
    has_extra_data: bool

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EdgeList) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    @cached_property
    def digest(self) -> str:
        """Stands for the links alone, so that renaming the file or saving it another way changes no run."""
        pairs = repr(tuple(zip(*self.pairs.T.tolist(), strict=True))).encode()
        return hashlib.sha256(pairs + (b"" if self.weights is None else self.weights.tobytes())).hexdigest()

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(repr((self.digest, self.names)).encode()).hexdigest()

    @cached_property
    def structure(self) -> tuple[int, bool]:
        """Its number of unconnected parts, and whether it is bipartite."""
        import networkx

        graph = networkx.Graph(self.pairs.tolist())
        return networkx.number_connected_components(graph), networkx.is_bipartite(graph)

    @property
    def description(self) -> str:
        """What was read, so that the user can see if it is not what they meant."""
        parts = f" in {self.structure[0]:,} unconnected parts" * (self.structure[0] > 1)
        extra = " Weights and other columns are not read." * self.has_extra_data
        return f"{self.file.copy_name} has {len(self.names):,} agents and {len(self.pairs):,} links{parts}.{extra}"


def read_edges(file: File, reading: Reading) -> EdgeList:
    path, data = file.path, file.data
    text = decode(data, path)
    rows, extra_data = _graphml(data, path) if "<graphml" in text[:4096] else read_table(text, path)
    if not rows:
        raise InputError(f"{path}: the file has no links.")
    labels = {label for row in rows for label in row.cells}
    _refuse_slips(rows, labels, path)
    # 7, 7.0 and 7e+00 are one agent, but 1.1 and 1.10 are names.
    are_counts = all(NUMBER.fullmatch(label) and float(label).is_integer() for label in labels)
    key: Callable[[str], Decimal | str] = Decimal if are_counts else str
    names = sorted(set(map(key, labels)))
    place = {name: agent for agent, name in enumerate(names)}
    agents = {label: place[key(label)] for label in labels}
    pairs: Counter[tuple[int, int]] = Counter()
    for line, (one, other) in rows:
        if agents[one] == agents[other]:
            where = f"{path}, line {line}" if line else path
            raise InputError(f"{where}: {one} is linked to itself. Remove that link.")
        ends = agents[one], agents[other]
        pairs[ends if reading.directed else (min(ends), max(ends))] += 1
    return EdgeList(
        tuple(f"{name.normalize():f}" if isinstance(name, Decimal) else printable(name) for name in names),
        np.array(sorted(pairs), np.int64),
        np.array([pairs[pair] for pair in sorted(pairs)], float) if reading.weighted else None,
        reading.directed,
        file,
        extra_data,
    )


def _refuse_slips(rows: list[Row], labels: set[str], path: Path) -> None:
    """A mistyped name would become an agent of its own."""

    def place(label: str) -> str:
        line = next(row.line for row in rows if label in row.cells)
        return f"{path}, line {line}" if line else str(path)

    words = sorted(label for label in labels if not NUMBER.fullmatch(label))
    if len(words) == 1 and len(labels) > 3 and sum(words[0] in row.cells for row in rows) == 1:
        raise InputError(f"{place(words[0])}: all agents are numbers but {words[0]!r}. Correct or remove that link.")
    seen: dict[str, str] = {}
    for word in words:
        twin = seen.setdefault(printable(unicodedata.normalize("NFKC", word)).casefold().rstrip("."), word)
        if twin != word and len(word) > 1:
            raise InputError(f"{place(word)}: is {word!r} the same agent as {twin!r}? Spell them alike, or more apart.")


def _graphml(data: bytes, path: Path) -> tuple[list[Row], bool]:
    import networkx

    try:
        graph = networkx.read_graphml(io.BytesIO(data))
    except (ParseError, networkx.NetworkXError, ValueError, KeyError) as error:
        raise InputError(f"{path}: this is not valid GraphML: {error}.") from None
    for loner in networkx.isolates(graph):
        raise InputError(f"{path}: {loner} has no link. Link or remove that node.")
    return [Row(0, list(link)) for link in graph.edges()], networkx.is_weighted(graph)
