"""The files that an experiment names. Each is read once, and its bytes travel with the experiment."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from tuisig.core.keys import printable
from tuisig.errors import InputError

T = TypeVar("T")

_TABLES = ("runs", "series", "summary", "tests", "fits")
# A copy in a results folder must not take the place of one of these.
RESULT_NAMES = ("experiment.yaml", "results.sqlite", "report.html", "figures", *(f"{name}.csv" for name in _TABLES))


@dataclass(frozen=True, eq=False)
class File:
    path: Path
    data: bytes = field(repr=False)
    copy_name: str  # in a results folder
    is_made: bool = False  # from a Python object, so there is nothing at its path

    @property
    def is_code(self) -> bool:
        return self.path.name.endswith(".py")  # not the suffix, which a file called just .py lacks


class Attachment:
    """The value of a key that names a file: what was read from it."""

    file: File

    @property
    def written(self) -> str:
        return str(self.file.path)

    @property
    def digest(self) -> str:
        """Stands for it in the random stream."""
        raise NotImplementedError

    @property
    def identity(self) -> str:
        """Stands for all of it that shows in the results."""
        return self.digest


@dataclass
class Files:
    known: dict[str, File] = field(default_factory=dict)  # by the path as written
    folder: Path = Path()  # what paths are relative to
    trusted: set[str] = field(default_factory=set)  # the paths of code that the user has agreed to run
    tables: set[str] = field(default_factory=set)  # the files of the model's own tables, whose names are taken too
    _parsed: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def read(self, written: str, most_bytes: int, parse: Callable[..., T], *options: Hashable) -> T:
        """`parse(file, *options)`, worked out once for all cases."""
        if written not in self.known:
            path = self.folder / Path(written).expanduser()
            self.known[written] = File(path, read_bytes(path, most_bytes), self._free_name(path.name))
        key = self.known[written], parse, options
        if key not in self._parsed:
            self._parsed[key] = parse(self.known[written], *options)
        parsed: T = self._parsed[key]
        return parsed

    def parsed(self, kind: type[T]) -> list[T]:
        return [parsed for parsed in self._parsed.values() if isinstance(parsed, kind)]

    def add(self, name: str, data: bytes) -> str:
        """Takes in a file that was made from a Python object, and returns what to write for it."""
        same = (written for written, file in self.known.items() if file.data == data and written == file.copy_name)
        written = next(same, None) or self._free_name(name)
        self.known.setdefault(written, File(Path(written), data, written, is_made=True))
        return written

    def read_again(self, is_wanted: Callable[[File], bool]) -> None:
        """A file that is not at its path, as one from a results folder, stays as it is."""
        for written, file in self.known.items():
            if is_wanted(file) and not file.is_made and file.path.is_file():
                self.known[written] = replace(file, data=read_bytes(file.path, 10 * len(file.data) + 10**6))

    def require_consent(self) -> None:
        code = [file for path, file in self.known.items() if file.is_code and path not in self.trusted]
        if code:
            raise InputError(
                f"This experiment runs the Python code in {' and '.join(file.copy_name for file in code)}, which can "
                "do anything that you can. Read it, and then add --trust (in Python, trust=True)."
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Files, (self.known, self.folder, self.trusted, self.tables)

    def copy(self) -> "Files":
        return Files(dict(self.known), self.folder, set(self.trusted), self.tables, dict(self._parsed))

    def _free_name(self, name: str) -> str:
        taken = {
            other.lower() for other in (*RESULT_NAMES, *self.tables, *(file.copy_name for file in self.known.values()))
        }
        name = printable(name)
        while name.lower() in taken:
            name = f"other-{name}"
        return name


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
