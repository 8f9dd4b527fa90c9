"""Parameters as a kernel reads them: a record with each number under its own name, and a flag for each choice."""

from functools import cache
from typing import Any

import numpy as np

from tuisig.core.arrays import record
from tuisig.core.parameters import Parameters

KINDS = {bool: "?", int: "i8", float: "f8"}


def settings_of(p: Parameters, schema: type[Parameters]) -> dict[str, Any]:
    """Such as `alpha`, and `stop_success` for `stop: success`."""
    settings: dict[str, Any] = {}
    for key, choices in _choices(schema).items():
        value = getattr(p, key)
        for choice in choices:
            settings[f"{key}_{choice}"] = choice in value if isinstance(value, tuple) else choice == value
        if isinstance(value, int | float):
            settings[key] = value
    return settings


@cache
def settings_dtype(schema: type[Parameters], derived: tuple[tuple[str, str], ...]) -> np.dtype[np.void]:
    defaults = settings_of(schema.model_validate({}), schema)
    return record(**{name: KINDS[type(value)] for name, value in defaults.items()} | dict(derived))


@cache
def _choices(schema: type[Parameters]) -> dict[str, list[str]]:
    return {key: schema.choices(key) for key in schema.about()}
