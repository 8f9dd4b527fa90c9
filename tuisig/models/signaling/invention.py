"""A play with invention and extinction (Mühlenbernd, Nick and Adam 2012, section 4; Skyrms 2010)."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import as_numbers, as_vectors, first, lanes_below, where, zero
from tuisig.core.words import NO_WORD
from tuisig.models.signaling import urns
from tuisig.models.signaling.layout import Game
from tuisig.models.signaling.scores import add_score

WIDTH = 8
BLACK = 0  # the black ball's slot; for a receiver, a word that he does not know


@inlined
def play(game: Game, first: int, lanes: int, action_rows: int) -> bool:
    """Plays one dealt play in each lane. Tells whether anyone adopted a message."""
    settings, deal, adopted = game.settings[0], game.deal, False
    for lane in range(lanes):
        sender, i = game.agents[deal.sender[first + lane]], first + lane
        deal.said_slot[lane] = urns.draw(
            _sender_urn(game, sender, deal.state[i]), _rows(sender), deal.message_chance[i]
        )
        deal.said[lane] = int(game.balls[sender.words + deal.said_slot[lane]])
    for lane in range(lanes):
        receiver, i = game.agents[deal.receiver[first + lane]], first + lane
        heard = deal.heard_slot[lane] = _slot_of(game, receiver, deal.said[lane])
        # The black ball's slot has a receiver urn that stays even, so a guess is a draw like any other.
        deal.action[lane] = urns.draw(
            _receiver_urn(game, receiver, heard, action_rows), action_rows, deal.action_chance[i]
        )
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
        if won | ((heard != BLACK) & settings.heeds_failure):
            _learn(game, i, lane, action_rows)
    return adopted


@subroutine
def _share_word(game: Game, i: int, lane: int) -> None:
    """After a lucky guess, whoever does not know the word adopts it."""
    deal = game.deal
    if deal.said_slot[lane] == BLACK:
        run = game.runs[deal.run[lane]]
        deal.said[lane] = run.words
        run.words += 1
        deal.said_slot[lane] = deal.heard_slot[lane] = _adopt(game, game.agents[deal.sender[i]], deal.said[lane])
    if not game.settings[0].network_pair:
        deal.heard_slot[lane] = _adopt(game, game.agents[deal.receiver[i]], deal.said[lane])


@inlined
def _learn(game: Game, i: int, lane: int, action_rows: int) -> None:
    settings, deal = game.settings[0], game.deal
    sender, receiver, state = game.agents[deal.sender[i]], game.agents[deal.receiver[i]], deal.state[i]
    said, heard, action = deal.said_slot[lane], deal.heard_slot[lane], deal.action[lane]
    rule, amounts = urns.rule_of(settings), game.payoffs + 4 * (state * settings.states + action)
    own, other, rows = amounts[0], amounts[1], _rows(sender)
    his, hers = _receiver_urn(game, receiver, heard, action_rows), _sender_urn(game, sender, state)
    if urns.update(his, action_rows, settings.states, action, own, other, settings.revive_all, rule):
        urns.fill(his, action_rows, settings.states, rule)
    if urns.update(hers, rows, sender.size, said, own, other, True, rule):
        urns.fill(hers, rows, 1, rule)
    if settings.coupling > 0 and action == state:
        balls = settings.coupling * settings.alpha
        urns.reward(_receiver_urn(game, sender, said, action_rows), action_rows, state, balls, rule)
        urns.reward(_sender_urn(game, receiver, state), _rows(receiver), heard, balls, rule)
    # When all other messages have just gained, only the one that she said can have died.
    start, end = (said >> 3, (said >> 3) + 1) if rows > 4 and other > 0 else (0, rows)
    if settings.invention_force and _extinct_slot(game, sender, start, end) != BLACK:
        _forget_extinct(game, sender)


@inlined
def _rows(agent: Record) -> int:
    return int((agent.size + WIDTH - 1) >> 3)


@inlined
def _sender_urn(game: Game, agent: Record, state: int) -> Span:
    return as_vectors(game.balls + agent.senders, WIDTH) + state * (agent.rows + 1)


@inlined
def _receiver_urn(game: Game, agent: Record, slot: int, action_rows: int) -> Span:
    return as_vectors(game.balls + agent.receivers, WIDTH) + slot * (action_rows + 1)


@inlined
def _slot_of(game: Game, agent: Record, word: float) -> int:
    words, slot = as_vectors(game.balls + agent.words, WIDTH), BLACK
    for row in range(_rows(agent) - 1, -1, -1):
        lane = first(words[row] == word)
        slot = row * WIDTH + lane if lane < WIDTH else slot
    return slot


@inlined
def _extinct_slot(game: Game, agent: Record, start: int, end: int) -> int:
    """A message in these rows that is 0 in all her sender urns, if there is one."""
    urn = _sender_urn(game, agent, 0)
    for row in range(start, end):
        balls = where(lanes_below(urn, 1 - row * WIDTH), 1.0, zero(urn))  # black never goes
        for state in range(game.settings[0].states):
            balls += urn[state * (agent.rows + 1) + row + 1]
        slot: int = row * WIDTH + first(balls == 0.0)
        if slot < min(agent.size, (row + 1) * WIDTH):
            return slot
    return BLACK


@subroutine
def _forget_extinct(game: Game, agent: Record) -> None:
    slot = _extinct_slot(game, agent, 0, _rows(agent))
    while slot != BLACK:
        _forget(game, agent, slot)
        slot = _extinct_slot(game, agent, slot >> 3, _rows(agent))
    _rescale(game, agent)


@subroutine
def _rescale(game: Game, agent: Record) -> None:
    rule = urns.rule_of(game.settings[0])
    for state in range(game.settings[0].states):
        urn = _sender_urn(game, agent, state)
        if urns.update(urn, _rows(agent), agent.size, BLACK, 0.0, 0.0, True, rule):
            urns.fill(urn, _rows(agent), 1, rule)


@subroutine
def _adopt(game: Game, agent: Record, word: float) -> int:
    settings, rule = game.settings[0], urns.rule_of(game.settings[0])
    if agent.size > settings.memory:
        _forget(game, agent, _weakest_slot(game, agent))
        _rescale(game, agent)
    if agent.size == agent.rows * WIDTH:
        _grow(game, agent)
    slot, adopted = int(agent.size), _adoptions(game, agent)
    agent.size += 1
    adopted[BLACK] += 1
    game.balls[agent.words + slot], adopted[slot] = word, adopted[BLACK]
    urns.fill(_receiver_urn(game, agent, slot, settings.action_rows), settings.action_rows, settings.states, rule)
    for state in range(settings.states):
        urns.reward(_sender_urn(game, agent, state), _rows(agent), slot, settings.new_balls, rule)
    return slot


@inlined
def _adoptions(game: Game, agent: Record) -> Span:
    """By slot, how many messages she had adopted with that one; in the black ball's slot, by now."""
    return game.balls + (agent.words + agent.rows * WIDTH)


