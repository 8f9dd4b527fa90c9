"""Reads the text of a file that the user names."""

import json
from pathlib import Path

from tuisig.errors import InputError


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        cause = "this is a folder, not a file" if path.is_dir() else error.strerror
        raise InputError(f"{path}: {cause}.") from None
    if len(data) > most_bytes:
        raise InputError(f"{path}: the file is over the limit of {most_bytes // 10**6} MB.")
    return data


def decode(data: bytes, path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
