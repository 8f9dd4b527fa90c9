"""The keys that name files, wherever in an experiment they stand."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tuisig.core import code
from tuisig.core.files import Files
from tuisig.errors import InputError
from tuisig.population.edges import graph_file

FILE_KEYS = ("edges", "rule", "measures")


def with_paths(values: dict[str, Any], replaced: Callable[[str, Any], Any]) -> dict[str, Any]:
    """The experiment with `replaced(key, value)` for each value of such a key."""

    def within(entries: Any, is_swept: bool = False) -> Any:
        if not isinstance(entries, dict):
            return entries
        found = dict(entries)
        for key in entries.keys() & FILE_KEYS:
            is_list = is_swept and isinstance(entries[key], list)
            found[key] = [replaced(key, value) for value in entries[key]] if is_list else replaced(key, entries[key])
        return found

    values = dict(within(values))
    if "sweep" in values:
        values["sweep"] = within(values["sweep"], is_swept=True)
    if isinstance(cases := values.get("cases"), list | dict):
        values["cases"] = [within(case) for case in cases] if isinstance(cases, list) else within(cases)
    return values


def from_user(values: dict[str, Any], files: Files) -> dict[str, Any]:
    """For what was typed or passed in Python. Its paths start from where the user is, and its code needs no flag."""

    def taken(key: str, value: Any) -> Any:
        try:
            if key == "rule" and callable(value):
                value = files.add(f"{getattr(value, '__name__', 'rule')}.py", code.source_of([value], "learn"))
            elif key == "measures" and (callable(value) or (isinstance(value, list) and any(map(callable, value)))):
                value = files.add("measures.py", code.source_of(value if isinstance(value, list) else [value]))
            elif key == "edges" and hasattr(value, "is_multigraph"):  # a networkx graph
                value = files.add(*graph_file(value))
            elif isinstance(value, str) and (key == "edges" or value.endswith(".py")):
                value = str(Path(value).expanduser().absolute())
                files.known.pop(value, None)  # it may have been edited since
            else:
                return value
        except InputError as error:
            raise InputError(f"{key}: {error}", key) from None
        files.trusted.add(value)
        return value

    return with_paths(values, taken)
