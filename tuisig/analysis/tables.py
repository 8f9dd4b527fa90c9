"""Tables as columns of arrays, and as CSV."""

import csv
import html
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuisig.batch.folder import replacing

# Part of a table. A plain value stands for a column that has it in every row.
Slab = Mapping[str, Any]

PREVIEW_ROWS = 10
ROWS_AT_ONCE = 20_000


class Table(dict[str, NDArray[Any]]):
    """Columns by name, as `pandas.DataFrame` takes them."""

    @classmethod
    def join(cls, names: Sequence[str], slabs: Iterable[Slab]) -> "Table":
        parts = [(slab, _length(slab)) for slab in slabs]

        def column(name: str) -> NDArray[Any]:
            values = [slab[name] for slab, _ in parts]
            if values and isinstance(values[0], np.ndarray):
                return np.concatenate(values)
            return np.repeat(array_of(values), [length for _, length in parts]) if parts else np.zeros(0)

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
            for start in range(0, _length(slab), ROWS_AT_ONCE):
                rows = min(ROWS_AT_ONCE, _length(slab) - start)
                columns = [_cells(slab[name], start, rows) for name in names]
                file.write("\n".join(map(",".join, zip(*columns, strict=True))) + "\n")


def _length(slab: Slab) -> int:
    return next((len(value) for value in slab.values() if isinstance(value, np.ndarray)), 1)


def _cells(column: Any, start: int, rows: int) -> list[str]:
    if not isinstance(column, np.ndarray):
        return [_cell(column)] * rows
    column = column[start : start + rows]
    if column.dtype == object or rows < 16:
        return list(map(_cell, column.tolist()))
    # Most columns repeat a few values, and turning a number into text is the dear part.
    distinct, places = np.unique(column, return_inverse=True)
    texts = np.array(list(map(repr, distinct.tolist())), dtype=object)
    texts[distinct != distinct] = ""
    return list(texts[places].tolist())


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
