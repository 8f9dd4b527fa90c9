"""Each agent's window of scores, as bits: the last 64 in one word, and earlier words in a ring."""

from tuisig.core.arrays import record
from tuisig.core.compiling import inlined
from tuisig.core.simd.vectors import count_bits
from tuisig.models.signaling.layout import Game

SCORES = record(wins="i8", count="i8")


def ring_words(window: int) -> int:
    return 0 if window < 64 else 1 << (window // 64 + 1).bit_length()


@inlined
def add_score(game: Game, agent: int, won: int, counts: int, ring: int) -> None:
    """A play that does not count is a failure, and changes nothing."""
    scores = game.scores[agent]
    scores.wins = (scores.wins << counts) + won
    scores.count += counts
    if ring:
        game.old_scores[agent * ring + ((scores.count - 1) >> 6 & (ring - 1))] = scores.wins


@inlined
def recent_score(game: Game, agent: int) -> int:
    """The sum of an agent's window."""
    settings, scores = game.settings[0], game.scores[agent]
    scored: int = min(scores.count, settings.window)
    wins, left, word, bits = 0, scored, scores.count >> 6, scores.wins
    if settings.ring:
        taken = scores.count & 63
        while left >= taken:
            wins, left, word = wins + _lowest_set(bits, taken), left - taken, word - 1
            bits, taken = game.old_scores[agent * settings.ring + (word & (settings.ring - 1))], 64
    return 2 * (wins + _lowest_set(bits, left)) - scored


@inlined
def _lowest_set(bits: int, count: int) -> int:
    return int(count_bits(bits << (64 - count))) if count else 0
