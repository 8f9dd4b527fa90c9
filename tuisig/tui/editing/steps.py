"""Reads a step as people type one."""

import re
from decimal import Decimal

from tuisig.core.parameters import Parameters
from tuisig.errors import InputError

_NUMBER = re.compile(r"((?:\d{1,3}(?:[,_ ]\d{3})+|\d+)(?:\.\d+)?(?:e\+?\d\d?)?) ?([kmgt]?)")
_SIZES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}


def read_step(text: str, p: Parameters) -> int:
    """Such as 2500, 2,500, 2.5k, 1e6 or end."""
    text = text.strip().lower()
    if text == "end":
        return p.max_steps
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise InputError("Give a number such as 2500 or 20k, or end.")
    if re.fullmatch(r"\d{1,3}\.\d{3}", text):
        raise InputError("Write thousands with no point, such as 2500.")
    step = Decimal(re.sub("[,_ ]", "", match[1])) * _SIZES[match[2]]
    if step > p.max_steps:
        raise InputError(f"The run ends by {p.step_name} {p.max_steps:,} (max_steps).")
    if step % 1:
        raise InputError("Give a whole number.")
    return int(step)
