"""Reads urns without changing them: what an agent says and understands, and whether a run may stop."""

from tuisig.engines.compiling import inlined, subroutine
from tuisig.engines.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.engines.signaling.scores import recent_score
from tuisig.engines.spans import Record, Span
from tuisig.engines.words import NO_WORD

FIRM = 0.9  # a choice that is likelier than this has been learnt


@inlined
def contents(game: Game, urn: int) -> tuple[Span, float]:
    """An urn's weights and their total."""
    weights = game.balls + (urn + game.rules[0].width)
    return weights, weights[-1]


@inlined
def word_in(game: Game, agent: Record, slot: int) -> int:
    return slot if game.rules[0].invention_none else int(game.balls[agent.words + slot])


@inlined
def favourite(game: Game, agent: Record, state: int) -> tuple[int, bool]:
    """Her likeliest word for a state, and whether it is firm."""
    weights, total = contents(game, sender_urn(game.rules[0], agent, state))
    best, most = -1, 0.0
    for slot in range(game.rules[0].first_message, agent.size):
        best, most = (slot, weights[slot]) if weights[slot] > most else (best, most)
    return NO_WORD if best < 0 else word_in(game, agent, best), most > FIRM * total


@inlined
def has_learnt(game: Game, agent: Record, state: int) -> bool:
    """Whether she would understand herself: her urn is firmly on words that she firmly takes for the state."""
    rules = game.rules[0]
    weights, total = contents(game, sender_urn(rules, agent, state))
    understood = 0.0
    for slot in range(rules.first_message, agent.size):
        actions, all_actions = contents(game, receiver_urn(rules, agent, slot))
        understood += weights[slot] * (actions[state] > FIRM * all_actions)
    return bool(understood > FIRM * total)


@inlined
def _passes(game: Game, first_agent: int, member: int, check: int) -> bool:
    """One of the checks that the stop rule makes of an agent: a state, or past the states a receiver urn."""
    rules, agent = game.rules[0], game.agents[first_agent + member]
    if rules.stop_success:
        return bool(recent_score(game, first_agent + member) > rules.target * rules.window)
    if rules.stop_perfect:
        return has_learnt(game, agent, check) and (
            favourite(game, agent, check)[0] == favourite(game, game.agents[first_agent], check)[0]
        )
    if check < rules.states:
        return favourite(game, agent, check)[1]
    slot = rules.first_message + check - rules.states
    if slot >= agent.size:
        return True
    actions, total = contents(game, receiver_urn(rules, agent, slot))
    most = 0.0
    for action in range(rules.states):
        most = max(most, actions[action])
    return bool(most > FIRM * total)


@inlined
def may_stop(game: Game, run: int) -> bool:
    # The check that failed last time nearly always fails again, so it goes first.
    doubts = game.runs[run]
    return _passes(game, run * game.rules[0].population, doubts.doubter, doubts.doubt) and _all_pass(game, run)


@subroutine
def _all_pass(game: Game, run: int) -> bool:
    rules = game.rules[0]
    first_agent = run * rules.population
    for member in range(rules.population):
        checks = 1 if rules.stop_success else rules.states
        if rules.stop_settled:
            checks += game.agents[first_agent + member].size - rules.first_message
        for check in range(checks):
            if not _passes(game, first_agent, member, check):
                game.runs[run].doubter, game.runs[run].doubt = member, check
                return False
    return True
