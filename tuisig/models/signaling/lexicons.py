"""An agent's changing set of messages under invention: how she adopts one, forgets one, and makes room."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel, rare, subroutine
from tuisig.core.simd.addresses import length_of
from tuisig.core.simd.integers import lowest_bit
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import as_bits, as_vectors, first, lane_at, where, zero
from tuisig.core.words import NO_WORD
from tuisig.models.signaling.layout import Game
from tuisig.rules import urns
from tuisig.rules.updates import LEARNS, keys_of, rule_of

WIDTH = 8
BLACK = 0  # the black ball's slot; for a receiver, a word that he does not know
NOTED_ROWS = 64 // WIDTH  # those that `living` has bits for


@inlined
def learns(game: Game, agent: Record) -> bool:
    return bool(keys_of(game, agent.group)[LEARNS])


@inlined
def rows_in_use(agent: Record) -> int:
    return int((agent.size + WIDTH - 1) >> 3)


@inlined
def sender_place(agent: Record, state: int) -> int:
    """In vectors from the start of `balls`, or of `values`."""
    return int((agent.senders >> 3) + state * (agent.rows + 1))


@inlined
def receiver_place(agent: Record, slot: int, action_rows: int) -> int:
    return int((agent.receivers >> 3) + slot * (action_rows + 1))


@inlined
def sender_urn(numbers: Span, agent: Record, state: int) -> Span:
    return as_vectors(numbers, WIDTH) + sender_place(agent, state)


@inlined
def receiver_urn(numbers: Span, agent: Record, slot: int, action_rows: int) -> Span:
    return as_vectors(numbers, WIDTH) + receiver_place(agent, slot, action_rows)


@inlined
def slot_of(game: Game, agent: Record, word: float) -> int:
    words, slot = as_vectors(game.balls + agent.words, WIDTH), BLACK
    for row in range(rows_in_use(agent) - 1, -1, -1):
        lane = first(words[row] == word)
        slot = row * WIDTH + lane if lane < WIDTH else slot
    return slot


@inlined
def note_living(game: Game, member: int, state: int) -> None:
    """Call it whenever a sender urn has changed."""
    agent, bits = game.agents[member], 0
    urn = sender_urn(game.balls, agent, state)
    for row in range(min(rows_in_use(agent), NOTED_ROWS), 0, -1):
        bits = bits << WIDTH | as_bits(urn[row] > 0.0)
    game.living[member * game.settings[0].states + state] = bits


@inlined
def extinct_slot(game: Game, member: int, start: int, end: int) -> int:
    """The first slot, other than black, that is 0 in all her sender urns. It is her `size` or more if none is.

    Past the noted rows, it looks only in those from `start` to `end`.
    """
    states, living = game.settings[0].states, 1 << BLACK
    for state in range(states):
        living |= game.living[member * states + state]
    if living != -1:
        return int(lowest_bit(~living))
    return _later_extinct_slot(game, game.agents[member], max(start, NOTED_ROWS), end)


@subroutine
def _later_extinct_slot(game: Game, agent: Record, start: int, end: int) -> int:
    urn = sender_urn(game.balls, agent, 0)
    for row in range(start, end):
        balls = zero(urn)
        for state in range(game.settings[0].states):
            balls += urn[state * (agent.rows + 1) + row + 1]
        if first(balls == 0.0) < WIDTH:
            return int(row * WIDTH + first(balls == 0.0))
    return int(agent.size)


@subroutine
def forget_extinct(game: Game, member: int) -> None:
    agent = game.agents[member]
    slot = extinct_slot(game, member, 0, rows_in_use(agent))
    while slot < agent.size:
        _forget(game, agent, slot)
        for state in range(game.settings[0].states):
            note_living(game, member, state)
        slot = extinct_slot(game, member, slot >> 3, rows_in_use(agent))
    _rescale(game, member)


@subroutine
def _rescale(game: Game, member: int) -> None:
    agent = game.agents[member]
    rule = rule_of(game, agent.group)
    for state in range(game.settings[0].states):
        urn = sender_urn(game.balls, agent, state)
        if urns.update(urn, rows_in_use(agent), agent.size, BLACK, 0.0, 0.0, True, rule):
            urns.refill(urn, rows_in_use(agent), 1, rule)
        note_living(game, member, state)


@subroutine
def adopt(game: Game, member: int, word: float) -> int:
    agent = game.agents[member]
    settings, rule = game.settings[0], rule_of(game, agent.group)
    if agent.size > settings.memory:
        _forget_weakest(game, member)
    if agent.size == agent.rows * WIDTH:
        _grow(game, agent)
    slot, adopted = int(agent.size), _adoptions(game, agent)
    agent.size += 1
    adopted[BLACK] += 1
    game.balls[agent.words + slot], adopted[slot] = word, adopted[BLACK]
    urns.fill(receiver_urn(game.balls, agent, slot, settings.action_rows), settings.action_rows, settings.states, rule)
    for state in range(settings.states):
        urns.reward(sender_urn(game.balls, agent, state), rows_in_use(agent), slot, settings.new_balls, rule)
        note_living(game, member, state)
    return slot


@inlined
def _adoptions(game: Game, agent: Record) -> Span:
    """By slot, how many messages she had adopted with that one; in the black ball's slot, by now."""
    return game.balls + (agent.words + agent.rows * WIDTH)


