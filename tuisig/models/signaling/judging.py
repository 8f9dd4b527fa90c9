"""Reads urns without changing them: what an agent says and understands, and whether a run may stop."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span
from tuisig.core.words import NO_WORD
from tuisig.models.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.models.signaling.scores import recent_score

FIRM = 0.9  # a choice that is likelier than this has been learnt


@inlined
def contents(game: Game, urn: int) -> tuple[Span, float]:
    """An urn's weights and their total."""
    weights = game.balls + (urn + game.settings[0].width)
    return weights, weights[-1]


@inlined
def word_in(game: Game, agent: Record, slot: int) -> int:
    return slot if game.settings[0].invention_none else int(game.balls[agent.words + slot])


@inlined
def favourite(game: Game, agent: Record, state: int) -> tuple[int, bool]:
    """Her likeliest word for a state, and whether it is firm."""
    weights, total = contents(game, sender_urn(game.settings[0], agent, state))
    best, most = -1, 0.0
    for slot in range(game.settings[0].first_message, agent.size):
        best, most = (slot, weights[slot]) if weights[slot] > most else (best, most)
    return NO_WORD if best < 0 else word_in(game, agent, best), most > FIRM * total


@inlined
def has_learnt(game: Game, agent: Record, state: int) -> bool:
    """Whether she would understand herself: her urn is firmly on words that she firmly takes for the state."""
    settings = game.settings[0]
    weights, total = contents(game, sender_urn(settings, agent, state))
    understood = 0.0
    for slot in range(settings.first_message, agent.size):
        actions, all_actions = contents(game, receiver_urn(settings, agent, slot))
        understood += weights[slot] * (actions[state] > FIRM * all_actions)
    return bool(understood > FIRM * total)


@inlined
def _passes(game: Game, first_agent: int, member: int, check: int) -> bool:
    """One of the checks that the stop rule makes of an agent: a state, or past the states a receiver urn."""
    settings, agent = game.settings[0], game.agents[first_agent + member]
    if settings.stop_success:
        return bool(recent_score(game, first_agent + member) > settings.target * settings.window)
    if settings.stop_perfect:
        return has_learnt(game, agent, check) and (
            favourite(game, agent, check)[0] == favourite(game, game.agents[first_agent], check)[0]
        )
    if check < settings.states:
        return favourite(game, agent, check)[1]
    slot = settings.first_message + check - settings.states
    if slot >= agent.size:
        return True
    actions, total = contents(game, receiver_urn(settings, agent, slot))
    most = 0.0
    for action in range(settings.states):
        most = max(most, actions[action])
    return bool(most > FIRM * total)


@inlined
def may_stop(game: Game, run: int) -> bool:
    # The check that failed last time nearly always fails again, so it goes first.
    last_test = game.runs[run]
    return _passes(
        game, run * game.settings[0].population, last_test.failed_agent, last_test.failed_check
    ) and _all_pass(game, run)


@subroutine
def _all_pass(game: Game, run: int) -> bool:
    settings = game.settings[0]
    first_agent = run * settings.population
    for member in range(settings.population):
        checks = 1 if settings.stop_success else settings.states
        if settings.stop_settled:
            checks += game.agents[first_agent + member].size - settings.first_message
        for check in range(checks):
            if not _passes(game, first_agent, member, check):
                game.runs[run].failed_agent, game.runs[run].failed_check = member, check
                return False
    return True
