"""Slips in a rule file that would run without an error, and leave the urn as it was."""

import ast

from tuisig.core import code
from tuisig.core.files import File

ARRAYS = ("weights", "values")


def names_in(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def refuse_slips(file: File, tree: ast.Module, learn: ast.FunctionDef) -> None:
    _refuse_new_arrays(file, learn)
    _refuse_returned_values(file, learn)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare | ast.BinOp):
            raise code.mistake(file, node.lineno, "this works out a value and drops it. To keep it, write = or +=.")
        if isinstance(node, ast.For):
            _refuse_changed_copies(file, node)
    used = names_in(*learn.body)
    if "values" in used and "weights" not in used:
        raise code.mistake(file, learn.lineno, "learn never changes weights, and draws depend on them alone.")


def _refuse_new_arrays(file: File, learn: ast.FunctionDef) -> None:
    in_place = {node.target for node in ast.walk(learn) if isinstance(node, ast.AugAssign)}
    for node in ast.walk(learn):
        if (
            isinstance(node, ast.Name)
            and node.id in ARRAYS
            and isinstance(node.ctx, ast.Store)
            and node not in in_place
        ):
            message = f"this makes a new array, and leaves the urn as it was. Write {node.id}[:] = ... instead."
            raise code.mistake(file, node.lineno, message)


def _refuse_returned_values(file: File, learn: ast.FunctionDef) -> None:
    helpers = [node for node in ast.walk(learn) if isinstance(node, ast.FunctionDef) and node is not learn]
    in_helpers = {node for helper in helpers for node in ast.walk(helper)}
    harmless = ("return", "return None", "return weights")
    for node in ast.walk(learn):
        if isinstance(node, ast.Return) and node not in in_helpers and ast.unparse(node) not in harmless:
            raise code.mistake(file, node.lineno, "what learn returns is not used. Write weights[:] = ... instead.")


def _refuse_changed_copies(file: File, loop: ast.For) -> None:
    """As in `for w in weights: w *= 0.9`, where nothing reads the new w."""
    last = loop.body[-1]
    while isinstance(last, ast.If):
        last = last.body[-1]
    if not isinstance(last, ast.Assign | ast.AugAssign):
        return
    target = last.targets[0] if isinstance(last, ast.Assign) else last.target
    arrays = sorted(names_in(loop.iter).intersection(ARRAYS))
    if arrays and isinstance(target, ast.Name) and target.id in names_in(loop.target):
        message = f"{target.id} is a copy, so this leaves the urn as it was. Change {arrays[0]}[i] instead."
        raise code.mistake(file, last.lineno, message)
