"""A play with invention and extinction (Mühlenbernd, Nick and Adam 2012, section 4; Skyrms 2010)."""

from tuisig.engines.compiling import inlined, subroutine
from tuisig.engines.signaling import urns
from tuisig.engines.signaling.layout import Game, add_score, receiver_urn, sender_urn, words_of
from tuisig.engines.spans import Record, Span
from tuisig.engines.vectors import as_vectors, first, lane_numbers, zero
from tuisig.engines.words import NO_WORD

WIDTH = 8
BLACK = 0  # the black ball's slot; for a receiver, a word that he does not know


@inlined
def play(game: Game, i: int, lane: int, action_rows: int) -> None:
    rules, deal = game.rules[0], game.deal[0]
    sender, receiver, state = game.agents[deal.sender[i]], game.agents[deal.receiver[i]], deal.state[i]
    said = urns.draw(_sender_urn(game, sender, state), _rows(sender), deal.message_chance[i])
    word = game.balls[words_of(rules, sender) + said]
    heard = _slot_of(game, receiver, word)
    if heard == BLACK:
        action = int(deal.action_chance[i] * rules.states)
    else:
        action = urns.draw(_receiver_urn(game, receiver, heard), action_rows, deal.action_chance[i])
    won = action == state
    deal.said[lane] = deal.heard[lane] = int(word)
    deal.action[lane], deal.invented[lane], deal.known[lane] = action, said == BLACK, heard != BLACK
    deal.wins[lane] += won

    if heard == BLACK:
        if said != BLACK or won:
            _score(game, i, won)
        if not won:
            return
        if said == BLACK:
            run = game.runs[deal.run[lane]]
            word = deal.said[lane] = deal.heard[lane] = run.words
            run.words += 1
            said = _adopt(game, sender, word)
        heard = said if rules.network_pair else _adopt(game, receiver, word)
    else:
        _score(game, i, won)
        if not (won | rules.heeds_failure):
            return

    amounts = game.payoffs + 4 * (state * rules.states + action)
    his, hers = _receiver_urn(game, receiver, heard), _sender_urn(game, sender, state)
    if urns.update(his, action_rows, rules.states, action, amounts[0], amounts[1], rules.revive_all, rules):
        urns.fill(his, action_rows, rules.states, rules)
    if urns.update(hers, _rows(sender), sender.size, said, amounts[0], amounts[1], True, rules):
        urns.fill(hers, _rows(sender), 1, rules)
    if rules.coupling > 0 and won:
        balls = rules.coupling * rules.alpha
        urns.update(_receiver_urn(game, sender, said), action_rows, rules.states, state, balls, 0.0, True, rules)
        _add_balls(game, receiver, state, heard, balls)
    while rules.invention_force:
        extinct = _extinct_slot(game, sender)
        if extinct == BLACK:
            break
        _forget(game, sender, extinct)


@inlined
def _score(game: Game, i: int, won: bool) -> None:
    add_score(game, game.deal[0].sender[i], won)
    if not game.rules[0].network_pair:
        add_score(game, game.deal[0].receiver[i], won)


@inlined
def _rows(agent: Record) -> int:
    return int((agent.size + WIDTH - 1) >> 3)


@inlined
def _sender_urn(game: Game, agent: Record, state: int) -> Span:
    return as_vectors(game.balls + sender_urn(game.rules[0], agent, state), WIDTH)


@inlined
def _receiver_urn(game: Game, agent: Record, slot: int) -> Span:
    return as_vectors(game.balls + receiver_urn(game.rules[0], agent, slot), WIDTH)


@inlined
def _slot_of(game: Game, agent: Record, word: float) -> int:
    words, slot = as_vectors(game.balls + words_of(game.rules[0], agent), WIDTH), BLACK
    for row in range(_rows(agent) - 1, -1, -1):
        lane = first(words[row] == word)
        slot = row * WIDTH + lane if lane < WIDTH else slot
    return slot


