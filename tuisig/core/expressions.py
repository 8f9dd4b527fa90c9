"""Tests such as `fitness > 0.9 * objects and languages < 3`. They are read as Python, and never run as Python."""

import ast
import operator
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

EXAMPLE = "a test such as MEASURE > 0.9 and OTHER == 1"
LONGEST = 500
_OPERATIONS: dict[type[ast.AST], Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.And: operator.and_,
    ast.Or: operator.or_,
    ast.Not: lambda value: value == 0,
}
_JOINTS = (ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Name, ast.Attribute, ast.Load)


@dataclass(frozen=True)
class Expression:
    """Raises a ValueError for text that is not a test."""

    text: str

    def __post_init__(self) -> None:
        for node in ast.walk(self._tree):
            is_number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
            if not (is_number or isinstance(node, _JOINTS) or type(node) in _OPERATIONS):
                raise ValueError(f"{self.text} is not {EXAMPLE}")
        is_negation = isinstance(self._tree, ast.UnaryOp) and isinstance(self._tree.op, ast.Not)
        if not (self.names and (is_negation or isinstance(self._tree, ast.Compare | ast.BoolOp))):
            raise ValueError(f"{self.text} is not {EXAMPLE}")

    @cached_property
    def _tree(self) -> ast.expr:
        try:
            if len(self.text) <= LONGEST:
                text = " ".join(self.text.lower().split()).replace("≥", ">=").replace("≤", "<=")
                return ast.parse(text, mode="eval").body
        except SyntaxError:
            pass
        raise ValueError(f"{self.text} is not {EXAMPLE}")

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns and keys that it reads."""

        def within(node: ast.AST) -> list[str]:
            if isinstance(node, ast.Name | ast.Attribute):
                return [ast.unparse(node)]
            return [name for child in ast.iter_child_nodes(node) for name in within(child)]

        return tuple(dict.fromkeys(within(self._tree)))

    def holds(self, values: Mapping[str, Any]) -> Any:
        """For a number or an array under each name. It is NaN where any of them is, and otherwise 1 or 0."""
        import numpy as np

        known = {name: np.asarray(values[name], float) for name in self.names}

        def value(node: Any) -> Any:
            match node:
                case ast.Constant(value=number):
                    return np.float64(str(number))
                case ast.UnaryOp():
                    return _OPERATIONS[type(node.op)](1.0 * value(node.operand))
                case ast.BinOp():
                    return _OPERATIONS[type(node.op)](1.0 * value(node.left), value(node.right))
                case ast.BoolOp():
                    return reduce(_OPERATIONS[type(node.op)], (value(part) != 0 for part in node.values))
                case ast.Compare():
                    sides = [value(side) for side in (node.left, *node.comparators)]
                    pairs = zip(node.ops, sides, sides[1:], strict=False)
                    return reduce(operator.and_, (_OPERATIONS[type(sign)](a, b) for sign, a, b in pairs))
            return known[node.id if isinstance(node, ast.Name) else ast.unparse(node)]

        with np.errstate(all="ignore"):
            outcome = value(self._tree).astype(np.int64)
        is_missing = reduce(operator.or_, map(np.isnan, known.values()))
        return np.where(is_missing, np.nan, outcome) if is_missing.any() else outcome

    def __str__(self) -> str:
        return ast.unparse(self._tree)
