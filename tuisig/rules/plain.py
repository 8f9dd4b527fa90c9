"""Runs a rule file as ordinary Python: for a person's partner, and to find the line of a mistake."""

import ast
import math
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from tuisig.core import code
from tuisig.core.arrays import Reals
from tuisig.errors import InputError
from tuisig.rules.keys import Learning
from tuisig.rules.source import RuleFile, bundled_rule

MOST_TURNS = 3_000_000  # of all the loops in one call of a function: enough for every pair of 1,024 types
_COUNT_TURN = f"""
_turns += 1
if _turns > {MOST_TURNS}:
    raise RuntimeError("this loop is still going after {MOST_TURNS:,} turns")
"""


def guarded_tree(rule: RuleFile) -> ast.Module:
    """The file with a count in each loop. Nothing can interrupt compiled code, so it must end by itself."""
    tree = code.parse(rule.file)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for function in functions:
        function.body[:0] = _statements("_turns = 0", function.body[0])
        given = function.args  # numba takes no keyword-only arguments, and every argument is passed anyway
        if function.name == "learn":
            given.args, given.kwonlyargs, given.defaults, given.kw_defaults = given.args + given.kwonlyargs, [], [], []
    within = {node for function in functions for node in ast.walk(function)}
    for loop in within:
        if isinstance(loop, ast.For | ast.While):
            loop.body[:0] = _statements(_COUNT_TURN, loop)
    return tree


def _statements(text: str, at: ast.stmt) -> list[ast.stmt]:
    added = ast.parse(text)
    for node in ast.walk(added):
        ast.copy_location(node, at)
    return added.body


def kinds_of(rule: RuleFile, groups: list[dict[str, float]]) -> tuple[type, ...]:
    """A key with a whole number as its default stays an int, to count or index with, unless it is set to a fraction."""
    return tuple(
        float if key.kind is int and not all(float(values[key.key]).is_integer() for values in groups) else key.kind
        for key in rule.keys
    )


class PlainRule:
    def __init__(self, rule: RuleFile, values: dict[str, float]) -> None:
        self.rule = rule
        learn = code.execute(rule.file, guarded_tree(rule))["learn"]
        self._learn: Callable[..., Any] = getattr(learn, "py_func", learn)
        kinds = kinds_of(rule, [values])
        self._keys = {key.argument: kind(values[key.key]) for key, kind in zip(rule.keys, kinds, strict=True)}

    def learn(self, when: str = "", **arguments: Any) -> None:
        """Raises an InputError at the line that fails, or that leaves a weight which no urn can have."""
        weights, path = arguments["weights"], str(self.rule.file.path)
        line_now: int | None = None
        spoilt_at: int | None = None

        def watch(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal line_now, spoilt_at
            spoilt_at = None if is_sound(weights) else spoilt_at or line_now
            line_now = frame.f_lineno
            return watch if frame.f_code.co_filename == path else None

        def call(trace: Any) -> None:
            before = sys.gettrace()
            try:
                with warnings.catch_warnings(action="ignore"), np.errstate(divide="raise"):
                    sys.settrace(trace or before)
                    self._learn(**{name: arguments[name] for name in self.rule.arguments}, **self._keys)
            except Exception as error:
                raise code.raised(self.rule.file, error, when) from None
            finally:
                sys.settrace(before)

        start = weights.copy(), arguments["values"].copy()
        call(None)
        if not is_sound(weights):
            weights[:], arguments["values"][:] = start
            call(watch)
            bad = next((weight for weight in weights if not weight >= 0), math.inf)
            raise bad_weight(self.rule, spoilt_at, bad, when)


def is_sound(weights: Reals) -> bool:
    return bool((weights >= 0).all() and sum(weights.tolist()) < math.inf)


def bad_weight(rule: RuleFile, line: int | None, weight: float, when: str) -> InputError:
    message = f"this leaves a weight of {weight:.3g}{when}. Weights must be finite and not negative."
    return code.mistake(rule.file, line or rule.line, message)


class Learner:
    """One player's urns, as `weights` [urn, type], under an experiment's rule."""

    def __init__(self, p: Learning, urns: int, types: int, sender: bool) -> None:
        rule = p.rule_file or bundled_rule(str(p.rule))
        self._rule = PlainRule(rule, {key.key: getattr(p, key.key) for key in rule.keys})
        self._initial_balls = p.content / types if p.rule == "bush_mosteller" else p.initial_balls
        self._sender = sender
        self.weights = np.full((urns, types), self._initial_balls)
        self._values = np.zeros((urns, types))
        if p.rule_file is None and p.inhibit == "across":
            raise InputError("inhibit: across changes several urns at once, which only a simulated player can do.")

    def learn(self, urn: int, chosen: int, payoff: float, roll: float) -> None:
        weights, values = self.weights[urn], self._values[urn]
        self._rule.learn(weights=weights, values=values, chosen=chosen, payoff=payoff, sender=self._sender, roll=roll)
        if not weights.any():
            weights[:] = self._initial_balls
