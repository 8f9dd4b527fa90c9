"""Reads a rule file without running it: its help, its keys, and whatever would keep its runs from replaying."""

import ast
import math
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tuisig.core import code
from tuisig.core.files import Attachment, File
from tuisig.core.keys import printable, spelling, suggestion
from tuisig.rules.slips import names_in, refuse_slips

LIBRARY = Path(__file__).with_name("library")
FAST = ("bush_mosteller", "roth_erev")  # these have kernels of their own, which tests hold to their files
BUNDLED = (*FAST, "q_learning", "lock_in", "win_stay", "hybrid")
ARGUMENTS = ("weights", "values", "chosen", "payoff", "sender", "roll")
MODULES = ("math", "cmath", "numpy", "numba", "typing", "__future__")
MOST_KEYS = 31
USE_ROLL = "would keep a run from replaying. Name the argument roll: it is a uniform random number, new for each call."


class RuleKey(NamedTuple):
    key: str  # in an experiment
    argument: str
    default: float
    kind: type  # bool, int or float, as the default is written
    line: int
    is_read: bool
    is_count: bool  # it goes to range(), where numba would cut off a fraction


@dataclass(frozen=True)
class RuleFile(Attachment):
    file: File = field(compare=False, repr=False)
    name: str = field(compare=False)  # of a bundled rule; otherwise empty
    help: str = field(compare=False, repr=False)
    arguments: tuple[str, ...] = field(repr=False)  # those of ARGUMENTS that it names
    keys: tuple[RuleKey, ...] = field(compare=False, repr=False)
    line: int = field(compare=False, repr=False)  # of `learn`
    meaning: str

    @property
    def written(self) -> str:
        return self.name or str(self.file.path)

    @property
    def digest(self) -> str:
        """The same for all rule files, so that an edit shows its effect on the same random numbers."""
        return "rule file"

    @property
    def identity(self) -> str:
        return self.meaning

    def __str__(self) -> str:
        return self.name or self.file.copy_name


@cache
def bundled_rule(name: str) -> RuleFile:
    path = LIBRARY / f"{name}.py"
    return read_rule(File(path, path.read_bytes(), path.name), name)


def read_rule(file: File, name: str = "") -> RuleFile:
    tree = code.parse(file)
    found = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "learn"]
    if not found:
        raise code.mistake(file, None, "it has no function learn. `tuisig rules q_learning` prints one to start from.")
    learn = found[-1]
    _refuse_what_cannot_replay(file, tree)
    arguments, keys = _signature(file, learn)
    if "weights" not in arguments:
        raise code.mistake(file, learn.lineno, "learn must take the argument weights, and change it in place.")
    refuse_slips(file, tree, learn)
    text = ast.get_docstring(tree) or ast.get_docstring(learn) or ""
    return RuleFile(file, name, printable(text), arguments, keys, learn.lineno, code.meaning(tree))


def _signature(file: File, learn: ast.FunctionDef) -> tuple[tuple[str, ...], tuple[RuleKey, ...]]:
    given = learn.args
    if given.vararg or given.kwarg or given.posonlyargs:
        raise code.mistake(file, learn.lineno, "learn must name each argument, with no *, ** or /.")
    defaults = [*[None] * (len(given.args) - len(given.defaults)), *given.defaults, *given.kw_defaults]
    read, counts = names_in(*learn.body), _counts(learn)
    arguments: list[str] = []
    keys: list[RuleKey] = []
    for argument, default in zip([*given.args, *given.kwonlyargs], defaults, strict=True):
        name, line = argument.arg, argument.lineno
        if name in ARGUMENTS:
            arguments.append(name)
        elif default is None:
            known = f"there are {', '.join(ARGUMENTS)}, and any with a number as its default"
            raise code.mistake(file, line, f"unknown argument {name}; {known}.{suggestion(name, ARGUMENTS)}")
        elif any(key.key == spelling(name) for key in keys):
            raise code.mistake(file, line, f"{name} differs from another key only in letter case. Rename it.")
        else:
            value = _number(file, name, default)
            keys.append(RuleKey(spelling(name), name, value, type(value), line, name in read, name in counts))
    if len(keys) > MOST_KEYS:
        raise code.mistake(file, learn.lineno, f"{len(keys)} keys are over the limit of {MOST_KEYS}.")
    return tuple(arguments), tuple(keys)


def _counts(learn: ast.FunctionDef) -> set[str]:
    ranges = [node for node in ast.walk(learn) if isinstance(node, ast.Call) and ast.unparse(node.func) == "range"]
    return {bound.id for call in ranges for bound in call.args if isinstance(bound, ast.Name)}


def _number(file: File, name: str, default: ast.expr) -> float:
    try:
        is_fraction = isinstance(default, ast.BinOp) and isinstance(default.op, ast.Div)
        parts = map(ast.literal_eval, (default.left, default.right) if is_fraction else (default,))  # type: ignore[attr-defined]
        value = next(parts) / next(parts) if is_fraction else next(parts)
        if isinstance(value, int | float) and math.isfinite(value):
            return value
    except (ValueError, TypeError, ArithmeticError):
        pass
    raise code.mistake(file, default.lineno, f"the default of {name} must be a plain number, such as 0.1.")


def _refuse_what_cannot_replay(file: File, tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            within = [node.module or "."] if isinstance(node, ast.ImportFrom) else []
            for path in (".".join([*within, alias.name]) for alias in node.names):
                if {"random", "secrets"} & set(path.split(".")):
                    raise code.mistake(file, node.lineno, f"{path} {USE_ROLL}")
                if path.split(".")[0] not in MODULES or path.endswith("objmode"):
                    reason = "A rule stands alone, so that it can be kept with its results"
                    raise code.mistake(file, node.lineno, f"{reason}: it may import math and numpy, but not {path}.")
        elif isinstance(node, ast.Attribute) and node.attr in ("random", "objmode"):
            raise code.mistake(file, node.lineno, f"{ast.unparse(node)} {USE_ROLL}")
        elif isinstance(node, ast.Global | ast.Nonlocal):
            state = (
                "state outside the urn would keep a run from replaying. Keep it in values, and take chance from roll."
            )
            raise code.mistake(file, node.lineno, state)
        elif isinstance(node, ast.FunctionDef):
            for call in ast.walk(node):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") == node.name:
                    raise code.mistake(file, call.lineno, f"{node.name} cannot call itself. Use a loop.")
