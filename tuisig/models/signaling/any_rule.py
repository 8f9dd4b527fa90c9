"""Learning with fixed messages where players differ, messages cost, or a rule file applies.

The paper's own settings take the shorter way in `fixed.py`.
"""

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import width_of
from tuisig.models.signaling.fixed import tally
from tuisig.models.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.rules import updates, urns
from tuisig.rules.updates import ALPHA, LEARNS, Role


@inlined
def learn(game: Game, vectors: Span, first: int, lanes: int, step: int, message_rows: int, action_rows: int) -> None:
    settings, deal, learning = game.settings[0], game.deal, game.learning
    states, messages = settings.states, settings.messages
    for lane in range(lanes):
        i = first + lane
        won = tally(game, first, lane)
        learning.key[lane], learning.urn[lane], learning.chosen[lane] = (
            deal.key[lane],
            deal.sender_urn[i],
            deal.said[lane],
        )
        learning.payoff[lane] = won
    if settings.has_payoffs:
        for lane in range(lanes):
            learning.payoff[lane] = _payoff(game, first, lane, True)
    if settings.has_groups or settings.inhibit_across:
        for lane in range(lanes):
            sender = game.agents[deal.sender[first + lane]]
            learning.group[lane], learning.first_urn[lane] = sender.group, sender.senders // width_of(vectors)
    updates.learn(game, vectors, lanes, Role(message_rows, messages, states, True, 0), step)

    for lane in range(lanes):
        learning.urn[lane], learning.chosen[lane] = deal.receiver_urn[lane], deal.action[lane]
    if settings.has_payoffs:
        for lane in range(lanes):
            learning.payoff[lane] = _payoff(game, first, lane, False)
    if settings.has_groups or settings.inhibit_across:
        for lane in range(lanes):
            learning.group[lane] = game.agents[deal.receiver[first + lane]].group
            learning.first_urn[lane] = deal.receiver_urns[first + lane]
    updates.learn(game, vectors, lanes, Role(action_rows, states, messages, False, 1), step)

    if settings.coupling > 0:
        _couple(game, vectors, first, lanes, step, True)
        _couple(game, vectors, first, lanes, step, False)


@inlined
def _payoff(game: Game, first: int, lane: int, is_hers: bool) -> float:
    deal = game.deal
    both = game.payoffs + 2 * (deal.state[first + lane] * game.settings[0].states + deal.action[lane])
    return float(both[0] - game.costs[deal.said[lane]] if is_hers else both[1])


@subroutine
def _couple(game: Game, vectors: Span, first: int, lanes: int, step: int, is_hers: bool) -> None:
    """A success also trains the sender to hear what she said, and the receiver to say what he heard."""
    settings, deal, learning = game.settings[0], game.deal, game.learning
    rows, types = (settings.action_rows, settings.states) if is_hers else (settings.message_rows, settings.messages)
    winners = 0
    for lane in range(lanes):
        state = deal.state[first + lane]
        agent = game.agents[deal.sender[first + lane] if is_hers else deal.receiver[first + lane]]
        urn = receiver_urn(settings, agent, deal.said[lane]) if is_hers else sender_urn(settings, agent, state)
        heard = deal.heard[lane] if settings.noise > 0 else deal.said[lane]
        learning.urn[winners], learning.chosen[winners] = urn // width_of(vectors), state if is_hers else heard
        learning.key[winners], learning.group[winners] = deal.key[lane], agent.group
        learning.payoff[winners] = settings.coupling * _payoff(game, first, lane, is_hers)
        winners += (deal.action[lane] == state) & (updates.keys_of(game, agent.group)[LEARNS] > 0)
    if learning[0].address:
        updates.apply_rule_file(game, vectors, winners, Role(rows, types, 1, not is_hers, 2 + is_hers), step)
        return
    for winner in range(winners):
        group = learning.group[winner]
        balls = settings.coupling * updates.keys_of(game, group)[ALPHA]
        urns.reward(vectors + learning.urn[winner], rows, learning.chosen[winner], balls, updates.rule_of(game, group))
