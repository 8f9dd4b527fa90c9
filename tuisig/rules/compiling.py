"""Compiles a rule file into a C function. Kernels call it by its address, so none is compiled again."""

import ast
import re
import threading
import types
import warnings
from typing import Any

import numba

from tuisig.core import code
from tuisig.core.keys import printable
from tuisig.core.simd.spans import array_at
from tuisig.errors import InputError
from tuisig.rules.plain import guarded_tree
from tuisig.rules.source import RuleFile
from tuisig.rules.updates import KEYS, LEARNING

_LOOP = """
def apply(learning, lanes):
    weights_at, values_at, urn_bytes = learning.weights_at, learning.values_at, 8 * learning.width
    types, sender = learning.types, learning.sender != 0
    for lane in range(numba.uint64(lanes)):
        start, keys = urn_bytes * learning.urn[lane], numba.uint32({keys} * learning.group[lane])
        if learning.keys[keys]:
            try:
                learn({arguments})
            except Exception:
                return numba.int64(lane)
    return lanes
"""
_ARGUMENTS = {
    "weights": "array_at(weights_at + start, types)",
    "values": "array_at(values_at + start, types)",
    "chosen": "numba.int64(learning.chosen[lane])",
    "payoff": "learning.payoff[lane]",
    "sender": "sender",
    "roll": "learning.roll[lane]",
}
_MISSING = dict.fromkeys(_ARGUMENTS, "Add it to the function's arguments.") | {
    "math": "Add import math at the top.",
    "np": "Add import numpy as np at the top.",
}

_LOCK = threading.Lock()
_compiled: dict[tuple[str, tuple[type, ...]], Any] = {}  # kept for good, since kernels hold their addresses


def address_of_rule(rule: RuleFile, kinds: tuple[type, ...]) -> int:
    """`kinds` says whether each key is passed as a bool, an int or a float."""
    with _LOCK:
        if (rule.meaning, kinds) not in _compiled:
            _compiled[rule.meaning, kinds] = _compile(rule, kinds)
        return int(_compiled[rule.meaning, kinds].address)


def _compile(rule: RuleFile, kinds: tuple[type, ...]) -> Any:
    namespace = code.execute(rule.file, guarded_tree(rule))
    for name, value in list(namespace.items()):
        function = getattr(value, "py_func", value)
        if isinstance(function, types.FunctionType) and function.__globals__ is namespace:
            options = {"boundscheck": True, "forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
            namespace[name] = numba.njit(**options)(function)
    arguments = [f"{name}={_ARGUMENTS[name]}" for name in rule.arguments]
    for place, (key, kind) in enumerate(zip(rule.keys, kinds, strict=True), 1):
        arguments.append(f"{key.argument}={kind.__name__}(learning.keys[keys + {place}])")
    loop: dict[str, Any] = {"__name__": __name__, "learn": namespace["learn"], "array_at": array_at, "numba": numba}
    exec(_LOOP.format(keys=KEYS, arguments=", ".join(arguments)), loop)
    try:
        with warnings.catch_warnings(action="ignore"):
            return numba.cfunc(numba.int64(numba.from_dtype(LEARNING), numba.int64))(loop["apply"])
    except Exception as error:  # numba raises more kinds than its own
        raise _not_compiled(rule, str(error)) from None


def _not_compiled(rule: RuleFile, dump: str) -> InputError:
    """The cause and the line, from the pages that numba prints."""
    dump = re.sub(r"\x1b\[[\d;]*m", "", dump)
    place = re.search(rf'{re.escape(rule.file.path.name)}(?:", line | \(|:)(\d+)', dump)
    causes = (line.strip() for line in dump.splitlines() if line.strip() and not line.startswith("Failed in"))
    cause = next(causes, "")
    name = re.search(r"NameError: name '(\w+)' is not defined|Untyped global name '(\w+)'", dump)
    if name and name[1] in _MISSING:
        return code.mistake(rule.file, _first_line_of(rule, name[1]), f"{name[1]} is not defined. {_MISSING[name[1]]}")
    if name:
        cause = f"{name[1]} is not defined" if name[1] else f"{name[2]} is not a number, an array or a plain function"
    elif "readonly array" in dump:
        cause = "an array outside learn cannot change, or runs would not replay. Keep state in values"
    elif signature := re.search(r">>> (\w+)\((.*)\)", dump):
        kinds = re.sub(r"array\((\w+), 1d, \w\)", "array", re.sub(r"Literal\[(\w+)\]\([^)]*\)", r"\1", signature[2]))
        cause = f"{signature[1]} does not take ({kinds})"
    line = int(place[1]) if place else _first_line_of(rule, name[1] if name else None)
    message = f"numba cannot compile this: {printable(cause)[:200].rstrip('.:')}."
    return code.mistake(rule.file, line, f"{message} A rule may use numbers, arrays, loops, math and most of NumPy.")


def _first_line_of(rule: RuleFile, name: str | None) -> int:
    """Of an unknown name or a kind of statement that numba lacks, for which it gives no line."""
    unsupported = ast.With | ast.ClassDef | ast.Import | ast.ImportFrom | ast.SetComp | ast.Delete | ast.Try
    for function in code.parse(rule.file).body:
        for node in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
            if isinstance(node, ast.Name) and node.id == name:
                return node.lineno
            if isinstance(node, unsupported) and not name:
                return node.lineno
    return rule.line
