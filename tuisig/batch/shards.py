"""One of several parts of a batch, for a job array."""

import re
from typing import NamedTuple

from tuisig.core.case import Case
from tuisig.errors import InputError

MOST_SHARDS = 10**6


class Shard(NamedTuple):
    number: int = 0
    of: int = 1

    @classmethod
    def parse(cls, text: str) -> "Shard":
        match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", str(text))
        if not match or not 1 <= int(match[2]) <= MOST_SHARDS:
            raise InputError(f"A shard is I/N, such as 0/10, with N up to {MOST_SHARDS:,}; found {text!r}.")
        shard = cls(int(match[1]), int(match[2]))
        if shard.number >= shard.of:
            raise InputError(f"There is no shard {shard}: they count from 0, so the last is {shard.of - 1}/{shard.of}.")
        return shard

    def runs(self, case: Case, runs: int) -> range:
        """Its stretch of a case's runs. Cases start at different shards, so that all shards get a like share."""
        # By identity where that is even enough, since it stays the same when cases are added.
        first = int(case.identity, 16) if runs >= self.of else case.index * runs
        turn = (self.number - first) % self.of
        if runs < self.of:
            return range(runs)[turn : turn + 1]
        return range(runs * turn // self.of, runs * (turn + 1) // self.of)

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"


WHOLE = Shard()