@inlined
def _weakest_slot(game: Game, agent: Record) -> int:
    """The message with the fewest balls; of several, the one that she has known longest."""
    adopted, weakest, fewest = _adoptions(game, agent), BLACK, 1e300
    for slot in range(1, agent.size):
        balls = 0.0
        for state in range(game.settings[0].states):
            balls += as_numbers(_sender_urn(game, agent, state))[WIDTH + slot]
        is_tie = abs(balls - fewest) <= urns.ROUNDING * fewest
        if adopted[slot] < adopted[weakest] if is_tie else balls < fewest:
            weakest, fewest = slot, balls
    return weakest


@inlined
def _forget(game: Game, agent: Record, slot: int) -> None:
    """Moves her last message into the slot. Her sender urns then need to be rescaled."""
    words, adopted, rows = game.balls + agent.words, _adoptions(game, agent), game.settings[0].action_rows
    agent.size -= 1
    end = agent.size
    words[slot], adopted[slot] = words[end], adopted[end]
    words[end] = NO_WORD
    _copy(_receiver_urn(game, agent, slot, rows), _receiver_urn(game, agent, end, rows), rows + 1)
    for state in range(game.settings[0].states):
        weights = as_numbers(_sender_urn(game, agent, state) + 1)
        weights[slot] = weights[end]
        weights[end] = 0


@inlined
def _grow(game: Game, agent: Record) -> None:
    """Moves her lexicon to the end of the arena, with twice the slots."""
    settings, arena, rows = game.settings[0], game.arena[0], agent.rows
    old_senders, old_receivers = _sender_urn(game, agent, 0), _receiver_urn(game, agent, 0, 0)
    old_words = as_vectors(game.balls + agent.words, WIDTH)
    agent.senders, agent.rows = arena.used, 2 * rows
    agent.receivers = agent.senders + settings.states * (agent.rows + 1) * WIDTH
    agent.words = agent.receivers + agent.rows * WIDTH * (settings.action_rows + 1) * WIDTH
    arena.used = agent.words + 2 * agent.rows * WIDTH
    arena.largest = max(arena.largest, arena.used - agent.senders)
    for state in range(settings.states):
        _copy(_sender_urn(game, agent, state), old_senders + state * (rows + 1), rows + 1)
    _copy(_receiver_urn(game, agent, 0, 0), old_receivers, agent.size * (settings.action_rows + 1))
    words = as_vectors(game.balls + agent.words, WIDTH)
    for row in range(rows):
        words[row], words[rows + row] = old_words[row], zero(words) + NO_WORD
        words[2 * rows + row] = old_words[rows + row]


@inlined
def _copy(target: Span, source: Span, rows: int) -> None:
    for row in range(rows):
        target[row] = source[row]
