"""What partners learn from a play with invention, by a fast rule or by a rule file, and what they then forget."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span, address_of
from tuisig.core.simd.vectors import as_vectors
from tuisig.models.signaling import lexicons
from tuisig.models.signaling.layout import Game
from tuisig.models.signaling.lexicons import BLACK, WIDTH, learns, receiver_urn, rows_in_use, sender_urn
from tuisig.rules import urns
from tuisig.rules.updates import ALPHA, Role, apply_rule_file, keys_of, rule_of


@inlined
def train(game: Game, first: int, learners: int, action_rows: int) -> None:
    """By a fast rule, in the lanes that are listed in `deal.learning`."""
    settings = game.settings[0]
    _train_receivers(game, first, learners, action_rows)
    if settings.coupling > 0:
        _couple(game, first, learners, False)
    _train_senders(game, first, learners)
    if settings.coupling > 0:
        _couple(game, first, learners, True)
    if settings.invention_force:
        _forget_extinct(game, first, learners)


@inlined
def _train_receivers(game: Game, first: int, learners: int, rows: int) -> None:
    settings, deal, vectors = game.settings[0], game.deal, as_vectors(game.balls, WIDTH)
    actions, revives, has_groups = settings.states, settings.revive_all, settings.has_groups
    rule, amounts = rule_of(game, 0), game.amounts
    for learner in range(learners):
        lane = deal.learning[learner]
        if has_groups:
            receiver = game.agents[deal.receiver[first + lane]]
            if not learns(game, receiver) or deal.heard_slot[lane] == BLACK:
                continue
            rule, amounts = rule_of(game, receiver.group), game.amounts + 4 * receiver.group
        his, added = vectors + deal.receiver_urn[lane], amounts + 2 * deal.won[lane]
        if urns.update(his, rows, actions, deal.action[lane], added[0], added[1], revives, rule):
            urns.refill(his, rows, actions, rule)


@inlined
def _train_senders(game: Game, first: int, learners: int) -> None:
    deal, vectors, has_groups = game.deal, as_vectors(game.balls, WIDTH), game.settings[0].has_groups
    rule, amounts = rule_of(game, 0), game.amounts
    for learner in range(learners):
        lane = deal.learning[learner]
        sender = game.agents[deal.sender[first + lane]]
        if has_groups:
            if not learns(game, sender):
                continue
            rule, amounts = rule_of(game, sender.group), game.amounts + 4 * sender.group
        hers, rows, added = vectors + deal.own_urn[lane], rows_in_use(sender), amounts + 2 * deal.won[lane]
        if urns.update(hers, rows, sender.size, deal.said_slot[lane], added[0], added[1], True, rule):
            urns.refill(hers, rows, 1, rule)
        lexicons.note_living(game, deal.sender[first + lane], deal.state[first + lane])


@subroutine
def _couple(game: Game, first: int, learners: int, is_hers: bool) -> None:
    """A success also trains the sender to hear what she said, and the receiver to say what he heard."""
    settings, deal = game.settings[0], game.deal
    for learner in range(learners):
        lane = deal.learning[learner]
        member = deal.sender[first + lane] if is_hers else deal.receiver[first + lane]
        slot = deal.said_slot[lane] if is_hers else deal.heard_slot[lane]
        agent, state, rows = game.agents[member], deal.state[first + lane], settings.action_rows
        if deal.won[lane] and learns(game, agent) and slot != BLACK:
            balls, rule = settings.coupling * keys_of(game, agent.group)[ALPHA], rule_of(game, agent.group)
            if is_hers:
                urns.reward(receiver_urn(game.balls, agent, slot, rows), rows, state, balls, rule)
            else:
                urns.reward(sender_urn(game.balls, agent, state), rows_in_use(agent), slot, balls, rule)
                lexicons.note_living(game, member, state)


@inlined
def _forget_extinct(game: Game, first: int, learners: int) -> None:
    deal, has_groups, forgetters = game.deal, game.settings[0].has_groups, 0
    for learner in range(learners):
        lane = deal.learning[learner]
        sender = game.agents[deal.sender[first + lane]]
        if has_groups and not learns(game, sender):
            continue
        start, end = 0, rows_in_use(sender)
        # When all other messages have just gained, only the one that she said can have died.
        if end > lexicons.NOTED_ROWS and game.amounts[4 * sender.group + 2 * deal.won[lane] + 1] > 0:
            start = int(deal.said_slot[lane]) >> 3
            end = start + 1
        deal.forgetting[forgetters] = member = deal.sender[first + lane]
        forgetters += lexicons.extinct_slot(game, member, start, end) < sender.size
    for forgetter in range(forgetters):
        lexicons.forget_extinct(game, deal.forgetting[forgetter])


@subroutine
def learn_by_rule_file(game: Game, first: int, lanes: int, step: int) -> None:
    """As under the fast rules, a word that was new to the receiver teaches nothing when it fails."""
    settings, deal, rows = game.settings[0], game.deal, game.settings[0].action_rows
    for lane in range(lanes):
        sender, receiver = game.agents[deal.sender[first + lane]], game.agents[deal.receiver[first + lane]]
        said, heard = deal.said_slot[lane], deal.heard_slot[lane]
        state, action = deal.state[first + lane], deal.action[lane]
        if not (deal.known[lane] or action == state):
            continue
        game.learning.key[0] = deal.key[lane]
        # The first turn is for the urns that were used, and the second for each partner's other role.
        for turn in range(2 if settings.coupling > 0 and action == state else 1):
            game.learning.payoff[0] = settings.coupling if turn else 1.0 if action == state else 0.0
            speaker, spoken, hearer, known = (
                (receiver, heard, sender, said) if turn else (sender, said, receiver, heard)
            )
            if spoken != BLACK:
                role = Role(rows_in_use(speaker), speaker.size, 0, True, 2 * turn)
                _call_rule(game, speaker, sender_urn(game.balls, speaker, state), spoken, role, step)
            if known != BLACK:
                role = Role(rows, settings.states, 1, False, 2 * turn + 1)
                _call_rule(game, hearer, receiver_urn(game.balls, hearer, known, rows), action, role, step)
        for member in deal.sender[first + lane], deal.receiver[first + lane]:
            agent = game.agents[member]
            lexicons.note_living(game, member, state)
            if learns(game, agent) and lexicons.extinct_slot(game, member, 0, rows_in_use(agent)) < agent.size:
                lexicons.forget_extinct(game, member)


@subroutine
def _call_rule(game: Game, agent: Record, urn: Span, chosen: int, role: Role, step: int) -> None:
    learning = game.learning
    learning.urn[0] = (address_of(urn) - address_of(game.balls)) // (8 * WIDTH)
    learning.chosen[0], learning.group[0] = chosen, agent.group
    apply_rule_file(game, as_vectors(game.balls, WIDTH), 1, role, step)