@rare
def _forget_weakest(game: Game, member: int) -> None:
    """The message with the fewest balls; of several, the one that she has known longest."""
    agent = game.agents[member]
    adopted, weakest, fewest = _adoptions(game, agent), BLACK, 0.0
    for slot in range(1, agent.size):
        balls = 0.0
        for state in range(game.settings[0].states):
            balls += urns.weights_of(sender_urn(game.balls, agent, state))[slot]
        is_tie = abs(balls - fewest) <= urns.ROUNDING * fewest
        if slot == 1 or (adopted[slot] < adopted[weakest] if is_tie else balls < fewest):
            weakest, fewest = slot, balls
    _forget(game, agent, weakest)
    _rescale(game, member)


@subroutine
def _forget(game: Game, agent: Record, slot: int) -> None:
    """Moves her last message into the slot. Her sender urns then need to be rescaled."""
    words, adopted, rows = game.balls + agent.words, _adoptions(game, agent), game.settings[0].action_rows
    agent.size -= 1
    end = agent.size
    words[slot], adopted[slot] = words[end], adopted[end]
    words[end] = NO_WORD
    for layer in range(_layers(game)):
        numbers = game.values if layer else game.balls
        emptied, moved = receiver_urn(numbers, agent, end, rows), receiver_urn(numbers, agent, slot, rows)
        for row in range(rows + 1):
            moved[row] = emptied[row]
            emptied[row] = zero(emptied)
        for state in range(game.settings[0].states):
            # By whole rows, since a row that is read just after one of its numbers was written stalls the processor.
            urn = sender_urn(numbers, agent, state)
            urn[1 + (slot >> 3)] = where(lane_at(urn, slot & 7), urns.weights_of(urn)[end], urn[1 + (slot >> 3)])
            urn[1 + (end >> 3)] = where(lane_at(urn, end & 7), 0.0, urn[1 + (end >> 3)])


@inlined
def _layers(game: Game) -> int:
    """A rule file's `values` move with the balls."""
    return 2 if game.learning[0].wants_values else 1


@rare
def _grow(game: Game, agent: Record) -> None:
    """Moves her lexicon to the end of the arena, with twice the slots."""
    settings, arena, rows = game.settings[0], game.arena[0], agent.rows
    old_senders, old_receivers = agent.senders, agent.receivers
    old_words = as_vectors(game.balls + agent.words, WIDTH)
    agent.senders, agent.rows = arena.used, 2 * rows
    agent.receivers = agent.senders + settings.states * (agent.rows + 1) * WIDTH
    agent.words = agent.receivers + agent.rows * WIDTH * (settings.action_rows + 1) * WIDTH
    arena.used = agent.words + 2 * agent.rows * WIDTH
    arena.largest = max(arena.largest, arena.used - agent.senders)
    for layer in range(_layers(game)):
        numbers = game.values if layer else game.balls
        for state in range(settings.states):
            old_urn = as_vectors(numbers + old_senders, WIDTH) + state * (rows + 1)
            _copy(sender_urn(numbers, agent, state), old_urn, rows + 1)
        old_urns = as_vectors(numbers + old_receivers, WIDTH)
        _copy(receiver_urn(numbers, agent, 0, 0), old_urns, agent.size * (settings.action_rows + 1))
    words = as_vectors(game.balls + agent.words, WIDTH)
    for row in range(rows):
        words[row], words[rows + row] = old_words[row], zero(words) + NO_WORD
        words[2 * rows + row] = old_words[rows + row]


@inlined
def _copy(target: Span, source: Span, rows: int) -> None:
    for row in range(rows):
        target[row] = source[row]


@kernel
def pack(game: Game, new: Game) -> None:
    """Copies the lexicons into a new arena, without the gaps that they left when they grew."""
    used = 0
    for index in range(length_of(game, "agents")):
        agent = game.agents[index]
        length, shift = agent.words + 2 * agent.rows * WIDTH - agent.senders, agent.senders - used
        for layer in range(_layers(game)):
            source, target = (game.values, new.values) if layer else (game.balls, new.balls)
            _copy(as_vectors(target + used, WIDTH), as_vectors(source + agent.senders, WIDTH), length // WIDTH)
        agent.senders, agent.receivers, agent.words = used, agent.receivers - shift, agent.words - shift
        used += length
    game.arena[0].used = used
