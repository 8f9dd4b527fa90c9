"""Who speaks which language, and a colour for each leading word and language."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.core.snapshot import Snapshot
from tuisig.population.snapshot import PopulationSnapshot
from tuisig.tui.engine.frame import Frame, Point
from tuisig.tui.engine.history import History

if TYPE_CHECKING:
    from tuisig.tui.view_of_agents import PopulationView

COLOURS = 8
MOST_SHARES = 32
MOST_LANGUAGES = 40
MOST_REMEMBERED = 500

Language = tuple[int, ...]


class Census(NamedTuple):
    """The leading languages, of the agents who are settled."""

    languages: list[Language]
    speakers: list[int]
    rank: Integers  # [agent]: the place of her language among all, or -1

    @property
    def kinds(self) -> int:
        return int(self.rank.max()) + 1


class Shares(NamedTuple):
    """What a point keeps for the stream chart."""

    leaders: dict[Hashable, float]  # the leading words, or the leading languages
    spoken: float  # the share of all, leading or not; the rest is black balls, or agents with no language


@dataclass(frozen=True)
class PopulationFrame(Frame):
    view: "PopulationView"
    snapshot: PopulationSnapshot
    census: Census
    word_colours: dict[Hashable, int]
    language_colours: dict[Hashable, int]


def take_census(words: Integers, settled: NDArray[np.bool_]) -> Census:
    counted = np.flatnonzero(settled)
    names = words[counted] @ np.int64(1_000_003) ** np.arange(1, words.shape[1] + 1)
    _, first, which, speakers = np.unique(names, return_index=True, return_inverse=True, return_counts=True)
    order = np.argsort(-speakers, kind="stable")
    rank = np.full(len(words), -1)
    rank[counted] = np.argsort(order)[which]
    leaders = order[:MOST_LANGUAGES]
    return Census([*map(tuple, words[counted[first[leaders]]].tolist())], speakers[leaders].tolist(), rank)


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


class PopulationHistory(History):
    """Its points keep `Shares`."""

    view: "PopulationView"

    def __init__(self, view: "PopulationView") -> None:
        super().__init__(view)
        self._words, self._languages = Colours(), Colours()

    def point(self, snapshot: Snapshot) -> Point:
        assert isinstance(snapshot, PopulationSnapshot)
        census = self._census = take_census(snapshot.languages, self.view.settled(snapshot))
        agents = len(census.rank)
        speakers: dict[Hashable, int] = dict(zip(census.languages, census.speakers, strict=True))
        least = agents / 50 + 1 if agents > 26 else 1
        self._languages.promote([language for language, count in speakers.items() if count >= least])
        if self.view.follows_words:
            words, usage = self.view.usage(snapshot)
            leaders = np.argsort(-usage, kind="stable")[:MOST_SHARES]
            shares = Shares(
                dict(zip(words[leaders].tolist(), usage[leaders].tolist(), strict=True)), float(usage.sum())
            )
            least = 0.4 / snapshot.languages.shape[1]
            self._words.promote([word for word, share in shares.leaders.items() if share >= least])
        else:
            shares = Shares({key: count / agents for key, count in speakers.items()}, float((census.rank >= 0).mean()))
        return Point(snapshot.step, snapshot.measures, shares)

    def complete(self, frame: Frame) -> PopulationFrame:
        population = self.view.parameters.population
        return PopulationFrame(
            **vars(frame) | {"agent": frame.agent % population},
            census=self._census,
            word_colours=dict(self._words.given),
            language_colours=dict(self._languages.given),
        )
