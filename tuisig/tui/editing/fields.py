"""The keys of a run that can be edited, as the form and the search show them."""

from typing import NamedTuple

from tuisig.core.keys import Keys
from tuisig.core.values import brief, plain
from tuisig.experiment.setup import Setup
from tuisig.population.groups import Group
from tuisig.tui.engine.watch import SETUP_FIELDS, Watch

FIXED_KEYS = ("model", "dynamics")


class KeyField(NamedTuple):
    text: str  # its value, as one would type it
    help: str
    allowed: str
    choices: list[str]
    idle_reason: str  # why it has no effect, if so


def key_fields(watch: Watch, step: int) -> dict[str, KeyField]:
    """With the values that are in force at a step."""
    start, given = watch.case.parameters, watch.case.given
    p, fields = start.at(step), {}
    for key in p.about():
        if key in FIXED_KEYS:
            continue
        value = start.changes if key == "changes" else p.value(key)
        is_as_written = isinstance(given.get(key), str) and value == start.value(key)  # such as 1/n, or a file
        need = start.unmet_need(key)
        fields[key] = _field(type(p), key, given[key] if is_as_written else _text(value), need.reason if need else "")
        if key == "groups":
            for name, written in plain(value).items():
                for inner in dict.fromkeys([*written, "learns"]):
                    keys = Group if inner in Group.about() else type(p)
                    fields[f"{name}.{inner}"] = _field(keys, inner, _text(p.value(f"{name}.{inner}")))
    return fields | {key: _field(Setup, key, _text(getattr(watch.experiment.setup, key))) for key in SETUP_FIELDS}


def _field(keys: type[Keys], key: str, text: str, idle_reason: str = "") -> KeyField:
    return KeyField(text, keys.about()[key].help, keys.allowed(key), keys.choices(key), idle_reason)


def _text(value: object) -> str:
    return "" if plain(value) in (None, [], {}) else brief(plain(value))
