"""Deals what chance decides about a play before any urn is touched: partners, state and both draws.

Each loop is flat and free of branches, so that the compiler turns it into vector code.
"""

import numpy as np

from tuisig.engines.compiling import inlined, subroutine
from tuisig.engines.signaling.layout import DEALT, Game
from tuisig.engines.signaling.urns import draw
from tuisig.engines.streams import GOLDEN, uniform
from tuisig.engines.vectors import as_vectors

# A play's positions in its run's stream.
STATE, MESSAGE, ACTION, LINK, NOISE, GARBLE = range(6)
PER_PLAY = 7  # odd, so that each purpose meets all keys


@subroutine
def seat(game: Game, lanes: int, turns: int) -> None:
    """Prepares the deal for the runs that it names."""
    rules, deal = game.rules[0], game.deal
    for lane in range(lanes):
        run = deal.run[lane]
        deal.wins[lane] = 0
        for turn in range(min(turns, DEALT // lanes)):
            i = turn * lanes + lane
            deal.turn[i] = turn
            deal.key[i] = game.runs[run].key + turn * PER_PLAY * GOLDEN
            deal.first_agent[i] = deal.sender[i] = deal.receiver[i] = run * rules.population
            deal.first_link[i] = run * rules.links * rules.own_links


@subroutine
def deal_plays(game: Game, step: int, plays: int) -> None:
    rules, deal = game.rules[0], game.deal
    position, states = step * PER_PLAY, rules.states
    for i in range(plays):
        deal.state[i] = np.int32(uniform(deal.key[i], position + STATE) * states)
        deal.message_chance[i] = uniform(deal.key[i], position + MESSAGE)
        deal.action_chance[i] = uniform(deal.key[i], position + ACTION)
    if rules.has_prior:
        for i in range(plays):
            chance = uniform(deal.key[i], position + STATE)
            deal.state[i] = draw(as_vectors(game.prior_urn, 8), (states + 7) // 8, chance)
    if not rules.network_pair:
        _deal_partners(game, step, plays)


@inlined
def _deal_partners(game: Game, step: int, plays: int) -> None:
    rules, deal = game.rules[0], game.deal
    links, others = float(rules.links), float(rules.agents - 1)
    if rules.schedule_rounds:
        played = (step - rules.links_since) % rules.links
        for i in range(plays):
            link = played + deal.turn[i]
            deal.link[i] = link - np.floor(link / links) * links
    else:
        for i in range(plays):
            deal.link[i] = np.floor(uniform(deal.key[i], step * PER_PLAY + LINK) * links)
    if rules.stores_links:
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
