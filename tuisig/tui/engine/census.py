"""Who speaks which language, and who leans towards which."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.core.snapshot import Snapshot
from tuisig.population.snapshot import PopulationSnapshot
from tuisig.tui.engine.colours import Colours, promoted
from tuisig.tui.engine.frame import Frame, Point, Shares
from tuisig.tui.engine.history import History

if TYPE_CHECKING:
    from tuisig.tui.view_of_agents import PopulationView

MOST_SHARES = 32
MOST_LANGUAGES = 60
LEAST_COLOURED_NAME = 0.03  # its share of use, where a word is a whole language

Language = tuple[int, ...]


class Census(NamedTuple):
    """The leading languages of some of the agents."""

    languages: list[Language]
    speakers: list[int]
    rank: Integers  # [agent]: the place of her language among all, or -1 if she is not counted

    @property
    def kinds(self) -> int:
        return int(self.rank.max()) + 1

    @property
    def counts(self) -> dict[Language, int]:
        return dict(zip(self.languages, self.speakers, strict=True))


@dataclass(frozen=True)
class PopulationFrame(Frame):
    view: "PopulationView"
    snapshot: PopulationSnapshot
    census: Census  # of the settled agents
    leanings: Census  # of the unsettled ones who lean towards a language
    word_colours: Colours
    language_colours: Colours


def language_keys(words: Integers) -> Integers:
    """An even number for each row of words. In `Shares`, the odd one after it is for those who lean towards it."""
    return np.array(2 * (words @ np.int64(1_000_003) ** np.arange(words.shape[1], 0, -1)))


def take_census(words: Integers, is_counted: NDArray[np.bool_]) -> Census:
    counted, rank = np.flatnonzero(is_counted), np.full(len(words), -1)
    if not len(counted):
        return Census([], [], rank)
    _, which, speakers = np.unique(language_keys(words)[counted], return_inverse=True, return_counts=True)
    order = np.argsort(-speakers, kind="stable")
    rank[counted] = np.argsort(order)[which]
    examples = np.empty(len(speakers), np.int64)
    examples[which] = counted
    leaders = order[:MOST_LANGUAGES]
    return Census([*map(tuple, words[examples[leaders]].tolist())], speakers[leaders].tolist(), rank)


def by_following(census: Census, leanings: Census) -> dict[Language, float]:
    """The leading languages of both, strongest first. An agent who only leans counts for half."""
    following: dict[Language, float] = {**census.counts}
    for language, count in leanings.counts.items():
        following[language] = following.get(language, 0) + count / 2
    return dict(sorted(following.items(), key=lambda item: -item[1]))


class PopulationHistory(History):
    """Its points keep `Shares`. Only they hand out colours for good, so colours do not depend on the frame rate."""

    view: "PopulationView"

    def __init__(self, view: "PopulationView") -> None:
        super().__init__(view)
        self._word_colours: Colours = {}
        self._language_colours: Colours = {}

    def add(self, snapshot: Snapshot) -> None:
        super().add(snapshot)
        self._word_colours, self._language_colours = self._colours_now(self.points[-1].kept)

    def point(self, snapshot: Snapshot) -> Point:
        assert isinstance(snapshot, PopulationSnapshot)
        settled = self.view.settled(snapshot)
        self._census = take_census(snapshot.languages, settled)
        self._leanings = take_census(snapshot.languages, self.view.leaning(snapshot) & ~settled)
        self._topics = snapshot.languages.shape[1]
        shares = self._word_shares(snapshot) if self.view.follows_words else self._language_shares()
        return Point(snapshot.step, snapshot.measures, shares)

    def complete(self, frame: Frame) -> PopulationFrame:
        word_colours, language_colours = self._colours_now(frame.points[-1].kept)
        return PopulationFrame(
            **vars(replace(frame, agent=frame.agent % len(self._census.rank))),
            census=self._census,
            leanings=self._leanings,
            word_colours=word_colours,
            language_colours=language_colours,
        )

    def _word_shares(self, snapshot: PopulationSnapshot) -> Shares:
        words, usage = self.view.usage(snapshot)
        leaders = np.argsort(-usage, kind="stable")[:MOST_SHARES]
        return Shares(words[leaders], usage[leaders], float(usage.sum()))

    def _language_shares(self) -> Shares:
        census, leanings = self._census, self._leanings
        keys = language_keys(np.array(census.languages + leanings.languages, np.int64).reshape(-1, self._topics))
        keys[len(census.languages) :] += 1
        shares = np.array(census.speakers + leanings.speakers) / len(census.rank)
        return Shares(keys, shares, float((census.rank >= 0).mean()) + float(shares[len(census.languages) :].sum()))

    def _colours_now(self, shares: Shares) -> tuple[Colours, Colours]:
        """For the words and the languages of the last point that was made."""
        if self.view.word_is_language:
            colours = promoted(self._word_colours, shares.keys[shares.leaders >= LEAST_COLOURED_NAME].tolist())
            return colours, {(word,): colour for word, colour in colours.items()}
        agents = len(self._census.rank)
        least = agents / 100 + 1 if agents > 26 else 1
        following = by_following(self._census, self._leanings)
        languages = [language for language, count in following.items() if count >= least]
        words = shares.keys[shares.leaders >= 0.3 / self._topics].tolist() if self.view.follows_words else []
        return promoted(self._word_colours, words), promoted(self._language_colours, languages)
