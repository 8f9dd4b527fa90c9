"""One play in each lane of a game with fixed messages, stage by stage.

The lanes of a stage do not depend on each other, so the processor overlaps them, and a variant that is
off costs one test for all of them.
"""

from tuisig.engines.compiling import inlined, subroutine
from tuisig.engines.signaling import urns
from tuisig.engines.signaling.dealing import GARBLE, NOISE, PER_PLAY
from tuisig.engines.signaling.layout import Game, add_score, receiver_urn, sender_urn
from tuisig.engines.spans import Span, prefetch
from tuisig.engines.streams import uniform
from tuisig.engines.vectors import width_of

CACHED_AGENTS = 500  # more than these do not fit in the nearest caches


@inlined
def locate_urns(game: Game, vectors: Span, plays: int, message_rows: int, action_rows: int) -> None:
    """Finds each dealt play's urns, in vectors from the start."""
    rules, deal = game.rules[0], game.deal[0]
    sender_urns = rules.states * (message_rows + 1)
    lexicon = sender_urns + rules.messages * (action_rows + 1)
    for i in range(plays):
        deal.sender_urn[i] = deal.sender[i] * lexicon + deal.state[i] * (message_rows + 1)
        deal.receiver_urns[i] = deal.receiver[i] * lexicon + sender_urns
    if rules.population > CACHED_AGENTS:
        for i in range(plays):
            prefetch(vectors + deal.sender_urn[i])
            for message in range(min(rules.messages, 4)):
                prefetch(vectors + (deal.receiver_urns[i] + message * (action_rows + 1)))
            for agent in deal.sender[i], deal.receiver[i]:
                prefetch(game.scores + (agent * rules.ring + (game.agents[agent].scored & (rules.ring - 1))))


@inlined
def play(game: Game, vectors: Span, first: int, lanes: int, step: int, message_rows: int, action_rows: int) -> None:
    """Plays the dealt plays from `first` on. They were dealt at `step`."""
    rules, deal = game.rules[0], game.deal[0]
    for lane in range(lanes):
        i = first + lane
        deal.said[lane] = deal.heard[lane] = urns.draw(vectors + deal.sender_urn[i], message_rows, deal.message_chance[i])
    if rules.noise > 0:
        _garble(game, first, lanes, step)

    learners, heeds_failure, pair = 0, rules.heeds_failure, rules.network_pair
    for lane in range(lanes):
        i = first + lane
        urn = deal.receiver_urns[i] + deal.heard[lane] * (action_rows + 1)
        action = urns.draw(vectors + urn, action_rows, deal.action_chance[i])
        won = action == deal.state[i]
        deal.receiver_urn[lane], deal.action[lane] = urn, action
        deal.wins[lane] += won
        add_score(game, deal.sender[i], won)
        if not pair:
            add_score(game, deal.receiver[i], won)
        # A list of the lanes that learn spares a branch that no processor could predict.
        deal.learning[learners] = lane
        learners += won | heeds_failure

    if rules.forgetting > 0:
        _forget(game, vectors, first, lanes)
    if rules.only_rewards:
        alpha = rules.alpha
        for learner in range(learners):
            lane = deal.learning[learner]
            urns.reward(vectors + deal.sender_urn[first + lane], deal.said[lane], alpha)
            urns.reward(vectors + deal.receiver_urn[lane], deal.action[lane], alpha)
    else:
        for learner in range(learners):
            lane = deal.learning[learner]
            action = deal.action[lane]
            outcome = game.payoffs + 4 * (deal.state[first + lane] * rules.states + action)
            _learn(game, vectors + deal.sender_urn[first + lane], message_rows, rules.messages, deal.said[lane], outcome)
            _learn(game, vectors + deal.receiver_urn[lane], action_rows, rules.states, action, outcome + 2)
    if rules.coupling > 0:
        _couple(game, vectors, first, learners)


@inlined
def _learn(game: Game, urn: Span, rows: int, types: int, drawn: int, amounts: Span) -> None:
    if urns.update(urn, rows, types, drawn, amounts[0], amounts[1], True, game.rules[0]):
        urns.fill(urn, rows, types, game.rules[0])


@subroutine
def _garble(game: Game, first: int, lanes: int, step: int) -> None:
    rules, deal = game.rules[0], game.deal[0]
    for lane in range(lanes):
        key = deal.key[first + lane]
        if uniform(key, step * PER_PLAY + NOISE) < rules.noise:
            deal.heard[lane] = int(uniform(key, step * PER_PLAY + GARBLE) * rules.messages)


@subroutine
def _forget(game: Game, vectors: Span, first: int, lanes: int) -> None:
    rules, deal = game.rules[0], game.deal[0]
    for lane in range(lanes):
        hers, his = vectors + deal.sender_urn[first + lane], vectors + deal.receiver_urn[lane]
        if urns.fade(hers, rules.message_rows, 1 - rules.forgetting):
            urns.fill(hers, rules.message_rows, rules.messages, rules)
        if urns.fade(his, rules.action_rows, 1 - rules.forgetting):
            urns.fill(his, rules.action_rows, rules.states, rules)


@subroutine
def _couple(game: Game, vectors: Span, first: int, learners: int) -> None:
    """A success also trains the sender to hear what she said, and the receiver to say what he heard."""
    rules, deal, width = game.rules[0], game.deal[0], width_of(vectors)
    balls = rules.coupling * rules.alpha
    for learner in range(learners):
        lane = deal.learning[learner]
        state = deal.state[first + lane]
        if deal.action[lane] == state:
            hers = receiver_urn(rules, game.agents[deal.sender[first + lane]], deal.said[lane]) // width
            his = sender_urn(rules, game.agents[deal.receiver[first + lane]], state) // width
            urns.update(vectors + hers, rules.action_rows, rules.states, state, balls, 0.0, True, rules)
            urns.update(vectors + his, rules.message_rows, rules.messages, deal.heard[lane], balls, 0.0, True, rules)
