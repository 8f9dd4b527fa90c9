"""Deals what chance decides about a play before any urn is touched: partners, state and both draws.

Each loop is flat and free of branches, so that the compiler turns it into vector code.
"""

import numpy as np

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.vectors import as_vectors
from tuisig.core.streams import GOLDEN, uniform
from tuisig.models.signaling.layout import DEALT, Game
from tuisig.population.weighted_draws import draw_link
from tuisig.rules.urns import draw

# A play's positions in its run's stream.
STATE, MESSAGE, ACTION, LINK, NOISE, GARBLE = range(6)
PER_PLAY = 7  # odd, so that each purpose meets all keys


@subroutine
def seat(game: Game, lanes: int, turns: int) -> None:
    """Prepares the deal for the runs that it names."""
    settings, deal = game.settings[0], game.deal
    for lane in range(lanes):
        run = deal.run[lane]
        deal.wins[lane] = 0
        for turn in range(min(turns, DEALT // lanes)):
            i = turn * lanes + lane
            deal.turn[i] = turn
            deal.key[i] = game.runs[run].key + turn * PER_PLAY * GOLDEN
            deal.first_agent[i] = deal.sender[i] = deal.receiver[i] = run * settings.population
            deal.first_link[i] = run * settings.links * settings.own_links


@subroutine
def deal_plays(game: Game, step: int, plays: int) -> None:
    settings, deal = game.settings[0], game.deal
    position, states = step * PER_PLAY, settings.states
    for i in range(plays):
        deal.state[i] = np.int32(uniform(deal.key[i], position + STATE) * states)
        deal.message_chance[i] = uniform(deal.key[i], position + MESSAGE)
        deal.action_chance[i] = uniform(deal.key[i], position + ACTION)
    if settings.has_prior:
        for i in range(plays):
            chance = uniform(deal.key[i], position + STATE)
            deal.state[i] = draw(as_vectors(game.prior_urn, 8), (states + 7) // 8, chance)
    if not settings.network_pair:
        _deal_partners(game, step, plays)


@inlined
def _deal_partners(game: Game, step: int, plays: int) -> None:
    settings, deal = game.settings[0], game.deal
    links, others = float(settings.links), float(settings.agents - 1)
    if settings.schedule_rounds:
        played = (step - settings.links_since) % settings.links
        for i in range(plays):
            link = played + deal.turn[i]
            deal.link[i] = link - np.floor(link / links) * links
    elif settings.weighted:
        for i in range(plays):
            deal.link[i] = draw_link(game.link_aliases, 0, settings.links, uniform(deal.key[i], step * PER_PLAY + LINK))
    else:
        for i in range(plays):
            deal.link[i] = np.floor(uniform(deal.key[i], step * PER_PLAY + LINK) * links)
    if settings.stores_links:
        for i in range(plays):
            stored = deal.first_link[i] + int(deal.link[i])
            deal.sender[i] = deal.first_agent[i] + game.senders[stored]
            deal.receiver[i] = deal.first_agent[i] + game.receivers[stored]
    else:
        for i in range(plays):
            sender = np.floor(deal.link[i] / others)
            other = deal.link[i] - sender * others
            deal.sender[i] = deal.first_agent[i] + np.int32(sender)
            deal.receiver[i] = deal.first_agent[i] + np.int32(other + (other >= sender))
