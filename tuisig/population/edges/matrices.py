"""Adjacency matrices, as text or in the Matrix Market format. A link runs from its row to its column."""

import io
import math
from pathlib import Path
from typing import Any

import numpy as np

from tuisig.core.arrays import Reals
from tuisig.errors import InputError
from tuisig.population.edges.cells import Rows
from tuisig.population.edges.reading import NamedLinks, Reading


def looks_like_matrix(rows: Rows) -> bool:
    """Whether a table with no known header could well be a matrix."""
    width, first = len(rows.cells[-1]), rows.row(0)
    has_empty_corner = not first[0]
    if len(rows) > (2 if has_empty_corner else 3) and width <= len(rows) <= len(first) + 1:
        names = rows.column(0)[1:]
        if names == first[-len(names) :] and width > 1 and not math.isnan(_entry(rows.row(-1)[1])):
            return True
    # Read as a table, most matrices would be full of self-links.
    sample = [rows.row(index)[has_empty_corner:] for index in range(min(len(rows), 1000))]
    self_links = sum(len(cells) > 2 and cells[0] == cells[1] for cells in sample)
    if len(rows) > 2 and 3 * self_links > len(sample):
        return True
    try:
        matrix = _square(rows)[1]
    except InputError:
        return False
    has_empty_diagonal = len(matrix) > 1 and not matrix.diagonal().any()
    is_symmetric_or_binary = np.array_equal(matrix, matrix.T) or np.isin(matrix, (0, 1)).all()
    return bool(has_empty_diagonal or len(matrix) > 4 or (len(matrix) > 2 and is_symmetric_or_binary))


def read_matrix(rows: Rows, reading: Reading) -> NamedLinks:
    if not rows:
        return NamedLinks(rows.path, [], [])
    names, matrix = _square(rows)
    links = _links_of(matrix, names, rows.path, reading)
    links.skipped_lines = rows.comments
    return links


def read_matrix_market(data: bytes, path: Path, reading: Reading) -> NamedLinks:
    from scipy.io import mminfo, mmread

    height, width, entries, *_ = mminfo(io.BytesIO(data))
    if height != width:
        raise InputError(f"{path}: an adjacency matrix is square, but this has {height:,} rows and {width:,} columns.")
    if entries > len(data):
        raise InputError(f"{path}: the file is too short for its {entries:,} entries.")
    return _links_of(mmread(io.BytesIO(data + b"\n")), range(1, height + 1), path, reading)


def _square(rows: Rows) -> tuple[list[str], Reals]:
    """The agents' names, from the first column or row or else by number, and the entries."""
    first, width = rows.row(0), len(rows.cells[-1])
    if rows.separator == "\t":  # empty cells at the end of a line are gone
        width = max(map(len, rows.cells))
    has_both = width == len(rows) and (len(first) == width - 1 or not first[0] or math.isnan(_entry(first[0])))
    has_header, has_row_names = has_both or len(rows) == width + 1, has_both or len(rows) == width - 1
    body, size = rows.below(has_header), width - has_row_names
    if len(body) != size or size < 2:
        raise InputError(f"{rows.path}: a matrix is square, but this has {len(rows):,} rows and {width:,} columns.")
    matrix = np.zeros((size, size))
    for index, cells in enumerate(body.cells):
        if len(cells) > width or (len(cells) < width and rows.separator != "\t"):
            raise body.error(index, f"this has {len(cells)} columns, and the last row has {width}.")
        entries = {cell: _entry(cell.strip()) for cell in set(cells[has_row_names:])}
        matrix[index, : len(cells) - has_row_names] = [entries[cell] for cell in cells[has_row_names:]]
    titles = first[-size:] if has_header else [str(number + 1) for number in range(size)]
    names = body.column(0) if has_row_names else titles
    if len(set(names) - {""}) < size:
        raise InputError(f"{rows.path}: each row and column of a matrix needs a name of its own.")
    if has_both and set(titles) == set(names):
        places = {title: place for place, title in enumerate(titles)}
        matrix = matrix[:, [places[name] for name in names]]
    np.fill_diagonal(matrix, np.nan_to_num(matrix.diagonal()))  # a dash or NA often stands there
    for row, column in np.argwhere(np.isnan(matrix))[:1].tolist():
        raise body.error(row, f"the entry for {names[column]!r} is not a number.")
    return names, matrix


def _entry(cell: str) -> float:
    try:
        return float({"": "0", "false": "0", "true": "1"}.get(cell.lower(), cell).replace(",", "."))
    except ValueError:
        return math.nan


def _links_of(entries: Any, names: list[str] | range, path: Path, reading: Reading) -> NamedLinks:
    from scipy.sparse import coo_array

    matrix = coo_array(entries)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if matrix.dtype.kind == "c":
        raise InputError(f"{path}: complex numbers cannot be the weights of links.")
    mirror = matrix.T.copy()
    mirror.sum_duplicates()  # which puts its entries in order
    is_symmetric = np.array_equal(matrix.coords, mirror.coords) and np.array_equal(matrix.data, mirror.data)
    kept = matrix.row <= matrix.col if is_symmetric and not reading.directed else slice(None)
    ones, others = ([str(names[agent]) for agent in end[kept].tolist()] for end in matrix.coords)
    return NamedLinks(
        path,
        ones,
        others,
        weights=matrix.data[kept].tolist(),
        declared_agents=len(names),
        has_extra_data=bool((matrix.data != 1).any()),
        has_direction=not is_symmetric,
    )
