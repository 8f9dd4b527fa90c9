"""Splits a table's text into rows of cells, and sets its comments aside."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from tuisig.errors import InputError
from tuisig.population.edges.reading import CELL_ERROR, NUMBER, Reading

MOST_LINES = 10**7
COMMENT_MARKS = ("#", "%", "//", "sep=")
MARKED_NAME = re.compile(r"\s*(#|%|//)[^\s#%/,;|]")
END_COMMENT = re.compile(r"\s#\s.*")
# What Python prints: networkx's attributes, a tuple as a node's name, and a link as a tuple or list.
ATTRIBUTES = re.compile(r"""\{(?:['"].*?(?<=['"]weight['"]: )(?:np\.\w+\()?([^,)}]+).*|['"].*)?\}$""")
TUPLE = re.compile(r"\((?:-?[\d.]+|'[^']*')(?:, (?:-?[\d.]+|'[^']*'))+\)")
PRINTED_LINK = re.compile(r"""\s*\[?[(\[]((?:'[^']*'|"[^"]*"|[^()\[\]'"])*)[)\]]+,?""")
# 0.1.0 took these for comments and printed links wherever they stood.
FIRST_IGNORED = re.compile(rf"^\s*(?!{CELL_ERROR}[,;\t])(#|%|//|sep=).*|\s#\s.*|\{{\}}\s*$")
FIRST_PRINTED = re.compile(r"\s*\[?[(\[](.*?)[)\]]+,?")

Lines = dict[int, str]  # by their numbers


@dataclass
class Rows:
    path: Path
    lines: list[int]
    cells: list[tuple[str, ...]]  # which may have spaces at their ends
    separator: str
    comments: int
    _columns: dict[int, list[str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.cells)

    def row(self, index: int) -> list[str]:
        return [cell.strip() for cell in self.cells[index]]

    def column(self, index: int) -> list[str]:
        if index not in self._columns:
            self._columns[index] = [cells[index].strip() if index < len(cells) else "" for cells in self.cells]
        return self._columns[index]

    def below(self, count: int) -> "Rows":
        """Without so many first rows."""
        return Rows(self.path, self.lines[count:], self.cells[count:], self.separator, self.comments) if count else self

    def error(self, index: int, message: str) -> InputError:
        return InputError(f"{self.path}, line {self.lines[index]}: {message}")


def split_rows(text: str, path: Path, reading: Reading) -> Rows:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise InputError(f"{path}: the file is over the limit of {MOST_LINES:,} lines.")
    every_line: Iterable[str] = unicodedata.normalize("NFC", text).replace("\xa0", " ").splitlines()
    if reading.is_as_first_released:
        every_line = map(_as_first_released, every_line)
    lines = {number: line.rstrip() for number, line in enumerate(every_line, 1) if line.strip(",;| \t")}
    marked = {number: line for number, line in lines.items() if line.lstrip().startswith(COMMENT_MARKS)}
    for number in marked:
        del lines[number]
    if not reading.is_as_first_released and any(bracket in text for bracket in "([{"):
        lines = {number: _without_python(line) for number, line in lines.items()}

    table = _Table(path, reading, _separator(lines or marked, reading), lines)
    table.cut_end_comments()
    links = table.links_among(marked)
    if links:
        lines = dict(sorted((lines | links).items()))
    return Rows(path, list(lines), table.split(lines), table.separator, len(marked) - len(links))


def _as_first_released(line: str) -> str:
    line = FIRST_IGNORED.sub("", line).rstrip()
    printed = FIRST_PRINTED.fullmatch(line)
    return printed[1].replace("'", '"') if printed else line


def _without_python(line: str) -> str:
    """Makes one cell of a tuple that is a name, and of attributes, which keep only their weight: {} or {2}."""
    if line.lstrip().startswith(("(", "[")) and (printed := PRINTED_LINK.fullmatch(line)):
        return re.sub(r"""("[^"]*")|'([^']*)'""", lambda name: name[1] or f'"{name[2]}"', _weight_only(printed[1]))
    line = _weight_only(line)
    return TUPLE.sub(r'"\g<0>"', line) if "(" in line and '"' not in line else line


def _weight_only(line: str) -> str:
    if line.endswith("}") and not line.endswith("{}") and (found := ATTRIBUTES.search(line)):
        return f"{line[: found.start()]}{{{found[1] or ''}}}"
    return line


def _separator(lines: Lines, reading: Reading) -> str:
    """The one that most of the first lines have outside quotes, attributes and comments."""
    sample = [re.sub(r'"[^"]*"|\{[^{}]*\}', "x", line).strip() for line in islice(lines.values(), 200)]
    if not reading.is_as_first_released:
        sample = [re.sub(r"^(\S+ +\S+ +-?\d+),(\d+)$", r"\1.\2", line) for line in sample]  # a decimal comma
    for separator in "\t;,|":
        is_in_first_line = bool(sample) and separator in END_COMMENT.sub("", sample[0])
        count = sum(separator in (line if is_in_first_line else END_COMMENT.sub("", line)) for line in sample)
        if 2 * count > len(sample):
            return separator
    return " "


@dataclass
class _Table:
    """Tells comments from names that have a comment's mark in them, by the names in the other lines."""

    path: Path
    reading: Reading
    separator: str
    lines: Lines  # those that do not start with a mark

    def split(self, lines: Lines) -> list[tuple[str, ...]]:
        texts: Iterable[str] = lines.values()
        if self.separator == " ":
            texts = (line.replace("\t", " ").strip() for line in texts)
        if self.reading.is_as_first_released:  # a quote ended with its line
            texts = (line + '"' if '"' in line and self._opens_quote(line) else line for line in texts)
        reader = csv.reader(texts, delimiter=self.separator, skipinitialspace=True)
        try:
            rows = list(map(tuple, reader))
        except csv.Error as error:
            problem, number = (
                f"a quote is not closed, or a cell is too long ({error})",
                list(lines)[reader.line_num - 1],
            )
        else:
            if len(rows) == len(lines):
                return rows
            problem, number = "a quote is not closed on this line", next(iter(lines))
        number = next((earlier for earlier, line in lines.items() if line.count('"') % 2), number)
        raise InputError(f"{self.path}, line {number}: {problem}.")

    def _opens_quote(self, line: str) -> bool:
        return len(list(csv.reader([line, "next"], delimiter=self.separator, skipinitialspace=True))) == 1

    def cut_end_comments(self) -> None:
        found = {number: END_COMMENT.search(line) for number, line in self.lines.items() if "#" in line}
        heads = {number: match.string[: match.start()] for number, match in found.items() if match}
        heads = {number: head for number, head in heads.items() if head.count('"') % 2 == 0}
        if self.separator == " " or not heads:
            self.lines.update(heads)
            return
        plain = self.split({number: line for number, line in self.lines.items() if number not in heads})
        width, names = len(plain[-1]) if plain else 2, _names(plain)
        endings: dict[str, dict[int, str]] = defaultdict(dict)  # by the last cell before the mark, and by line
        for number, cells in zip(heads, self.split(heads), strict=True):
            if len(cells) < width:  # cells that the table needs come after the mark
                names |= _names(self.split({number: self.lines[number]}))
            else:
                endings[cells[-1].strip()][number] = self.lines[number][len(heads[number]) :]
        for stem, tails in endings.items():
            is_varied = len(set(tails.values())) > 1
            for number, tail in tails.items():
                if not self._ends_in_name(number, stem, tail, is_varied, names):
                    self.lines[number] = heads[number]

    def _ends_in_name(self, number: int, stem: str, tail: str, is_varied: bool, names: set[str]) -> bool:
        if not stem or NUMBER.fullmatch(stem):
            return False
        is_numbered = tail.strip("# \t").isdecimal()
        if self.reading.exact_names or stem + tail in names or (is_numbered and stem not in names):
            return True
        return (is_numbered or (is_varied and stem not in names)) and self._ask(number, stem + tail)

    def links_among(self, marked: Lines) -> Lines:
        """The lines that start with a name such as #rain."""
        links = {number: line for number, line in marked.items() if re.match(rf"\s*{CELL_ERROR}[,;\t]", line)}
        doubtful = {n: line for n, line in marked.items() if n not in links and MARKED_NAME.match(line)}
        if not doubtful:
            return links
        plain = self.split(self.lines)
        if plain and NUMBER.fullmatch(plain[-1][0].strip()):
            return links
        names, widths = _names(plain), set(map(len, plain))
        are_names_marked = any(map(MARKED_NAME.match, names))
        first_plain = next(iter(self.lines), 0)
        # From the last line up, since the lines above the table are titles unless the table has such names.
        for number, line in reversed(doubtful.items()):
            name, *rest = (cell.strip() for cell in self.split({number: line})[0])
            if not any(rest) or (plain and len(rest) + 1 not in widths):
                continue
            if name in names or (are_names_marked and (number > first_plain or rest[0] in names)):
                is_link = True
            elif self.reading.exact_names:
                is_link = number > first_plain or are_names_marked
            elif name.lstrip("#%/") in names:  # a link that was commented out
                is_link = False
            else:
                is_prose = number < first_plain or (self.separator == " " and rest[0] not in names)
                is_link = (are_names_marked or not is_prose) and self._ask(number, name)
            if is_link:
                links[number], are_names_marked = line, True
        return links

    def _ask(self, number: int, text: str) -> bool:
        """Whether some text is a name, where only the keys can say."""
        if self.reading.edges_format != "auto":
            return False
        raise InputError(
            f"{self.path}, line {number}: is {text!r} a name, or does it hold a comment? "
            "For a name set exact_names: true, and for a comment edges_format: table."
        )


def _names(rows: list[tuple[str, ...]]) -> set[str]:
    return {cell.strip() for cell in set().union(*rows)}
