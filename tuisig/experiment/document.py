"""YAML in and out, with the line that each key came from."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from tuisig.core.files import decode, read_bytes
from tuisig.core.keys import spelling
from tuisig.core.values import inline
from tuisig.errors import InputError

MOST_BYTES = 10**6
MOST_VALUES = 10**6  # once aliases are expanded
DEEPEST = 20
TEXT_KEYS = ("title", "notes", "name", "edges", "caption")
LARGE_COUNTS = ("max_steps", "at", "test_every", "record_every", "runs", "record_runs", "samples", "agents", "window")
QUOTES_HELP = ("mapping values are not allowed", "expected <block end>")  # what YAML says of text that needs them

Place = tuple[str | int, ...]


@dataclass
class Document:
    """An experiment as written: plain values, with keys in their one spelling."""

    values: dict[str, Any]
    origin: str = "experiment"
    folder: Path = Path()  # what `edges` is relative to
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, message: str) -> InputError:
        line = next((self.lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in self.lines), 0)
        key = next((part for part in reversed(place) if isinstance(part, str)), "")
        where = "" if place[:1] == ("overrides",) else f"{self.origin}, line {line}: " if line else f"{self.origin}: "
        return InputError(f"{where}{key}: {message}" if key else f"{where}{message}", key)


def read_document(path: Path) -> Document:
    document = Document({}, str(path), path.parent)
    values = _parse(decode(read_bytes(path, MOST_BYTES), path), document)
    if not isinstance(values, dict):
        found = "the file is empty" if values is None else "this is not a set of KEY: VALUE lines"
        raise InputError(f"{path}: {found}. It needs at least a model, such as model: signaling.")
    document.values = values
    return document


def parse_value(key: str, text: str) -> Any:
    """A value typed on the command line or in a form, read as it would be in a file."""
    return text if key in TEXT_KEYS else _parse(text, Document({}, f"{key}={text}"), (key,))


def from_python(value: Any) -> Any:
    """Values from Python, such as NumPy arrays and ranges, as a file would give them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {k if k == "criteria" else spelling(k): _entry_from_python(k, v) for k, v in value.items()}
    if isinstance(value, list | tuple | range):
        return [from_python(item) for item in value]
    return str(value) if isinstance(value, Path) else value


def _entry_from_python(key: Any, value: Any) -> Any:
    return value if key == "criteria" else from_python(value)


def to_yaml(values: Mapping[str, Any]) -> str:
    """A line for each key, case and swept key."""
    lines = []
    for key, value in values.items():
        if key in ("cases", "tour"):
            lines += [f"{key}:", *(f"  - {inline(case)}" for case in value)]
        elif value and isinstance(value, dict):
            lines += [f"{key}:", *(f"  {inline(name)}: {inline(item)}" for name, item in value.items())]
        else:
            lines.append(f"{key}: {inline(value)}")
    return "".join(f"{line}\n" for line in lines)


def _parse(text: str, document: Document, place: Place = ()) -> Any:
    yaml = YAML(typ="safe", pure=True)
    try:
        root = yaml.compose(text.replace("\xa0", " "))
        if root is None:
            return None
        _Walk(document).visit(root, place)
        return yaml.constructor.construct_document(root)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = "YAML is indented with spaces, not tabs" if "'\\t'" in str(error.problem) else error.problem
        start = f" (after line {error.context_mark.line + 1})" if error.context_mark else ""
        hint = ""
        if str(error.problem).startswith(QUOTES_HELP):
            hint = " Check the indentation, and put text that has a colon, quote or bracket in quotes."
        raise InputError(f"{document.origin}, line {mark.line + 1}: not valid YAML: {cause}{start}.{hint}") from None
    except InputError:
        raise
    except (YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{document.origin}: not valid YAML: {str(error).splitlines()[0]}.") from None


class _Walk:
    """Notes lines, respells keys, and keeps aliases from expanding without end."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.budget = MOST_VALUES

    def visit(self, node: Node, place: Place) -> None:
        self.budget -= 1
        if self.budget < 0 or len(place) > DEEPEST:
            limit = f"{MOST_VALUES:,} values" if self.budget < 0 else f"{DEEPEST} levels"
            raise self.document.error(place[:1], f"with aliases expanded, this is over the limit of {limit}.")
        if isinstance(node, SequenceNode):
            self._refuse_decimal_commas(node, place)
            for index, item in enumerate(node.value):
                if not isinstance(item, ScalarNode):
                    self.document.lines[*place, index] = item.start_mark.line + 1
                self.visit(item, (*place, index))
        elif isinstance(node, MappingNode):
            self._visit_keys(node, place)
        else:
            self._refuse_thousands_point(node.value, place)

    def _refuse_thousands_point(self, text: str, place: Place) -> None:
        """5.000 is 5 to YAML, and 5000 in much of the world."""
        keys = [part for part in place if isinstance(part, str) and part not in ("from", "to")]
        if keys and keys[-1].rpartition(".")[2] in LARGE_COUNTS and re.fullmatch(r"[1-9]\d{0,2}\.000", text):
            raise self.document.error(place, f"is {text} meant as {text.replace('.', '')} or {text[:-4]}? Write that.")

    def _refuse_decimal_commas(self, node: SequenceNode, place: Place) -> None:
        """[0,5, 1,25] is four numbers to YAML. Commas with and without a space after them give it away."""
        if not (
            node.flow_style and all(isinstance(n, ScalarNode) and n.value.lstrip("-").isdecimal() for n in node.value)
        ):
            return
        numbers = [[item.value] for item in node.value[:1]]
        for before, item in itertools.pairwise(node.value):
            if item.start_mark.index == before.end_mark.index + 1:
                numbers[-1].append(item.value)
            else:
                numbers.append([item.value])
        if 1 < len(numbers) < len(node.value):
            are_thousands = all(len(part) == 3 and parts[0] != "0" for parts in numbers for part in parts[1:])
            meant = ", ".join(("" if are_thousands else ".").join(parts) for parts in numbers)
            raise self.document.error(
                place, f"did you mean [{meant}]? If these are {len(node.value)} numbers, put a space after each comma."
            )

    def _visit_keys(self, node: MappingNode, place: Place) -> None:
        seen: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                raise self.document.error(place, "a key must be a plain word.")
            if place != ("criteria",):
                key.value = spelling(key.value)
            line = self.document.lines[*place, key.value] = key.start_mark.line + 1
            if key.value in seen:
                raise self.document.error((*place, key.value), f"also given on line {seen[key.value]}. Keep one.")
            seen[key.value] = line
            if key.value != "<<":
                _keep_as_text(key)
            if key.value in TEXT_KEYS and isinstance(value, ScalarNode):
                _keep_as_text(value)
            self.visit(value, (*place, key.value))


def _keep_as_text(node: ScalarNode) -> None:
    """A title such as 1.10 or 2027-01-02 is not a number or a date."""
    node.tag = "tag:yaml.org,2002:str"
