"""The measures of the naming game."""

import math
from typing import NamedTuple

from numpy import uint32

from tuisig.core.compiling import inlined, kernel
from tuisig.core.kernel_block import Rows
from tuisig.core.simd.addresses import length_of
from tuisig.core.simd.spans import Span
from tuisig.core.tallies import bucket, clear
from tuisig.models.naming.layout import CHUNK, Game

# The mark of an agent who has one word is that word.
SEVERAL_WORDS, NO_WORDS = -1, -2


class Survey(NamedTuple):
    marks: Span  # [run, agent]
    table: Span  # a hash table of each word + 1, in the last run measured


@kernel
def measure(game: Game, survey: Survey, rows: Rows) -> bool:
    """False means that a run has too many words for the survey's table."""
    count = game.settings[0].agents
    for number in range(game.settings[0].runs):
        if not rows.watched[number]:
            continue
        row, run, agents = rows.measured[number], game.runs[number], game.agents + number * count
        marks = survey.marks + number * count
        for agent in range(count):
            size, first_word = agents[agent].size, game.words[agents[agent].chunk * CHUNK]
            marks[agent] = first_word if size == 1 else NO_WORDS if size == 0 else SEVERAL_WORDS
        if not rows.wanted[number]:
            continue
        if 2 * min(run.next_word, run.total_words) >= length_of(survey, "table"):
            return False
        row.success_rate = run.wins / run.steps if run.steps else math.nan
        row.total_words, row.peak_words = run.total_words, run.peak_words
        row.distinct_words = _list_words(game, agents, run.next_word, survey)
    return True


@inlined
def _list_words(game: Game, agents: Span, next_word: int, survey: Survey) -> int:
    """Returns how many there are."""
    table, buckets = survey.table, length_of(survey, "table")
    clear(table, buckets)
    for agent in range(game.settings[0].agents):
        inventory = game.words + agents[agent].chunk * CHUNK
        for place in range(agents[agent].size):
            table[uint32(_bucket(survey, inventory[place], next_word))] = inventory[place] + 1
    distinct = 0
    for place in range(buckets):
        distinct += table[place] != 0
    return distinct


@kernel
def count_words(game: Game, survey: Survey, number: int, holders: Span, usage: Span) -> None:
    """For a run that was just measured, by the buckets of its words."""
    agents = game.settings[0].agents
    for member in range(number * agents, (number + 1) * agents):
        agent = game.agents[member]
        for place in range(agent.size):
            found = _bucket(survey, game.words[agent.chunk * CHUNK + place], game.runs[number].next_word)
            holders[found] += 1
            usage[found] += 1 / (agent.size * agents)


@inlined
def _bucket(survey: Survey, word: int, next_word: int) -> int:
    """While every word so far can have a bucket of its own, none needs hashing."""
    buckets = length_of(survey, "table")
    return word if next_word <= buckets else bucket(survey.table, buckets, word + 1)
