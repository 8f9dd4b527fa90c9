"""One play in each lane of a game with fixed messages, stage by stage.

The lanes of a stage do not depend on each other, so the processor overlaps them, and a variant that is
off costs one test for all of them.
"""

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span, prefetch
from tuisig.core.simd.vectors import width_of
from tuisig.core.streams import uniform
from tuisig.models.signaling.dealing import GARBLE, NOISE, PER_PLAY
from tuisig.models.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.models.signaling.scores import add_score
from tuisig.rules import urns
from tuisig.rules.updates import rule_of

CACHED_AGENTS = 500  # more than these do not fit in the nearest caches


@inlined
def locate_urns(game: Game, vectors: Span, plays: int, message_rows: int, action_rows: int) -> None:
    """Finds each dealt play's urns, in vectors from the start."""
    settings, deal = game.settings[0], game.deal
    sender_urns = settings.states * (message_rows + 1)
    lexicon = sender_urns + settings.messages * (action_rows + 1)
    for i in range(plays):
        deal.sender_urn[i] = deal.sender[i] * lexicon + deal.state[i] * (message_rows + 1)
        deal.receiver_urns[i] = deal.receiver[i] * lexicon + sender_urns
    if settings.population > CACHED_AGENTS:
        for i in range(plays):
            prefetch(vectors + deal.sender_urn[i])
            for message in range(min(settings.messages, 4)):
                prefetch(vectors + (deal.receiver_urns[i] + message * (action_rows + 1)))
            prefetch(game.scores + deal.sender[i])
            prefetch(game.scores + deal.receiver[i])


@inlined
def draw(game: Game, vectors: Span, first: int, lanes: int, step: int, message_rows: int, action_rows: int) -> None:
    """The messages and actions of the dealt plays from `first` on. They were dealt at `step`."""
    settings, deal = game.settings[0], game.deal
    hers = deal.sender_urn + first
    for lane in range(lanes):
        deal.said[lane] = urns.draw(vectors + hers[lane], message_rows, deal.message_chance[first + lane])
    heard = deal.said
    if settings.noise > 0:
        heard = _garble(game, first, lanes, step)
    for lane in range(lanes):
        deal.receiver_urn[lane] = his = deal.receiver_urns[first + lane] + heard[lane] * (action_rows + 1)
        deal.action[lane] = urns.draw(vectors + his, action_rows, deal.action_chance[first + lane])


@inlined
def learn(game: Game, vectors: Span, first: int, lanes: int, message_rows: int, action_rows: int) -> None:
    """Where all players learn alike, by a fast rule."""
    settings = game.settings[0]
    if settings.forgetting > 0:
        _forget(game, vectors, first, lanes)
    if settings.only_rewards and settings.rule_roth_erev:
        _pile_up(game, vectors, first, lanes)
    else:
        _update(game, vectors, first, lanes, message_rows, action_rows)
    if settings.coupling > 0:
        _couple(game, vectors, first, lanes)


@inlined
def tally(game: Game, first: int, lane: int) -> int:
    """Counts a lane's play, and gives 1 for a success."""
    won = int(game.deal.action[lane] == game.deal.state[first + lane])
    game.deal.wins[lane] += won
    return won


@inlined
def _pile_up(game: Game, vectors: Span, first: int, lanes: int) -> None:
    """Adding no balls after a failure costs less than leaving its lane out."""
    deal, alpha = game.deal, game.settings[0].alpha
    for lane in range(lanes):
        balls = alpha if tally(game, first, lane) else 0.0
        urns.pile_on(vectors + deal.sender_urn[first + lane], deal.said[lane], balls)
        urns.pile_on(vectors + deal.receiver_urn[lane], deal.action[lane], balls)


@inlined
def _update(game: Game, vectors: Span, first: int, lanes: int, message_rows: int, action_rows: int) -> None:
    settings, deal = game.settings[0], game.deal
    # A list of the lanes that learn spares a branch that no processor could predict.
    learners, heeds_failure = 0, int(settings.heeds_failure)
    for lane in range(lanes):
        deal.learning[learners] = lane
        learners += tally(game, first, lane) | heeds_failure
    hers, states, alpha = deal.sender_urn + first, deal.state + first, settings.alpha
    if settings.only_rewards:
        factor = settings.reward_factor
        for learner in range(learners):
            lane = deal.learning[learner]
            urns.mix_in(vectors + hers[lane], message_rows, deal.said[lane], alpha, factor)
            urns.mix_in(vectors + deal.receiver_urn[lane], action_rows, deal.action[lane], alpha, factor)
    else:
        rule, messages, actions = rule_of(game, 0), settings.messages, settings.states
        for learner in range(learners):
            lane = deal.learning[learner]
            action = deal.action[lane]
            amounts = game.amounts + 4 * (states[lane] * actions + action)
            _learn(vectors + hers[lane], message_rows, messages, deal.said[lane], amounts, rule)
            _learn(vectors + deal.receiver_urn[lane], action_rows, actions, action, amounts + 2, rule)


@inlined
def score(game: Game, first: int, lanes: int) -> None:
    deal, pair, ring = game.deal, game.settings[0].network_pair, game.settings[0].ring
    for lane in range(lanes):
        won = deal.action[lane] == deal.state[first + lane]
        add_score(game, deal.sender[first + lane], won, True, ring)
        if not pair:
            add_score(game, deal.receiver[first + lane], won, True, ring)


@inlined
def _learn(urn: Span, rows: int, types: int, drawn: int, amounts: Span, rule: urns.Rule) -> None:
    if urns.update(urn, rows, types, drawn, amounts[0], amounts[1], True, rule):
        urns.refill(urn, rows, types, rule)


@subroutine
def _garble(game: Game, first: int, lanes: int, step: int) -> Span:
    settings, deal = game.settings[0], game.deal
    for lane in range(lanes):
        key = deal.key[first + lane]
        stray = int(uniform(key, step * PER_PLAY + GARBLE) * settings.messages)
        deal.heard[lane] = stray if uniform(key, step * PER_PLAY + NOISE) < settings.noise else deal.said[lane]
    return deal.heard


@subroutine
def _forget(game: Game, vectors: Span, first: int, lanes: int) -> None:
    settings, deal, rule = game.settings[0], game.deal, rule_of(game, 0)
    for lane in range(lanes):
        hers, his = vectors + deal.sender_urn[first + lane], vectors + deal.receiver_urn[lane]
        urns.fade(hers, settings.message_rows, settings.messages, settings.forgetting, rule)
        urns.fade(his, settings.action_rows, settings.states, settings.forgetting, rule)


@subroutine
def _couple(game: Game, vectors: Span, first: int, lanes: int) -> None:
    """A success also trains the sender to hear what she said, and the receiver to say what he heard."""
    settings, deal, width = game.settings[0], game.deal, width_of(vectors)
    heard = deal.heard if settings.noise > 0 else deal.said
    balls, rule = settings.coupling * settings.alpha, rule_of(game, 0)
    for lane in range(lanes):
        state = deal.state[first + lane]
        if deal.action[lane] == state:
            hers = receiver_urn(settings, game.agents[deal.sender[first + lane]], deal.said[lane]) // width
            his = sender_urn(settings, game.agents[deal.receiver[first + lane]], state) // width
            urns.reward(vectors + hers, settings.action_rows, state, balls, rule)
            urns.reward(vectors + his, settings.message_rows, heard[lane], balls, rule)
