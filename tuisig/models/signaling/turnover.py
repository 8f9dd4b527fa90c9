"""Replaces agents by blank ones."""

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import width_of
from tuisig.core.words import NO_WORD
from tuisig.models.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.population.membership import NOBODY, leaver
from tuisig.rules import urns
from tuisig.rules.updates import rule_of


@inlined
def renew(game: Game, vectors: Span, lanes: int, step: int) -> None:
    settings, deal = game.settings[0], game.deal
    for lane in range(lanes):
        run = deal.run[lane]
        agent = leaver(
            deal.key[lane], step, settings.turnover, game.learners, run * settings.learners, settings.learners
        )
        if agent != NOBODY:
            _blank(game, vectors, run * settings.population + agent)


@subroutine
def _blank(game: Game, vectors: Span, member: int) -> None:
    settings, agent, width = game.settings[0], game.agents[member], width_of(vectors)
    rule = rule_of(game, agent.group)
    if game.learning[0].wants_values:
        for place in range(agent.senders, agent.words):
            game.values[place] = 0
    if not settings.invention_none:
        for slot in range(agent.size):
            game.balls[agent.words + slot] = NO_WORD
        agent.size = 1
    for state in range(settings.states):
        urns.fill(vectors + sender_urn(settings, agent, state) // width, agent.rows, agent.size, rule)
        if not settings.invention_none:
            game.living[member * settings.states + state] = 1
    for slot in range(agent.size):
        urns.fill(vectors + receiver_urn(settings, agent, slot) // width, settings.action_rows, settings.states, rule)
    game.scores[member].count = 0
