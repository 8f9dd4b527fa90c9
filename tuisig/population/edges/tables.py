"""Finds each link's columns in a table, as networkx, igraph, R, pandas or a spreadsheet saves it."""

import json
import re
from itertools import pairwise, starmap
from typing import NamedTuple

from tuisig.errors import InputError
from tuisig.population.edges.cells import Rows
from tuisig.population.edges.matrices import looks_like_matrix
from tuisig.population.edges.reading import NUMBER, WEIGHT_TITLES, NamedLinks, Reading

# Titles for the two ends of a link, in lower case and without punctuation.
NAMED_ENDS = (
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("ego", "alter"),
    ("sender", "receiver"),
    ("i", "j"),
)
NUMBERED_ENDS = tuple(
    (f"{stem}1", f"{stem}2") for stem in ("v", "x", "id", "node", "agent", "name", "person", "vertex")
)
HEADER_ROWS = 5  # title lines may come before a header
SAMPLED_ROWS = 100_000
WHICH_COLUMNS = "which two columns name the agents?"


class Layout(NamedTuple):
    start: int  # the first row of links
    columns: list[int]  # of the two ends, and then of any weights


def read_table(rows: Rows, reading: Reading) -> NamedLinks:
    if not rows:
        return NamedLinks(rows.path, [], [])
    start, columns = _layout(rows, reading)
    header = rows.cells[start - 1] if start else None
    links = rows.below(start)
    if header in links.cells:
        kept = [index for index, cells in enumerate(links.cells) if cells != header]
        links = Rows(
            rows.path, [links.lines[i] for i in kept], [links.cells[i] for i in kept], rows.separator, rows.comments
        )
    if links and not _are_numbers(reading.edges_columns):
        _refuse_long_rows(links, max(len(header) if header else min(map(len, links.cells)), max(columns) + 1))
    last_end = max(columns[:2])
    return NamedLinks(
        rows.path,
        links.column(columns[0]),
        links.column(columns[1]),
        weights=links.column(columns[2]) if reading.weighted and columns[2:] else None,
        lines=links.lines,
        skipped_lines=rows.comments + len(rows) - len(links) - bool(start),
        has_extra_data=any(cell.strip("{} ") for cells in links.cells[:1000] for cell in cells[last_end + 1 :]),
    )


def _layout(rows: Rows, reading: Reading) -> Layout:
    if reading.edges_columns:
        return _given_layout(rows, reading.edges_columns, reading)
    layout = _known_header(rows, NAMED_ENDS, reading)
    if not layout and reading.edges_format == "auto" and looks_like_matrix(rows):
        raise InputError(
            f"{rows.path}: is this an adjacency matrix, or a link on each line? Set edges_format to matrix or table."
        )
    layout = layout or _known_header(rows, NUMBERED_ENDS, reading) or _untitled_layout(rows, reading)
    return _with_weights(rows, layout) if reading.weighted else layout


def _given_layout(rows: Rows, given: tuple[int, ...] | tuple[str, ...], reading: Reading) -> Layout:
    if _are_numbers(given):
        columns = [int(number) - 1 for number in given]
        if max(columns) >= (width := max(map(len, rows.cells))):
            message = f"there are only {width} columns. In edges_columns, put a title that is a number in quotes."
            raise InputError(f"{rows.path}: {message}")
        header = _known_header(rows, NAMED_ENDS, reading)
        return Layout(header.start if header else int(_has_words_over_numbers(rows, columns[:2], reading)), columns)
    for index in range(min(len(rows), HEADER_ROWS)):
        titles = rows.row(index)
        for spell in str, _plain_title:
            spelt, wanted = [*map(spell, titles)], [spell(str(title)) for title in given]
            if set(wanted) <= set(spelt) and len(set(wanted)) == len(wanted):
                return _below_header(rows, index, [spelt.index(title) for title in wanted])
    raise rows.error(0, f"no header has the edges_columns {_listed(given)}; this line has {_listed(rows.row(0)[:12])}.")


def _known_header(rows: Rows, known: tuple[tuple[str, str], ...], reading: Reading) -> Layout | None:
    for index in range(min(len(rows), HEADER_ROWS)):
        titles = [*map(_plain_title, rows.row(index))]
        for one, other in known:
            if one in titles and other in titles:
                ends = [titles.index(one), titles.index(other)]
                if _is_header(rows, index, ends, reading):
                    return _below_header(rows, index, ends)
    return None


