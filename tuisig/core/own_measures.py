"""`measures: FILE.py`, in which each public function takes a snapshot and gives a column."""

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any

from tuisig.core import code
from tuisig.core.files import Attachment, File
from tuisig.core.keys import printable
from tuisig.core.parameters import Measure
from tuisig.core.snapshot import Snapshot


@dataclass(frozen=True)
class MeasureFile(Attachment):
    file: File = field(compare=False, repr=False)
    functions: tuple[ast.FunctionDef, ...] = field(compare=False, repr=False)
    meaning: str

    @property
    def digest(self) -> str:
        return self.meaning

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(
            Measure(node.name.lower(), _help(node), limits=_unbounded, is_traced=True) for node in self.functions
        )

    @cached_property
    def _namespace(self) -> dict[str, Callable[[Snapshot], Any]]:
        return code.execute(self.file, code.parse(self.file))

    def take(self, snapshot: Snapshot, when: str) -> list[float]:
        """Runs the user's code."""
        namespace, values = self._namespace, []
        for node in self.functions:
            try:
                value = namespace[node.name](snapshot)
            except (Exception, SystemExit) as error:
                raise code.raised(self.file, error, when + self._helper_hint(node.name)) from None
            value = value.item() if getattr(value, "shape", None) == () else value
            if not isinstance(value, Real) or math.isinf(value):
                found = "nothing" if value is None else value if isinstance(value, Real) else type(value).__name__
                message = f"{node.name} must return a finite number, or math.nan for none; it returned {found}{when}."
                raise code.mistake(self.file, node.lineno, message)
            values.append(float(value))
        return values

    def _helper_hint(self, name: str) -> str:
        calls = (node for function in self.functions for node in ast.walk(function) if isinstance(node, ast.Call))
        is_called = any(ast.unparse(call.func) == name for call in calls)
        return f". If {name} is a helper and takes no snapshot, start its name with _" if is_called else ""

    def __reduce__(self) -> tuple[Any, ...]:
        return read_measures, (self.file,)


def read_measures(file: File) -> MeasureFile:
    """Runs nothing."""
    tree = code.parse(file)
    found: dict[str, ast.FunctionDef] = {}
    for node in (node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name[0] != "_"):
        if found.setdefault(node.name.lower(), node) is not node:
            raise code.mistake(file, node.lineno, f"there is already a measure {node.name.lower()}. Rename one.")
    if not found:
        raise code.mistake(file, None, "it has no public function. Each takes a snapshot and returns a number.")
    for node in found.values():
        arguments = node.args.posonlyargs + node.args.args
        if not arguments or len(arguments) - len(node.args.defaults) > 1:
            message = f"{node.name} must take a snapshot and nothing else. Start a helper's name with _."
            raise code.mistake(file, node.lineno, message)
    return MeasureFile(file, tuple(found.values()), code.meaning(tree))


def _help(function: ast.FunctionDef) -> str:
    return printable((ast.get_docstring(function) or "A measure of your own.").split("\n\n")[0].replace("\n", " "))


def _unbounded(p: Any) -> tuple[float, float]:
    return -math.inf, math.inf