@inlined
def _extinct_slot(game: Game, agent: Record) -> int:
    """A message that is 0 in all her sender urns, if there is one."""
    urn = _sender_urn(game, agent, 0)
    for row in range(_rows(agent)):
        balls, slots = zero(urn), lane_numbers(urn) + row * WIDTH
        for state in range(game.rules[0].states):
            balls += urn[state * (agent.rows + 1) + row + 1]
        lane = first((balls == 0.0) & (slots > 0.0) & (slots < agent.size))
        if lane < WIDTH:
            return int(row * WIDTH + lane)
    return BLACK


@inlined
def _add_balls(game: Game, agent: Record, state: int, slot: int, balls: float) -> None:
    urn = _sender_urn(game, agent, state)
    if urns.update(urn, _rows(agent), agent.size, slot, balls, 0.0, True, game.rules[0]):
        urns.fill(urn, _rows(agent), 1, game.rules[0])


@subroutine
def _adopt(game: Game, agent: Record, word: float) -> int:
    rules = game.rules[0]
    if agent.size > rules.memory:
        _forget(game, agent, _weakest_slot(game, agent))
    if agent.size == agent.slots:
        _grow(game, agent)
    slot, words = int(agent.size), game.balls + words_of(rules, agent)
    agent.size += 1
    adopted = words + agent.slots
    adopted[BLACK] += 1  # her count of adoptions
    words[slot], adopted[slot] = word, adopted[BLACK]
    urns.fill(_receiver_urn(game, agent, slot), rules.action_rows, rules.states, rules)
    for state in range(rules.states):
        _add_balls(game, agent, state, slot, rules.new_balls)
    return slot


@inlined
def _weakest_slot(game: Game, agent: Record) -> int:
    """The message with the fewest balls; of several, the one that she has known longest."""
    rules = game.rules[0]
    adopted = game.balls + (words_of(rules, agent) + agent.slots)
    weakest, fewest = BLACK, 1e300
    for slot in range(1, agent.size):
        balls = 0.0
        for state in range(rules.states):
            balls += game.balls[sender_urn(rules, agent, state) + WIDTH + slot]
        if balls < fewest - urns.ROUNDING * fewest or (
            balls <= fewest + urns.ROUNDING * fewest and adopted[slot] < adopted[weakest]
        ):
            weakest, fewest = slot, balls
    return weakest


@subroutine
def _forget(game: Game, agent: Record, slot: int) -> None:
    """Moves her last message into the slot."""
    rules, words = game.rules[0], game.balls + words_of(game.rules[0], agent)
    agent.size -= 1
    end = agent.size
    words[slot], words[agent.slots + slot] = words[end], words[agent.slots + end]
    words[end] = NO_WORD
    _copy(_receiver_urn(game, agent, slot), _receiver_urn(game, agent, end), rules.action_rows + 1)
    for state in range(rules.states):
        weights = game.balls + (sender_urn(rules, agent, state) + WIDTH)
        weights[slot] = weights[end]
        weights[end] = 0
        _add_balls(game, agent, state, BLACK, 0.0)  # sums and rescales


@inlined
def _grow(game: Game, agent: Record) -> None:
    """Moves her lexicon to the end of the arena, with twice the slots."""
    rules, arena, rows = game.rules[0], game.arena[0], agent.rows
    old_senders, old_receivers = _sender_urn(game, agent, 0), _receiver_urn(game, agent, 0)
    old_words = as_vectors(game.balls + words_of(rules, agent), WIDTH)
    agent.start, agent.rows, agent.slots = arena.used, 2 * rows, 2 * agent.slots
    arena.used = words_of(rules, agent) + 2 * agent.slots
    arena.largest = max(arena.largest, arena.used - agent.start)
    for state in range(rules.states):
        _copy(_sender_urn(game, agent, state), old_senders + state * (rows + 1), rows + 1)
    _copy(_receiver_urn(game, agent, 0), old_receivers, agent.size * (rules.action_rows + 1))
    words = as_vectors(game.balls + words_of(rules, agent), WIDTH)
    for row in range(rows):
        words[row], words[rows + row] = old_words[row], zero(words) + NO_WORD
        words[2 * rows + row] = old_words[rows + row]


@inlined
def _copy(target: Span, source: Span, rows: int) -> None:
    for row in range(rows):
        target[row] = source[row]