def _is_header(rows: Rows, index: int, ends: list[int], reading: Reading) -> bool:
    """Agents may be called i and j, or v1 and v2, but then names like theirs come up below."""
    titles = rows.row(index)
    if reading.is_as_first_released:
        return set(titles).isdisjoint(_names_below(rows, index, [0, 1], reading))
    names = _names_below(rows, index, ends, reading)
    above = [rows.row(earlier) for earlier in range(index)]
    if any(cells[end] in names for cells in (titles, *above) if len(cells) == len(titles) for end in ends):
        return False
    stem = titles[ends[0]].removesuffix("1")
    if stem != titles[ends[0]] and any(name.startswith(stem) and name[len(stem) :].isdecimal() for name in names):
        raise _header_or_link(rows, index)
    return True


def _below_header(rows: Rows, index: int, columns: list[int]) -> Layout:
    """R's write.table gives its column of row names no title."""
    links, width = rows.below(index + 1), len(rows.cells[index])
    has_row_names = all(len(cells) == width + 1 for cells in links.cells) and _counts_rows(links.column(0))
    return Layout(index + 1, [column + has_row_names for column in columns])


def _untitled_layout(rows: Rows, reading: Reading) -> Layout:
    first = rows.row(0)
    if not first[0] and len(first) > 2 and _counts_rows(rows.column(0)[1:]):  # row names from R or pandas
        if first[3:] and first[3].lower() not in WEIGHT_TITLES and not reading.is_as_first_released:
            overlaps = [*starmap(_overlap, pairwise(map(rows.below(1).column, range(1, len(first)))))]
            if overlaps[0] <= max(overlaps[1:]):
                raise rows.error(0, f"{WHICH_COLUMNS} Set edges_columns to two of {_listed(first[1:12])}.")
        return Layout(1, [1, 2])
    has_header = _has_words_over_numbers(rows, [0, 1], reading)
    if reading.is_as_first_released:
        return Layout(int(has_header), [0, 1])
    if rows.separator == " " and any(cell.startswith("{") for cell in first[3:]):
        raise rows.error(
            0,
            "tuisig cannot tell where names end, as spaces both split them and are in them. Save the file with commas.",
        )
    if has_header and first[2:] and first[2].lower() not in ("", *WEIGHT_TITLES):
        raise rows.error(0, f"{WHICH_COLUMNS} Set edges_columns to two of {_listed(first[:12])}.")
    links = rows.below(has_header)
    if not has_header and len(first) > 1 and _may_be_header(rows, _names_below(rows, 0, [0, 1], reading)):
        raise _header_or_link(rows, 0)
    if max(map(len, links.cells)) > 2:
        _question_third_column(links)
    return Layout(int(has_header), [0, 1])


def _may_be_header(rows: Rows, names: list[str]) -> bool:
    """A first line whose cells never come up again may hold titles, and one of numbers may hold the network's size."""
    first = rows.row(0)
    if first[1:] == [str(len(rows) - 1)] and first[0] == str(len(set(names))):
        return True
    if not names or first[0] in names or first[1] in names:
        return False
    if not all(name.isdecimal() and len(name) < 20 for name in (*first[:2], *names)):
        return True
    is_from_pandas = first[:2] == ["0", "1"] and not (rows.comments and "2" in names)
    may_be_size = max(map(int, first[:2])) >= max(map(int, names)) and rows.cells.count(rows.cells[0]) == 1
    return is_from_pandas or may_be_size


def _header_or_link(rows: Rows, index: int) -> InputError:
    cells = rows.row(index)[:12]
    return rows.error(
        index,
        f"is {' '.join(cells)!r} a header or a link? For a header set edges_columns to the titles of the two ends, "
        f"such as {_listed(cells[:2])}, and for a link to their numbers, such as [1, 2].",
    )


