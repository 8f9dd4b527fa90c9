"""Reads the user's own network: an edge list as common tools save it, or GraphML."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Callable, Collection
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
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("ego", "alter"), ("sender", "receiver"), ("i", "j")),
    *((f"{stem}1", f"{stem}2") for stem in ("v", "x", "id", "node", "agent", "name", "person", "vertex")),
)
MISSING = ("", "NA", "#N/A")
RESULT_NAMES = ("experiment.yaml", "runs.csv", "series.csv", "languages.csv", "summary.csv", "tests.csv")
ONE_LINK = "Give one link a line, and put names with spaces in quotes."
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
    has_extra_data: bool = field(compare=False)
    copy_name: str = field(compare=False)  # in results, where it must differ from all other files' names

    @cached_property
    def digest(self) -> str:
        """Stands for the links alone, so that renaming the file or saving it another way changes no run."""
        return hashlib.sha256(repr(self.pairs).encode()).hexdigest()

    @cached_property
    def structure(self) -> tuple[int, bool]:
        """Its number of unconnected parts, and whether it is bipartite."""
        import networkx

        graph = networkx.Graph(self.pairs)
        return networkx.number_connected_components(graph), networkx.is_bipartite(graph)

    @property
    def description(self) -> str:
        """What was read, so that the user can see if it is not what they meant."""
        parts = f" in {self.structure[0]:,} unconnected parts" * (self.structure[0] > 1)
        extra = " Weights and other columns are not read." * self.has_extra_data
        return f"{self.copy_name} has {len(self.names):,} agents and {len(self.pairs):,} links{parts}.{extra}"


def read_edges(path: Path, taken_names: Collection[str] = ()) -> EdgeList:
    data = read_bytes(path, MOST_BYTES)
    text = decode(data, path)
    rows, extra_data = _graphml(data, path) if "<graphml" in text[:4096] else _table(text, path)
    if not rows:
        raise InputError(f"{path}: the file has no links.")
    labels = {label for row in rows for label in row.cells}
    # 7, 7.0 and 7e+00 are one agent, but 1.1 and 1.10 are names.
    are_counts = all(NUMBER.fullmatch(label) and float(label).is_integer() for label in labels)
    key: Callable[[str], Decimal | str] = Decimal if are_counts else str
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
        extra_data,
        _free_name(printable(path.name), {*taken_names, *RESULT_NAMES}),
    )


def _free_name(name: str, taken: Collection[str]) -> str:
    return _free_name(f"other-{name}", taken) if name.lower() in map(str.lower, taken) else name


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
    width = max(len(rows[start - 1].cells) if start else min(len(row.cells) for row in rows), max(columns) + 1)
    for line, cells in rows[start:]:
        ends = [cells[column] if column < len(cells) else "" for column in columns]
        if any(end in MISSING for end in ends):
            raise InputError(f"{path}, line {line}: a link needs two agents, but this has {' '.join(cells)!r}.")
        if len(cells) > width and any(cells[width:]) and not any(cell.startswith("{") for cell in cells):
            raise InputError(f"{path}, line {line}: this has more than the {width} columns of other lines. {ONE_LINK}")
        links.append(Row(line, ends))
        extra_data = extra_data or any(cells[max(columns) + 1 :])
    return links, extra_data


def _split(text: str, path: Path) -> list[Row]:
    lines = []
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        # Comments, Excel's separator hint and networkx's empty attributes say nothing about links.
        line = re.sub(r"^\s*(#(?!N/A)|%|//|sep=).*|\s#\s.*|\{\}\s*$", "", line).replace("\xa0", " ").rstrip()
        if printed := re.fullmatch(r"\s*\[?[(\[](.*?)[)\]]+,?", line):  # a tuple or list, as Python prints it
            line = printed[1].replace("'", '"')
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
    if has_header and first[2:] and first[2].lower() not in ("", "weight", "w", "value", "count"):
        raise InputError(f"{path}, line {line}: which two columns name the agents? {ADD_HEADER}")
    counts = [str(len({cell for row in below for cell in row.cells[:2]})), str(len(below))]
    if below and not has_header and first[1:] and (first == counts or not _names_agents(first[:2], below)):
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
