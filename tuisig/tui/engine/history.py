"""What the charts remember of a run: a bounded number of points, and a colour for each word and language."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from tuisig.batch.strides import default_stride
from tuisig.core.arrays import Integers
from tuisig.core.snapshot import Snapshot
from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.snapshot import SignalingSnapshot, Status
from tuisig.population.networks import is_stored
from tuisig.population.parameters import Population

COLOURS = 8
MOST_SHARES = 32
MOST_LANGUAGES = 40
MOST_REMEMBERED = 500

Language = tuple[int, ...]


class Point(NamedTuple):
    step: int
    measures: dict[str, float]
    shares: dict[Hashable, float]  # of the leading words, or of the leading languages
    spoken: float  # the share of all, leading or not; the rest is black balls, or agents with no language


class Census(NamedTuple):
    """The leading languages. In a signaling game, only learners have one."""

    languages: list[Language]
    speakers: list[int]
    rank: Integers  # [agent]: the place of her language among all, or -1


def take_census(snapshot: Snapshot) -> Census:
    words = snapshot.languages
    counted = np.arange(len(words))
    if isinstance(snapshot, SignalingSnapshot):
        counted = np.flatnonzero(snapshot.status == Status.SIGNALING)
    names = words[counted] @ np.int64(1_000_003) ** np.arange(1, words.shape[1] + 1)
    _, first, which, speakers = np.unique(names, return_index=True, return_inverse=True, return_counts=True)
    order = np.argsort(-speakers, kind="stable")
    rank = np.full(len(words), -1)
    rank[counted] = np.argsort(order)[which]
    leaders = order[:MOST_LANGUAGES]
    return Census([*map(tuple, words[counted[first[leaders]]].tolist())], speakers[leaders].tolist(), rank)


def follows_words(p: Population) -> bool:
    """On a network, fixed messages are all used alike, and it is the languages that rise and fall."""
    return isinstance(p, Signaling) and (p.invention != "none" or not is_stored(p))


def point_of(snapshot: Snapshot, census: Census) -> Point:
    shares: dict[Hashable, float]
    if isinstance(snapshot, SignalingSnapshot) and follows_words(snapshot.parameters):
        leaders = np.argsort(-snapshot.usage, kind="stable")[:MOST_SHARES]
        shares = dict(zip(snapshot.words[leaders].tolist(), snapshot.usage[leaders].tolist(), strict=True))
        whole = float(snapshot.usage.sum())
    else:
        agents, whole = len(census.rank), float((census.rank >= 0).mean())
        shares = {language: n / agents for language, n in zip(census.languages, census.speakers, strict=True)}
    return Point(snapshot.step, snapshot.measures, shares, whole)


class Colours:
    """Numbers the colours. Leaders never share one, and none changes while it leads."""

    def __init__(self) -> None:
        self.given: dict[Hashable, int] = {}
        self._leaders: set[Hashable] = set()

    def promote(self, leaders: list[Hashable]) -> None:
        leaders = leaders[:COLOURS]
        taken = {self.given[key] for key in leaders if key in self._leaders}
        for key in (key for key in leaders if key not in self._leaders):
            # A word has been seen in a colour before it leads; a new language takes the longest unused.
            recent = list(self.given.values())[::-1]
            unused = sorted(range(COLOURS), key=lambda c: -recent.index(c) if c in recent else -len(recent))
            own = [self.given.pop(key)] if key in self.given else [key % COLOURS] if isinstance(key, int) else []
            self.given[key] = next(colour for colour in own + unused if colour not in taken)
            taken.add(self.given[key])
        self._leaders = set(leaders)
        for key in list(self.given)[:-MOST_REMEMBERED]:
            if key not in self._leaders:
                del self.given[key]


class History:
    """Points at multiples of the stride that a batch would record, so that the memory stays bounded."""

    def __init__(self, p: Population) -> None:
        # Measuring takes time in proportion to the population, and large ones change slowly.
        spacing = 1 if p.step_name == "generation" else max(1, min(p.agents**2 // 1024, 8 * p.agents))
        self._least_stride = 1 << (spacing.bit_length() - 1)
        self._thinning = 4 if p.agents >= 5000 else 1
        self.points: list[Point] = []
        self.words, self.languages = Colours(), Colours()

    def stride(self, step: int) -> int:
        return max(self._least_stride, default_stride(self._thinning * step))

    def add(self, snapshot: Snapshot) -> None:
        census, stride = take_census(snapshot), self.stride(snapshot.step)
        point = point_of(snapshot, census)
        self.points = [old for old in self.points if old.step % stride == 0 and old.step < point.step]
        self.points.append(point)
        self.promote(snapshot, census, point)

    def promote(self, snapshot: Snapshot, census: Census, point: Point) -> None:
        least = len(census.rank) / 50 + 1 if len(census.rank) > 26 else 1
        self.languages.promote([key for key, n in zip(census.languages, census.speakers, strict=True) if n >= least])
        if follows_words(snapshot.parameters):
            least = 0.4 / snapshot.languages.shape[1]
            self.words.promote([word for word, share in point.shares.items() if share >= least])

    def forget_after(self, step: int) -> None:
        self.points = [point for point in self.points if point.step <= step]
