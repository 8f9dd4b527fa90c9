"""The loop that plays a block of naming games, one run after another."""

import numpy as np

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel, subroutine
from tuisig.core.simd.addresses import length_of
from tuisig.core.simd.spans import Span, prefetch
from tuisig.core.streams import random_bits, uniform
from tuisig.models.naming.layout import CHUNK, DEALT, MOST_WORDS, Game
from tuisig.models.naming.matching import holds
from tuisig.population.membership import NOBODY, leaver
from tuisig.population.weighted_draws import draw_link

# A step's positions in its run's stream.
SPEAKER, HEARER, WORD = range(3)
PER_STEP = 3
CACHED_AGENTS = 5000  # beyond so many, inventories are fetched from memory some steps ahead
AHEAD = 8
FETCHED_CHUNKS = 6  # of a longer inventory, the processor fetches the rest by itself


@kernel
def play(game: Game, start: int, until: int) -> bool:
    """Takes all runs to a step. False means that `words` must grow first, or that a run is out of words."""
    is_plain = game.settings[0].agents <= CACHED_AGENTS and game.settings[0].turnover == 0
    for number in range(game.settings[0].runs):
        run = game.runs[number]
        while run.steps < until and not run.converged:
            count = min(until - run.steps, DEALT)
            _deal(game, number, count)
            # The plain game gets a copy of the loop to itself, which is short enough to stay in registers.
            has_room = _talk(game, number, count, True) if is_plain else _talk(game, number, count, False)
            if not has_room or run.next_word > MOST_WORDS:
                return False
    return True


@inlined
def _deal(game: Game, number: int, count: int) -> None:
    """Draws all that is left to chance. The loops are flat, so that the compiler turns them into vector code."""
    settings, deal, key = game.settings[0], game.deal, game.runs[number].key
    first, speakers, others = game.runs[number].steps * PER_STEP, settings.speakers, settings.agents - 1
    for i in range(count):
        deal.speaker[i] = np.int32(uniform(key, first + i * PER_STEP + SPEAKER) * speakers)
        deal.chance[i] = uniform(key, first + i * PER_STEP + HEARER)
    if settings.directed:
        for i in range(count):
            deal.speaker[i] = game.speakers[deal.speaker[i]]
    if settings.stores_links:
        _deal_neighbours(game, number, count)
    else:
        for i in range(count):
            other = np.int32(deal.chance[i] * others)
            deal.hearer[i] = other + (other >= deal.speaker[i])
    for i in range(count):
        deal.choice[i] = random_bits(key, first + i * PER_STEP + WORD) >> 32


@inlined
def _deal_neighbours(game: Game, number: int, count: int) -> None:
    settings, deal = game.settings[0], game.deal
    network = number if settings.own_links else 0
    starts, receivers = game.starts + network * (settings.agents + 1), game.receivers + network * settings.links
    is_weighted = settings.weighted
    for i in range(count):
        first = starts[deal.speaker[i]]
        links = starts[deal.speaker[i] + 1] - first
        if is_weighted:
            deal.hearer[i] = receivers[draw_link(game.hearer_aliases, first, links, deal.chance[i])]
        else:
            deal.hearer[i] = receivers[first + int(deal.chance[i] * links)]


