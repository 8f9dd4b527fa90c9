"""The measures of the naming game."""

import math

from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.spans import Span, spans
from tuisig.core.tallies import bucket, clear
from tuisig.models.naming.layout import CHUNK, Game


@kernel
def measure(arrays: Game, table: Span, measured: Span, wanted: Span) -> None:
    """`table` is a hash table for each word + 1."""
    game, buckets = spans(arrays), len(table)
    for number in range(len(measured)):
        if not wanted[number]:
            continue
        row, run = measured[number], game.runs[number]
        row.success_rate = run.wins / run.steps if run.steps else math.nan
        row.total_words, row.peak_words = run.total_words, run.peak_words
        clear(table, buckets)
        for member in range(number * game.settings[0].agents, (number + 1) * game.settings[0].agents):
            inventory = game.words + game.agents[member].chunk * CHUNK
            for place in range(game.agents[member].size):
                table[_bucket(table, inventory[place], run.next_word)] = inventory[place] + 1
        distinct = 0
        for place in range(buckets):
            distinct += table[place] != 0
        row.distinct_words = distinct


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
