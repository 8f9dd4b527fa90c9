"""Reads the user's own network: an edge list as common tools save it, or GraphML."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from tuisig.errors import InputError
from tuisig.experiment.files import decode, read_bytes
from tuisig.experiment.keys import printable

MOST_BYTES = 100 * 10**6
NUMBER = re.compile(r"[+-]?\d+(\.\d*)?([eE][+-]?\d{1,2})?")
# Column titles for the two ends of a link, in lower case and without punctuation.
HEADERS = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("ego", "alter"), ("sender", "receiver")),
    *((f"{stem}1", f"{stem}2") for stem in ("v", "x", "id", "node", "agent", "name", "person", "vertex")),
)
MISSING = ("", "NA", "#N/A")
ADD_HEADER = "Start the file with a line that titles the two columns source and target."


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class EdgeList:
    """An undirected network. Agents are numbered in the order of their names, whatever the order of rows."""

    names: tuple[str, ...] = field(repr=False)
    pairs: tuple[tuple[int, int], ...] = field(repr=False)
    path: Path = field(compare=False)
    data: bytes = field(compare=False, repr=False)
    warning: str = field(compare=False, default="")

    @cached_property
    def digest(self) -> str:
        """Stands for the links alone, so that renaming the file or saving it another way changes no run."""
        return hashlib.sha256(repr(self.pairs).encode()).hexdigest()

    @cached_property
    def bipartite(self) -> bool:
        import networkx

        return bool(networkx.is_bipartite(networkx.Graph(self.pairs)))


def read_edges(path: Path) -> EdgeList:
    data = read_bytes(path, MOST_BYTES)
    text = decode(data, path)
    rows, extra_data = _graphml(data, path) if "<graphml" in text[:4096] else _table(text, path)
    if not rows:
        raise InputError(f"{path}: the file has no links.")
    labels = {label for row in rows for label in row.cells}
    key: Callable[[str], Decimal | str] = Decimal if all(map(NUMBER.fullmatch, labels)) else str
    names = sorted(set(map(key, labels)))
    place = {name: agent for agent, name in enumerate(names)}
    agents = {label: place[key(label)] for label in labels}
    pairs = set()
    for line, (one, other) in rows:
        if agents[one] == agents[other]:
            where = f"{path}, line {line}" if line else path
            raise InputError(f"{where}: {one} is linked to itself. Remove that link.")
        pairs.add((min(agents[one], agents[other]), max(agents[one], agents[other])))
    return EdgeList(
        tuple(f"{name.normalize():f}" if isinstance(name, Decimal) else printable(name) for name in names),
        tuple(sorted(pairs)),
        path,
        data,
        f"{path.name}: all links count the same; weights and other columns are not read." * extra_data,
    )


def _graphml(data: bytes, path: Path) -> tuple[list[Row], bool]:
    import networkx

    try:
        graph = networkx.read_graphml(io.BytesIO(data))
    except (ParseError, networkx.NetworkXError, ValueError, KeyError) as error:
        raise InputError(f"{path}: this is not valid GraphML: {error}.") from None
    for loner in networkx.isolates(graph):
        raise InputError(f"{path}: {loner} has no link. Link or remove that node.")
    return [Row(0, list(link)) for link in graph.edges()], networkx.is_weighted(graph)


def _table(text: str, path: Path) -> tuple[list[Row], bool]:
    """The two ends of each link, and whether the rows hold more."""
    rows = _split(text, path)
    if not rows:
        return [], False
    start, columns = _titled_columns(rows) or _untitled_columns(rows, path)
    links, extra_data = [], False
    for line, cells in rows[start:]:
        ends = [cells[column] if column < len(cells) else "" for column in columns]
        if any(end in MISSING for end in ends):
            raise InputError(f"{path}, line {line}: a link needs two agents, but this has {' '.join(cells)!r}.")
        links.append(Row(line, ends))
        extra_data = extra_data or any(cells[max(columns) + 1 :])
    return links, extra_data


def _split(text: str, path: Path) -> list[Row]:
    lines = []
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        # Comments, Excel's separator hint and networkx's empty attributes say nothing about links.
        line = re.sub(r"^\s*(#(?!N/A)|%|//|sep=).*|\s#\s.*|\{\}\s*$", "", line).replace("\xa0", " ").rstrip()
        if line.strip(",;| \t"):
            lines.append((number, line))
    # The separator is the one that most lines have outside quotes and networkx's attributes.
    sample = [re.sub(r'"[^"]*"|\{.*\}', "x", line).strip() for _, line in lines[:200]]
    separator = next((s for s in "\t;,|" if 2 * sum(s in line for line in sample) > len(sample)), " ")
    rows = []
    for number, line in lines:
        line = line.replace("\t", " ").strip() if separator == " " else line
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: {error}.") from None
        rows.append(Row(number, [cell.strip() for cell in cells]))
    return rows


def _titled_columns(rows: list[Row]) -> tuple[int, tuple[int, int]] | None:
    """The first row of links and their columns, if a known header comes first or after title lines."""
    for index, (_, cells) in enumerate(rows[:5]):
        titles = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
        below = rows[index + 1 :]
        for one, other in HEADERS:
            if one in titles and other in titles and not _names_agents(cells, below):
                # R's write.table gives its column of row names no title.
                shift = _counts_rows(below) and all(len(row.cells) == len(cells) + 1 for row in below)
                return index + 1, (titles.index(one) + shift, titles.index(other) + shift)
    return None


def _untitled_columns(rows: list[Row], path: Path) -> tuple[int, tuple[int, int]]:
    (line, first), below = rows[0], rows[1:]
    if not first[0] and len(first) > 2 and _counts_rows(below):  # row names from R or pandas
        return 1, (1, 2)
    numbered = bool(below) and all(NUMBER.fullmatch(cell) for row in below for cell in row.cells[:2])
    has_header = numbered and not any(map(NUMBER.fullmatch, first[:2]))
    if below and not numbered and len(first) > 1 and not _names_agents(first[:2], below):
        raise InputError(f"{path}, line {line}: is {' '.join(first)!r} a header or a link? {ADD_HEADER}")
    links = rows[has_header:]
    for line, cells in links:
        third = cells[2] if len(cells) > 2 else ""
        if third and not third.startswith("{") and not NUMBER.fullmatch(third.replace(",", ".")):
            raise InputError(f"{path}, line {line}: which two columns name the agents? {ADD_HEADER}")
    if len(links) > 2 and _counts_rows(links) and all(row.cells[2:] and row.cells[2].isdigit() for row in links):
        raise InputError(f"{path}: does the first column hold agents or row numbers? {ADD_HEADER}")
    return has_header, (0, 1)


def _names_agents(cells: list[str], below: list[Row]) -> bool:
    """Whether a cell comes up again, as a column title would not."""
    names = set(cells) - {""}
    return any(names.intersection(row.cells[:2]) for row in below)


def _counts_rows(rows: list[Row]) -> bool:
    """Whether the first column rises from row to row, as row numbers do."""
    first = [row.cells[0] for row in rows]
    return all(map(str.isdecimal, first)) and list(map(int, first)) == sorted(set(map(int, first)))
