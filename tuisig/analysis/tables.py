"""Tables as columns of arrays, and as CSV."""

import csv
import html
import io
import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from tuisig.batch.replacing import replacing

# Part of a table. A plain value stands for a column that has it in every row. A column left out is empty.
Slab = Mapping[str, Any]

PREVIEW_ROWS = 10
ROWS_AT_ONCE = 20_000


class Table(dict[str, NDArray[Any]]):
    """Columns by name, as `pandas.DataFrame` takes them."""

    @classmethod
    def join(cls, names: Sequence[str], slabs: Iterable[Slab]) -> "Table":
        parts = [(slab, _length(slab)) for slab in slabs]

        def column(name: str) -> NDArray[Any]:
            values = [slab.get(name) for slab, _ in parts]
            arrays = [value for value in values if isinstance(value, np.ndarray)]
            if not arrays:
                return np.repeat(array_of(values), [length for _, length in parts]) if parts else np.zeros(0)
            empty = None if arrays[0].dtype == object else math.nan
            return np.concatenate(
                [
                    value if isinstance(value, np.ndarray) else np.full(length, empty if value is None else value)
                    for value, (_, length) in zip(values, parts, strict=True)
                ]
            )

        return cls({name: column(name) for name in names})

    def __repr__(self) -> str:
        return f"<Table of {_length(self):,} rows: {', '.join(self)}>"

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[Any]) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

        rows = zip(*(column[:PREVIEW_ROWS] for column in self.values()), strict=True)
        return f"<table>{row('th', self)}{''.join(row('td', cells) for cells in rows)}</table>{_length(self):,} rows"


def array_of(values: Sequence[Any]) -> NDArray[Any]:
    """Numbers, with NaN for None, if that is all there is."""
    if all(isinstance(value, int | float | None) for value in values):
        return np.array([math.nan if value is None else value for value in values])
    return np.array(values, dtype=object)


def write_csv(path: Path, names: Sequence[str], slabs: Iterable[Slab]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        file.write(",".join(map(_cell, names)) + "\n")
        for slab in slabs:
            length = _length(slab)
            groups = [(kind, [*group]) for kind, group in itertools.groupby(map(slab.get, names), _kind)]
            for start in range(0, length, ROWS_AT_ONCE):
                rows = range(start, min(start + ROWS_AT_ONCE, length))
                cells = [_cells(kind, columns, rows) for kind, columns in groups]
                file.write("\n".join(map(",".join, zip(*cells, strict=True))) + "\n")


def _length(slab: Slab) -> int:
    return next((len(value) for value in slab.values() if isinstance(value, np.ndarray)), 1)


def _kind(column: Any) -> str:
    if not isinstance(column, np.ndarray):
        return "constant"
    return "numbers" if column.dtype.kind in "iuf" else "other"


def _cells(kind: str, columns: list[Any], rows: range) -> list[str]:
    """For each row, the cells of some neighbouring columns of one kind."""
    if kind == "constant":
        return [",".join(map(_cell, columns))] * len(rows)
    values = [column[rows.start : rows.stop].tolist() for column in columns]
    if kind == "other":
        return [*map(",".join, zip(*map(_other_cells, values), strict=True))]
    # Turning numbers into text is the dear part of an export, and a JSON encoder does it in compiled code.
    # They go in as one flat list, since a tuple for each row would set off the garbage collector.
    width = len(columns)
    numbers = [0] * (len(rows) * width)
    for place, column in enumerate(values):
        numbers[place::width] = column
    text = np.frombuffer(bytearray(to_json(numbers)[1:-1]), np.uint8)
    text[np.flatnonzero(text == ord(","))[width - 1 :: width]] = ord("\n")
    return text.tobytes().decode().replace("NaN", "").replace("Infinity", "inf").split("\n")


def _other_cells(values: list[Any]) -> Iterable[str]:
    """Most columns of text need no quoting at all, and one search finds that out."""
    is_plain = {*map(type, values)} == {str} and not re.search(r'[",\r\n=+\-@]', "".join(values))
    return values if is_plain else map(_cell, values)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return _text_cell(value)
    return "" if value is None or value != value else repr(value)


@lru_cache(maxsize=4096)
def _text_cell(text: str) -> str:
    if re.match(r"[=+\-@]", text) and not re.fullmatch(r"-[\d.]+", text):
        text = f"'{text}"  # or a spreadsheet would run it as a formula
    line = io.StringIO()
    csv.writer(line).writerow([text, ""])
    return line.getvalue().removesuffix(",\r\n")