def _question_third_column(links: Rows) -> None:
    """It passes for weights only if it holds numbers that do not look like agents."""
    ones, others, thirds = map(links.column, range(3))
    choose = "Set edges_columns to their numbers, such as [1, 2] or [2, 3]."
    words = {cell for cell in set(thirds) if cell and cell[0] != "{" and not _is_weight(cell)}
    if words:
        index = next(index for index, cell in enumerate(thirds) if cell in words)
        spaces = " If names have spaces in them, tuisig cannot tell where they end: save the file with commas."
        raise links.error(index, f"{WHICH_COLUMNS} {choose}{spaces if links.separator == ' ' else ''}")
    if len(links) > 2 and all(map(str.isdigit, thirds)) and _counts_rows(ones):
        raise InputError(f"{links.path}: does the first column hold agents or row numbers? {choose}")
    evenly = slice(None, None, len(links) // SAMPLED_ROWS + 1)
    if _are_later_columns_ends(ones[evenly], others[evenly], thirds[evenly]):
        raise InputError(f"{links.path}: {WHICH_COLUMNS} The first may hold times, or the third weights. {choose}")


def _are_later_columns_ends(ones: list[str], others: list[str], thirds: list[str]) -> bool:
    """The two ends of links share many names, and seldom agree within a line."""
    later_overlap = _overlap(others, thirds)
    if later_overlap == 0:
        return False
    overlap = _overlap(ones, others)
    self_links, later_self_links = sum(map(str.__eq__, ones, others)), sum(map(str.__eq__, others, thirds))
    if later_self_links > max(self_links, len(ones) / 20):
        return False
    if later_overlap < 0.25:
        return overlap == 0 and 2 * len(set(thirds)) > len(set(others))
    return later_overlap > overlap or later_self_links < self_links


def _with_weights(rows: Rows, layout: Layout) -> Layout:
    start, ends = layout
    if not start:
        return Layout(start, [*ends, 2] if any(rows.column(2)) else ends)
    titles = rows.row(start - 1)
    plain = [*map(_plain_title, titles)]
    for title in WEIGHT_TITLES:
        if title in plain:
            return Layout(start, [*ends, *_below_header(rows, start - 1, [plain.index(title)]).columns])
    if sum(map(bool, titles)) > 2:
        raise rows.error(
            start - 1,
            f"which column holds the weights? Set edges_columns to three of {_listed(titles[:12])}, "
            "or to the two ends alone if each line counts 1.",
        )
    return Layout(start, [*ends, 2] if rows.row(-1)[2:] and rows.row(-1)[2].startswith("{") else ends)


def _refuse_long_rows(links: Rows, width: int) -> None:
    if max(map(len, links.cells)) <= width:
        return
    for index, cells in enumerate(links.cells):
        if any(map(str.strip, cells[width:])) and not cells[width].startswith("{"):
            raise links.error(
                index,
                f"this has more than the {width} columns of other lines. Put names with spaces or commas in quotes, "
                "or set edges_format: adjlist if a line lists all of an agent's neighbours.",
            )


def _has_words_over_numbers(rows: Rows, columns: list[int], reading: Reading) -> bool:
    first = rows.row(0)
    if len(rows) < 2 or any(NUMBER.fullmatch(first[column]) for column in columns if column < len(first)):
        return False
    names = _names_below(rows, 0, columns, reading)
    return bool(names) and all(name.isdecimal() or NUMBER.fullmatch(name) for name in names)


def _names_below(rows: Rows, index: int, columns: list[int], reading: Reading) -> list[str]:
    """In the rows below one that may be a header. Where files were joined it comes again, which says nothing."""
    header, below = rows.cells[index], rows.cells[index + 1 :]
    if not reading.is_as_first_released:
        below = [cells for cells in below if cells != header]
    names = [cells[column].strip() for column in columns for cells in below if column < len(cells)]
    return [*filter(None, names)]  # a list, since a set of a million names takes longer to make than to search


def _counts_rows(column: list[str]) -> bool:
    """Whether it rises from row to row, as row numbers do."""
    if not all(cell.isdecimal() and len(cell) < 20 for cell in column):
        return False
    return all(map(int.__lt__, map(int, column), map(int, column[1:])))


def _overlap(column: list[str], other: list[str]) -> float:
    """The share of their names that both have."""
    names, other_names = set(column), set(other)
    shared = len(names & other_names)
    return shared / max(len(names) + len(other_names) - shared, 1)


def _is_weight(cell: str) -> bool:
    try:
        float(cell.replace(",", "."))
    except ValueError:
        return False
    return cell[-1].isdigit() or cell[-1] == "."  # and so not Nan or Inf, who could be agents


def _are_numbers(columns: tuple[int, ...] | tuple[str, ...] | None) -> bool:
    return columns is not None and isinstance(columns[0], int)


def _plain_title(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower())


def _listed(titles: tuple[int, ...] | tuple[str, ...] | list[str]) -> str:
    """As a user could paste it into an experiment."""
    return json.dumps(titles, ensure_ascii=False)
