"""Reads the options that several commands share."""

from collections.abc import Collection
from typing import Any

from tuisig.core.keys import spelling, suggestion
from tuisig.errors import InputError
from tuisig.experiment.document import parse_value


def overrides(settings: list[str] | None, runs: str | None, seed: str | None) -> dict[str, Any]:
    given = [f"{key}={text}" for key, text in (("runs", runs), ("seed", seed)) if text is not None]
    values: dict[str, Any] = {}
    for setting in [*(settings or []), *given]:
        key, equals, text = setting.partition("=")
        if not equals or not key.strip():
            raise InputError(f"--set {setting}: write KEY=VALUE, such as --set max_steps=1e6.")
        if spelling(key) in values:
            raise InputError(f"{key} is set twice on the command line. Keep one.")
        values[spelling(key)] = parse_value(spelling(key), text)
    return values


def known_names(typed: list[str], known: Collection[str], noun: str) -> list[str]:
    """The names that were typed, or all if none was."""
    for name in map(spelling, typed):
        if name not in known:
            raise InputError(f"There is no {noun} {name}; there are {', '.join(known)}.{suggestion(name, known)}")
    return list(dict.fromkeys(map(spelling, typed or known)))
