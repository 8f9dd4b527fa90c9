"""Finds the two ends of each link in a table, as networkx, igraph, R, pandas or a spreadsheet saves it."""

import csv
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from tuisig.errors import InputError

NUMBER = re.compile(r"[+-]?\d+(\.\d*)?([eE][+-]?\d{1,2})?")
# Column titles for the two ends of a link, in lower case and without punctuation.
HEADERS = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("ego", "alter"), ("sender", "receiver"), ("i", "j")),
    *((f"{stem}1", f"{stem}2") for stem in ("v", "x", "id", "node", "agent", "name", "person", "vertex")),
)
CELL_ERROR = r"N/A|[A-Z/0]+[!?]"  # after #, as spreadsheets write them
MISSING = re.compile(f"|NA|NaN|nan|n/a|#({CELL_ERROR})")
# Comments, Excel's separator hint and networkx's empty attributes say nothing about links.
IGNORED = re.compile(rf"^\s*(#(?!({CELL_ERROR})[,;\t])|%|//|sep=).*|\s#\s.*|\{{\}}\s*$")
ONE_LINK = "Give one link a line, and put names with spaces in quotes."
ADD_HEADER = "Start the file with a line that titles the two columns source and target."


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(text: str, path: Path) -> tuple[list[Row], bool]:
    """The two ends of each link, and whether the rows hold more."""
    rows = _split(text, path)
    if not rows:
        return [], False
    start, columns = _titled_columns(rows) or _untitled_columns(rows, path)
    links, extra_data = [], False
    width = max(len(rows[start - 1].cells) if start else min(len(row.cells) for row in rows), max(columns) + 1)
    for line, cells in rows[start:]:
        ends = [cells[column] if column < len(cells) else "" for column in columns]
        if any(map(MISSING.fullmatch, ends)):
            raise InputError(f"{path}, line {line}: a link needs two agents, but this has {' '.join(cells)!r}.")
        if len(cells) > width and any(cells[width:]) and not any(cell.startswith("{") for cell in cells):
            raise InputError(f"{path}, line {line}: this has more than the {width} columns of other lines. {ONE_LINK}")
        links.append(Row(line, ends))
        extra_data = extra_data or any(cells[max(columns) + 1 :])
    return links, extra_data


def _split(text: str, path: Path) -> list[Row]:
    lines = []
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        line = IGNORED.sub("", line).replace("\xa0", " ").rstrip()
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
