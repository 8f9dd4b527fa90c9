"""A play with invention and extinction (Mühlenbernd, Nick and Adam 2012, section 4; Skyrms 2010)."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span, address_of
from tuisig.core.simd.vectors import as_vectors
from tuisig.models.signaling import lexicons
from tuisig.models.signaling.layout import Game
from tuisig.models.signaling.lexicons import BLACK, WIDTH, receiver_urn, rows_in_use, sender_urn
from tuisig.models.signaling.scores import add_score
from tuisig.rules import urns
from tuisig.rules.updates import ALPHA, BETA, GAMMA, LEARNS, Role, apply_rule_file, keys_of, rule_of


@inlined
def play(game: Game, first: int, lanes: int, action_rows: int) -> bool:
    """Plays one dealt play in each lane, and applies a fast rule. Tells whether anyone adopted a message."""
    settings, deal, adopted = game.settings[0], game.deal, False
    for lane in range(lanes):
        sender, i = game.agents[deal.sender[first + lane]], first + lane
        hers = sender_urn(game.balls, sender, deal.state[i])
        deal.said_slot[lane] = urns.draw(hers, rows_in_use(sender), deal.message_chance[i])
        deal.said[lane] = int(game.balls[sender.words + deal.said_slot[lane]])
    for lane in range(lanes):
        receiver, i = game.agents[deal.receiver[first + lane]], first + lane
        heard = deal.heard_slot[lane] = lexicons.slot_of(game, receiver, deal.said[lane])
        # The black ball's slot has a receiver urn that stays even, so a guess is a draw like any other.
        his = receiver_urn(game.balls, receiver, heard, action_rows)
        deal.action[lane] = urns.draw(his, action_rows, deal.action_chance[i])
    for lane in range(lanes):
        i, said, heard = first + lane, deal.said_slot[lane], deal.heard_slot[lane]
        won = deal.action[lane] == deal.state[i]
        deal.invented[lane], deal.known[lane] = said == BLACK, heard != BLACK
        deal.wins[lane] += won
        if (said != BLACK) | won:
            add_score(game, deal.sender[i], won, settings.ring)
            if not settings.network_pair:
                add_score(game, deal.receiver[i], won, settings.ring)
        if heard == BLACK and won:
            _share_word(game, i, lane)
            adopted = True
        if (won | ((heard != BLACK) & settings.heeds_failure)) & settings.has_fast_rule:
            _apply_fast_rule(game, i, lane, action_rows)
    return adopted


@inlined
def _learns(game: Game, agent: Record) -> bool:
    return bool(keys_of(game, agent.group)[LEARNS])


@subroutine
def _share_word(game: Game, i: int, lane: int) -> None:
    """After a lucky guess, whoever does not know the word adopts it. Who does not learn coins no word."""
    deal = game.deal
    sender, receiver = game.agents[deal.sender[i]], game.agents[deal.receiver[i]]
    if deal.said_slot[lane] == BLACK:
        if not _learns(game, sender):
            return
        run = game.runs[deal.run[lane]]
        deal.said[lane] = run.words
        run.words += 1
        deal.said_slot[lane] = lexicons.adopt(game, sender, deal.said[lane])
    if game.settings[0].network_pair:
        deal.heard_slot[lane] = deal.said_slot[lane]
    elif _learns(game, receiver):
        deal.heard_slot[lane] = lexicons.adopt(game, receiver, deal.said[lane])


@inlined
def _apply_fast_rule(game: Game, i: int, lane: int, action_rows: int) -> None:
    settings, deal = game.settings[0], game.deal
    sender, receiver, state = game.agents[deal.sender[i]], game.agents[deal.receiver[i]], deal.state[i]
    said, heard, action = deal.said_slot[lane], deal.heard_slot[lane], deal.action[lane]
    payoff, couples = 1.0 if action == state else 0.0, settings.coupling > 0 and action == state
    if _learns(game, receiver) & (heard != BLACK):
        keys, rule = keys_of(game, receiver.group), rule_of(game, receiver.group)
        own, other = urns.amounts(payoff, keys[ALPHA], keys[BETA], keys[GAMMA])
        his = receiver_urn(game.balls, receiver, heard, action_rows)
        if urns.update(his, action_rows, settings.states, action, own, other, settings.revive_all, rule):
            urns.fill(his, action_rows, settings.states, rule)
        if couples:
            balls = settings.coupling * keys[ALPHA]
            urns.reward(sender_urn(game.balls, receiver, state), rows_in_use(receiver), heard, balls, rule)
    if _learns(game, sender):
        keys, rule, rows = keys_of(game, sender.group), rule_of(game, sender.group), rows_in_use(sender)
        own, other = urns.amounts(payoff, keys[ALPHA], keys[BETA], keys[GAMMA])
        hers = sender_urn(game.balls, sender, state)
        if urns.update(hers, rows, sender.size, said, own, other, True, rule):
            urns.fill(hers, rows, 1, rule)
        if couples:
            balls = settings.coupling * keys[ALPHA]
            urns.reward(receiver_urn(game.balls, sender, said, action_rows), action_rows, state, balls, rule)
        # When all other messages have just gained, only the one that she said can have died.
        start, end = (said >> 3, (said >> 3) + 1) if rows > 4 and other > 0 else (0, rows)
        if settings.invention_force and lexicons.extinct_slot(game, sender, start, end) != BLACK:
            lexicons.forget_extinct(game, sender)


@subroutine
def learn_by_rule_file(game: Game, first: int, lanes: int, step: int) -> None:
    """After `play`. As under the fast rules, a word that was new to the receiver teaches nothing when it fails."""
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
        for agent in sender, receiver:
            if _learns(game, agent) and lexicons.extinct_slot(game, agent, 0, rows_in_use(agent)) != BLACK:
                lexicons.forget_extinct(game, agent)


@subroutine
def _call_rule(game: Game, agent: Record, urn: Span, chosen: int, role: Role, step: int) -> None:
    learning = game.learning
    learning.urn[0] = (address_of(urn) - address_of(game.balls)) // (8 * WIDTH)
    learning.chosen[0], learning.group[0] = chosen, agent.group
    apply_rule_file(game, as_vectors(game.balls, WIDTH), 1, role, step)
