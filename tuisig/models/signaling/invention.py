"""A play with invention and extinction (Mühlenbernd, Nick and Adam 2012, section 4; Skyrms 2010)."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span, address_of
from tuisig.core.simd.vectors import as_vectors
from tuisig.models.signaling import lexicons
from tuisig.models.signaling.layout import Game
from tuisig.models.signaling.lexicons import (
    BLACK,
    WIDTH,
    receiver_place,
    receiver_urn,
    rows_in_use,
    sender_place,
    sender_urn,
)
from tuisig.models.signaling.scores import add_score
from tuisig.rules import urns
from tuisig.rules.updates import ALPHA, LEARNS, Role, apply_rule_file, keys_of, rule_of


@inlined
def play(game: Game, first: int, lanes: int, action_rows: int) -> bool:
    """Plays one dealt play in each lane, and applies a fast rule. Tells whether anyone adopted a message.

    Each stage is a short loop, so that the processor has many lanes in hand at once. It could not predict who adopts,
    learns or forgets, so those lanes are listed.
    """
    settings, deal = game.settings[0], game.deal
    _speak(game, first, lanes)
    _hear(game, first, lanes, action_rows)
    adopters, learners = _score(game, first, lanes)
    for adopter in range(adopters):
        _share_word(game, first + deal.adopting[adopter], deal.adopting[adopter])
    if settings.has_fast_rule:
        _train_receivers(game, first, learners, action_rows)
        if settings.coupling > 0:
            _couple(game, first, learners, False)
        _train_senders(game, first, learners)
        if settings.coupling > 0:
            _couple(game, first, learners, True)
        if settings.invention_force:
            _forget_extinct(game, first, learners)
    return adopters > 0


@inlined
def _speak(game: Game, first: int, lanes: int) -> None:
    deal, vectors = game.deal, as_vectors(game.balls, WIDTH)
    for lane in range(lanes):
        sender = game.agents[deal.sender[first + lane]]
        deal.own_urn[lane] = hers = sender_place(sender, deal.state[first + lane])
        deal.said_slot[lane] = said = urns.draw(vectors + hers, rows_in_use(sender), deal.message_chance[first + lane])
        deal.said[lane], deal.invented[lane] = int(game.balls[sender.words + said]), said == BLACK


@inlined
def _hear(game: Game, first: int, lanes: int, action_rows: int) -> None:
    deal, vectors = game.deal, as_vectors(game.balls, WIDTH)
    for lane in range(lanes):
        receiver = game.agents[deal.receiver[first + lane]]
        deal.heard_slot[lane] = heard = lexicons.slot_of(game, receiver, deal.said[lane])
        deal.receiver_urn[lane], deal.known[lane] = receiver_place(receiver, heard, action_rows), heard != BLACK
    # The black ball's slot has a receiver urn that stays even, so a guess is a draw like any other.
    for lane in range(lanes):
        action = urns.draw(vectors + deal.receiver_urn[lane], action_rows, deal.action_chance[first + lane])
        deal.action[lane], deal.won[lane] = action, action == deal.state[first + lane]


@inlined
def _score(game: Game, first: int, lanes: int) -> tuple[int, int]:
    """Also lists the lanes that adopt and those that learn, and counts them. A black ball that fails is no score."""
    settings, deal, adopters, learners = game.settings[0], game.deal, 0, 0
    is_pair, ring, heeds_failure = settings.network_pair, settings.ring, int(settings.heeds_failure)
    for lane in range(lanes):
        won, known, counts = deal.won[lane], deal.known[lane], deal.won[lane] | (deal.invented[lane] ^ 1)
        deal.wins[lane] += won
        add_score(game, deal.sender[first + lane], won, counts, ring)
        if not is_pair:
            add_score(game, deal.receiver[first + lane], won, counts, ring)
        deal.adopting[adopters] = deal.learning[learners] = lane
        adopters += won & ~known
        learners += won | (known & heeds_failure)
    return adopters, learners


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
        deal.said_slot[lane] = lexicons.adopt(game, deal.sender[i], deal.said[lane])
    if game.settings[0].network_pair:
        deal.heard_slot[lane] = deal.said_slot[lane]
    elif _learns(game, receiver):
        deal.heard_slot[lane] = lexicons.adopt(game, deal.receiver[i], deal.said[lane])
    # A lexicon that grew has moved.
    deal.own_urn[lane] = sender_place(sender, deal.state[i])
    deal.receiver_urn[lane] = receiver_place(receiver, deal.heard_slot[lane], game.settings[0].action_rows)


@inlined
def _train_receivers(game: Game, first: int, learners: int, rows: int) -> None:
    settings, deal, vectors = game.settings[0], game.deal, as_vectors(game.balls, WIDTH)
    actions, revives, has_groups = settings.states, settings.revive_all, settings.has_groups
    rule, amounts = rule_of(game, 0), game.amounts
    for learner in range(learners):
        lane = deal.learning[learner]
        if has_groups:
            receiver = game.agents[deal.receiver[first + lane]]
            if not _learns(game, receiver) or deal.heard_slot[lane] == BLACK:
                continue
            rule, amounts = rule_of(game, receiver.group), game.amounts + 4 * receiver.group
        his, own, other = (
            vectors + deal.receiver_urn[lane],
            amounts[2 * deal.won[lane]],
            amounts[2 * deal.won[lane] + 1],
        )
        if urns.update(his, rows, actions, deal.action[lane], own, other, revives, rule):
            urns.refill(his, rows, actions, rule)


@inlined
def _train_senders(game: Game, first: int, learners: int) -> None:
    deal, vectors, has_groups = game.deal, as_vectors(game.balls, WIDTH), game.settings[0].has_groups
    rule, amounts = rule_of(game, 0), game.amounts
    for learner in range(learners):
        lane = deal.learning[learner]
        sender = game.agents[deal.sender[first + lane]]
        if has_groups:
            if not _learns(game, sender):
                continue
            rule, amounts = rule_of(game, sender.group), game.amounts + 4 * sender.group
        hers, own, other = vectors + deal.own_urn[lane], amounts[2 * deal.won[lane]], amounts[2 * deal.won[lane] + 1]
        if urns.update(hers, rows_in_use(sender), sender.size, deal.said_slot[lane], own, other, True, rule):
            urns.refill(hers, rows_in_use(sender), 1, rule)
        lexicons.note_living(game, deal.sender[first + lane], deal.state[first + lane])


@subroutine
def _couple(game: Game, first: int, learners: int, is_hers: bool) -> None:
    """A success also trains the sender to hear what she said, and the receiver to say what he heard."""
    settings, deal = game.settings[0], game.deal
    for learner in range(learners):
        lane = deal.learning[learner]
        member = deal.sender[first + lane] if is_hers else deal.receiver[first + lane]
        agent = game.agents[member]
        state, slot = deal.state[first + lane], deal.said_slot[lane] if is_hers else deal.heard_slot[lane]
        if deal.won[lane] and _learns(game, agent) and slot != BLACK:
            urn = (
                receiver_urn(game.balls, agent, slot, settings.action_rows)
                if is_hers
                else sender_urn(game.balls, agent, state)
            )
            rows, drawn = (settings.action_rows, int(state)) if is_hers else (rows_in_use(agent), int(slot))
            urns.reward(
                urn, rows, drawn, settings.coupling * keys_of(game, agent.group)[ALPHA], rule_of(game, agent.group)
            )
            lexicons.note_living(game, member, state)


@inlined
def _forget_extinct(game: Game, first: int, learners: int) -> None:
    deal, has_groups, forgetters = game.deal, game.settings[0].has_groups, 0
    for learner in range(learners):
        lane = deal.learning[learner]
        sender = game.agents[deal.sender[first + lane]]
        if has_groups and not _learns(game, sender):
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
        for member in deal.sender[first + lane], deal.receiver[first + lane]:
            agent = game.agents[member]
            lexicons.note_living(game, member, state)
            if _learns(game, agent) and lexicons.extinct_slot(game, member, 0, rows_in_use(agent)) < agent.size:
                lexicons.forget_extinct(game, member)


@subroutine
def _call_rule(game: Game, agent: Record, urn: Span, chosen: int, role: Role, step: int) -> None:
    learning = game.learning
    learning.urn[0] = (address_of(urn) - address_of(game.balls)) // (8 * WIDTH)
    learning.chosen[0], learning.group[0] = chosen, agent.group
    apply_rule_file(game, as_vectors(game.balls, WIDTH), 1, role, step)
