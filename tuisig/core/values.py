"""A key's value as plain data, as text, and as part of a digest."""

import hashlib
import io
import json
import re
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML

from tuisig.core.files import Attachment
from tuisig.core.keys import Keys


def plain(value: Any) -> Any:
    """As a file would give it."""
    if hasattr(value, "as_written"):
        return value.as_written()
    if isinstance(value, Keys):
        return {key: plain(item) for key, item in value if key in value.model_fields_set}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.written if isinstance(value, Attachment) else value


def inline(value: Any) -> str:
    """As YAML on one line, which `parse_value` reads back."""
    if type(value) in (int, float):
        return repr(value)
    return _dumped_text(value) if isinstance(value, str) else _dumped(value)


def brief(value: Any) -> str:
    """For a label, without the tail that 1/3 or 0.1 + 0.2 has."""
    return re.sub(r"\d+\.\d{9,}(e-\d+)?", lambda number: f"{float(number[0]):.6g}", inline(value))


def digest(value: Any) -> str:
    """Streams and identities are made with this, so its results must never change."""

    def encode(item: Any) -> Any:
        return item.digest if isinstance(item, Attachment) else plain(item)

    return hashlib.sha256(json.dumps(value, sort_keys=True, default=encode).encode()).hexdigest()


@lru_cache(maxsize=1024)
def _dumped_text(text: str) -> str:
    return _dumped(text)


def _dumped(value: Any) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style = True
    yaml.width = 10**9
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda data: True
    text = io.StringIO()
    yaml.dump({"v": value}, text)  # as a value, since alone a text gains an end marker
    return text.getvalue().strip().removeprefix("{v: ").removesuffix("}")
