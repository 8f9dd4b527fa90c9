"""The SQLite file under a store: entries of JSON, each with blobs, and all with checksums."""

import itertools
import json
import shutil
import sqlite3
import tempfile
import weakref
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tuisig.batch.locking import has_locks
from tuisig.errors import InputError, TuisigError

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"tsig")
PIECE_BYTES = 2**24  # SQLite copies each blob that it is given, and takes none over 1 GB
MOST_LOST_ROWS = 100_000  # one after another, before a damaged table is given up
TABLES = ("studies", "chunks", "checkpoints")

SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE pieces (id INTEGER PRIMARY KEY, data BLOB);
{"".join(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, json TEXT, checksum INT);" for table in TABLES)}
"""
SIGNS_OF_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)


class Damaged(TuisigError):
    """The file is not as it was written."""


class Entry(NamedTuple):
    id: int
    facts: dict[str, Any]
    blobs: dict[str, list[list[int]]]  # by name, the id and checksum of each piece


class Database:
    """It keeps SQLite's rollback journal, since the write-ahead log fails on network file systems."""

    def __init__(self, path: Path | None = None, writable: bool = False) -> None:
        """With no path, it is in memory. Unless it is writable, nothing in its folder changes."""
        self.path = path
        self._resources = ExitStack()
        self.close = weakref.finalize(self, self._resources.close)  # results in a notebook are never closed by hand
        self._connect(path, writable)
        try:
            self.format = self._format()
        except sqlite3.OperationalError as error:
            if path is None or error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            self.use_copy()  # its writer was killed during a commit, which has to be undone
            self.format = self._format()
        if self.format > FORMAT:
            raise InputError(f"{path} has format {self.format}, from a newer tuisig. Upgrade to open it.")

    def _connect(self, path: Path | None, writable: bool) -> None:
        place = ":memory:"
        if path:
            place = f"{path.absolute().as_uri()}?mode={'rwc' if writable else 'ro'}"
            if not has_locks(path.parent):
                place += "&vfs=unix-none"
        self._db = sqlite3.connect(place, timeout=60, check_same_thread=False, uri=True)
        self._resources.callback(self._db.close)
        if not writable:
            self._db.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing from a file that is cut short

    def _format(self) -> int:
        if self.one("PRAGMA application_id") == APPLICATION_ID:
            return int(self.one("PRAGMA user_version"))
        if self.query("SELECT name FROM sqlite_master"):
            raise self.damaged()
        return 0  # nothing was ever committed

    def use_copy(self) -> None:
        """Goes on with a copy of the file's whole pages."""
        assert self.path
        copy = Path(self._resources.enter_context(tempfile.TemporaryDirectory()), "copy")
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{self.path}-journal", f"{copy}-journal")
        shutil.copyfile(self.path, copy)
        with copy.open("r+b") as file:
            page = int.from_bytes(file.read(18)[16:]) or 1
            file.truncate(copy.stat().st_size // page * page)
        self._connect(copy, writable=True)
        self._db.execute("PRAGMA writable_schema = ON")

    def __reduce__(self) -> tuple[Any, ...]:
        """It comes back in memory, since its folder may be on another machine."""
        return type(self), (), {table: self.query(f"SELECT * FROM {table}") for table in ("pieces", *TABLES)}

    def __setstate__(self, tables: dict[str, list[Any]]) -> None:
        self.create()
        for table, rows in tables.items():
            self._db.executemany(f"INSERT INTO {table} VALUES ({'?, ?' if table == 'pieces' else '?, ?, ?'})", rows)
        self.commit()

    def create(self) -> None:
        self._db.executescript(SCHEMA)
        self.format = FORMAT

    def damaged(self) -> Damaged:
        return Damaged(f"{self.path} is damaged.")

    def query(self, sql: str, *values: Any) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) % 256 in SIGNS_OF_DAMAGE:
                raise self.damaged() from None
            raise

    def row(self, sql: str, *values: Any) -> Any:
        """One that must be there."""
        for row in self.query(sql, *values):
            return row
        raise self.damaged()

    def one(self, sql: str, *values: Any) -> Any:
        return self.row(sql, *values)[0]

    def check_pages(self) -> None:
        is_cut = self.path is not None and self.path.stat().st_size % self.one("PRAGMA page_size") > 0
        if is_cut or self.one("PRAGMA quick_check(1)") != "ok":
            raise self.damaged()

    def surviving_rows(self, table: str, columns: str) -> Iterator[Any]:
        """Those that can still be read, of a table that is only ever added to."""
        lost = 0
        for rowid in itertools.count(1):
            try:
                rows = self.query(f"SELECT {columns} FROM {table} WHERE rowid = ?", rowid)
            except Damaged:
                lost += 1
                if lost < MOST_LOST_ROWS:
                    continue
                return
            if not rows:
                return
            lost = 0
            yield rows[0]

    def entries(self, table: str) -> list[Entry]:
        return [self._entry(*row) for row in self.query(f"SELECT * FROM {table} ORDER BY id")]

    def surviving_entries(self, table: str) -> Iterator[Entry]:
        for row in self.surviving_rows(table, "*"):
            with suppress(Damaged):
                yield self._entry(*row)

    def _entry(self, rowid: int, text: Any, checksum: Any) -> Entry:
        if not isinstance(text, str) or zlib.crc32(text.encode()) != checksum:
            raise self.damaged()
        return Entry(rowid, *json.loads(text))

    def _pieces(self, entry: Entry, name: str) -> Iterator[bytes]:
        for rowid, checksum in entry.blobs[name]:
            data = self.one("SELECT data FROM pieces WHERE id = ?", rowid)
            if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
                raise self.damaged()
            yield data

    def check_blobs(self, entry: Entry) -> None:
        for name in entry.blobs:
            for _ in self._pieces(entry, name):
                pass

    def blob(self, entry: Entry, name: str) -> Any:
        whole = bytearray()  # it grows in place, where joining would need twice the memory
        for piece in self._pieces(entry, name):
            whole += piece
        return whole

    def blobs(self, entry: Entry) -> dict[str, Any]:
        return {name: self.blob(entry, name) for name in entry.blobs}

    def add(self, table: str, facts: dict[str, Any], blobs: Mapping[str, bytes]) -> Entry:
        pieces: dict[str, list[Any]] = {name: [] for name in blobs}
        for name, data in blobs.items():
            for start in range(0, len(data), PIECE_BYTES):
                piece = memoryview(data)[start : start + PIECE_BYTES]
                rowid = self._db.execute("INSERT INTO pieces VALUES (NULL, ?)", (piece,)).lastrowid
                pieces[name].append([rowid, zlib.crc32(piece)])
        text = json.dumps([facts, pieces])
        added = self._db.execute(f"INSERT INTO {table} VALUES (NULL, ?, ?)", (text, zlib.crc32(text.encode())))
        return Entry(added.lastrowid or 0, facts, pieces)

    def remove(self, table: str, entry: Entry) -> None:
        pieces = [(rowid,) for pieces in entry.blobs.values() for rowid, _ in pieces]
        self._db.executemany("DELETE FROM pieces WHERE id = ?", pieces)
        self._db.execute(f"DELETE FROM {table} WHERE id = ?", (entry.id,))

    def commit(self) -> None:
        self._db.commit()

    def rollback(self) -> None:
        self._db.rollback()
