"""The measures of the naming game."""

import math

from numpy import uint32

from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.spans import Span, spans
from tuisig.core.tallies import bucket, clear
from tuisig.models.naming.layout import CHUNK, Game

# The mark of an agent who has one word is that word.
SEVERAL_WORDS, NO_WORDS = -1, -2


@kernel
def measure(arrays: Game, table: Span, marks: Span, measured: Span, wanted: Span) -> None:
    """`table` is a hash table for each word + 1, and `marks` is [run, agent]."""
    game = spans(arrays)
    count = game.settings[0].agents
    for number in range(len(measured)):
        if not wanted[number]:
            continue
        row, run, agents = measured[number], game.runs[number], game.agents + number * count
        row.success_rate = run.wins / run.steps if run.steps else math.nan
        row.total_words, row.peak_words = run.total_words, run.peak_words
        row.distinct_words = _list_words(game, agents, run.next_word, table)
        for agent in range(count):
            size, first_word = agents[agent].size, game.words[agents[agent].chunk * CHUNK]
            marks[number, agent] = first_word if size == 1 else NO_WORDS if size == 0 else SEVERAL_WORDS


@inlined
def _list_words(game: Game, agents: Span, next_word: int, table: Span) -> int:
    """Returns how many there are."""
    clear(table, len(table))
    for agent in range(game.settings[0].agents):
        inventory = game.words + agents[agent].chunk * CHUNK
        for place in range(agents[agent].size):
            table[uint32(_bucket(table, inventory[place], next_word))] = inventory[place] + 1
    distinct = 0
    for place in range(len(table)):
        distinct += table[place] != 0
    return distinct


@kernel
def count_words(arrays: Game, number: int, table: Span, holders: Span, usage: Span) -> None:
    """For a run that was just measured, by the buckets of its words."""
    game = spans(arrays)
    agents = game.settings[0].agents
    for member in range(number * agents, (number + 1) * agents):
        agent = game.agents[member]
        for place in range(agent.size):
            found = _bucket(table, game.words[agent.chunk * CHUNK + place], game.runs[number].next_word)
            holders[found] += 1
            usage[found] += 1 / (agent.size * agents)


@inlined
def _bucket(table: Span, word: int, next_word: int) -> int:
    """While every word so far can have a bucket of its own, none needs hashing."""
    return word if next_word <= len(table) else bucket(table, len(table), word + 1)