@inlined
def _talk(game: Game, number: int, count: int, is_plain: bool) -> bool:
    """Plays the dealt steps, up to any consensus. False means that an inventory had nowhere to grow."""
    settings, run, deal = game.settings[0], game.runs[number], game.deal
    agents = game.agents + number * settings.agents
    is_large = not is_plain and settings.agents > CACHED_AGENTS
    has_turnover = not is_plain and settings.turnover > 0
    total, peak, wins = run.total_words, run.peak_words, run.wins
    total_at_consensus = settings.agents if settings.stop_consensus else -1
    played, invented_at, word, won, has_room = 0, -1, 0, 0, True
    while played < count:
        if is_large and played + 2 * AHEAD < count:
            _fetch_ahead(game, agents, played)
        speaker, hearer = agents[deal.speaker[played]], agents[deal.hearer[played]]
        if hearer.size == hearer.room and not _grow(game, hearer):
            has_room = False
            break
        hers, his = game.words + speaker.chunk * CHUNK, game.words + hearer.chunk * CHUNK
        if speaker.size == 0:
            hers[0], invented_at = run.next_word, played
            run.next_word += 1
            if speaker.learns:
                speaker.size, total = 1, total + 1
        word = hers[_chosen(deal.choice[played], speaker.size)]
        won = holds(his, hearer.size, word)
        total += _learn(speaker, hers, hearer, his, word, won)
        wins, peak = wins + won, max(peak, total)
        if has_turnover:
            total -= _turn_over(game, number, run.steps + played)
        played += 1
        if total == total_at_consensus and (run.steps + played) % settings.test_every == 0 and _all_agree(game, number):
            run.converged = True
            break
    run.steps, run.total_words, run.peak_words, run.wins = run.steps + played, total, peak, wins
    if played:
        run.speaker, run.hearer, run.word = deal.speaker[played - 1], deal.hearer[played - 1], word
        run.was_invented, run.was_known = invented_at == played - 1, won
        if not has_turnover:
            run.replaced = NOBODY
    return has_room


@inlined
def _chosen(choice: int, size: int) -> int:
    """A place in an inventory, from 32 random bits."""
    return int((np.int64(choice) * size) >> 32)


@inlined
def _learn(speaker: Record, hers: Span, hearer: Record, his: Span, word: int, won: int) -> int:
    """After a success both keep only the word, and otherwise he adds it. Returns the change in their words.

    The processor cannot foresee a success, so masks with all or none of their bits set take the place of branches.
    """
    she_drops, he_drops, he_adds = -won & speaker.learns, -won & hearer.learns, ~-won & hearer.learns
    her_change = she_drops & (1 - speaker.size)
    his_change = (he_drops & (1 - hearer.size)) + (he_adds & 1)
    her_first, his_first = hers[0], his[0]
    hers[0] = her_first + (she_drops & (word - her_first))
    his[0] = his_first + (he_drops & (word - his_first))
    his[hearer.size] = word  # just past his inventory, unless that grows
    speaker.size += her_change
    hearer.size += his_change
    return int(her_change + his_change)


@inlined
def _turn_over(game: Game, number: int, step: int) -> int:
    """Returns the words that were lost with the agent who left, if any did."""
    settings, run = game.settings[0], game.runs[number]
    run.replaced = leaver(
        run.key, step, settings.turnover, game.learners, number * settings.learners, settings.learners
    )
    if run.replaced == NOBODY:
        return 0
    newcomer = game.agents[number * settings.agents + run.replaced]
    lost, newcomer.size = newcomer.size, 0
    return int(lost)


@subroutine
def _all_agree(game: Game, number: int) -> bool:
    """Starts with the agent who failed the last test, since she mostly fails again."""
    run, count = game.runs[number], game.settings[0].agents
    agents = game.agents + number * count
    word = game.words[agents[0].chunk * CHUNK]
    for _ in range(count):
        agent = agents[run.dissenter]
        if agent.size != 1 or game.words[agent.chunk * CHUNK] != word:
            return False
        run.dissenter = run.dissenter + 1 if run.dissenter + 1 < count else 0
    return True


@subroutine
def _grow(game: Game, agent: Record) -> bool:
    first, needed = game.used[0], 2 * agent.room // CHUNK
    if (first + needed) * CHUNK > length_of(game, "words"):
        return False
    for place in range(agent.size):
        game.words[first * CHUNK + place] = game.words[agent.chunk * CHUNK + place]
    agent.chunk, agent.room, game.used[0] = first, 2 * agent.room, first + needed
    return True


@inlined
def _fetch_ahead(game: Game, agents: Span, played: int) -> None:
    deal, soon, later = game.deal, played + AHEAD, played + 2 * AHEAD
    prefetch(agents + deal.speaker[later])
    prefetch(agents + deal.hearer[later])
    speaker, hearer = agents[deal.speaker[soon]], agents[deal.hearer[soon]]
    prefetch(game.words + speaker.chunk * CHUNK + _chosen(deal.choice[soon], speaker.size))
    prefetch(game.words + speaker.chunk * CHUNK)
    for chunk in range(FETCHED_CHUNKS):
        prefetch(game.words + hearer.chunk * CHUNK + min(chunk * CHUNK, hearer.size))
