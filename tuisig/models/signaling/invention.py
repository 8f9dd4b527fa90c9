"""A play with invention and extinction (Mühlenbernd, Nick and Adam 2012, section 4; Skyrms 2010)."""

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.vectors import as_vectors
from tuisig.models.signaling import lexicons, training
from tuisig.models.signaling.layout import Game
from tuisig.models.signaling.lexicons import BLACK, WIDTH, receiver_place, rows_in_use, sender_place
from tuisig.models.signaling.scores import add_score
from tuisig.rules import urns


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
        training.train(game, first, learners, action_rows)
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
        won, known = deal.won[lane], deal.known[lane]
        counts = won | (1 - deal.invented[lane])
        deal.wins[lane] += won
        add_score(game, deal.sender[first + lane], won, counts, ring)
        if not is_pair:
            add_score(game, deal.receiver[first + lane], won, counts, ring)
        deal.adopting[adopters] = deal.learning[learners] = lane
        adopters += won & ~known
        learners += won | (known & heeds_failure)
    return adopters, learners


@subroutine
def _share_word(game: Game, i: int, lane: int) -> None:
    """After a lucky guess, whoever does not know the word adopts it. Who does not learn coins no word."""
    deal = game.deal
    sender, receiver = game.agents[deal.sender[i]], game.agents[deal.receiver[i]]
    if deal.said_slot[lane] == BLACK:
        if not lexicons.learns(game, sender):
            return
        run = game.runs[deal.run[lane]]
        deal.said[lane] = run.words
        run.words += 1
        deal.said_slot[lane] = lexicons.adopt(game, deal.sender[i], deal.said[lane])
    if game.settings[0].network_pair:
        deal.heard_slot[lane] = deal.said_slot[lane]
    elif lexicons.learns(game, receiver):
        deal.heard_slot[lane] = lexicons.adopt(game, deal.receiver[i], deal.said[lane])
    # A lexicon that grew has moved.
    deal.own_urn[lane] = sender_place(sender, deal.state[i])
    deal.receiver_urn[lane] = receiver_place(receiver, deal.heard_slot[lane], game.settings[0].action_rows)
