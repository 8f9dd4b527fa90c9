"""The payoffs that the next play can be expected to bring, where they differ from its success."""

from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.spans import Span
from tuisig.models.signaling.judging import contents
from tuisig.models.signaling.layout import Game, receiver_urn, sender_urn


@kernel
def measure_payoffs(game: Game, hearing: Span, measured: Span, wanted: Span) -> None:
    """`hearing` is working space: [message, action], summed over one sender's receivers."""
    settings = game.settings[0]
    for run in range(len(measured)):
        if not wanted[run]:
            continue
        first, row = run * settings.population, measured[run]
        starts = game.starts + run * (settings.agents + 1) * settings.own_links
        receivers = game.receivers + run * settings.links * settings.own_links
        row.expected_payoff = row.expected_receiver_payoff = 0
        hearing[:] = 0
        if not settings.stores_links:
            for agent in range(settings.population):
                _add_hearer(game, hearing, first + agent, 1.0)
        for agent in range(settings.population):
            if settings.stores_links:
                hearing[:] = 0
                for link in range(starts[agent], starts[agent + 1]):
                    weight = game.link_weights[link] if settings.weighted else 1.0
                    _add_hearer(game, hearing, first + receivers[link], weight)
            elif settings.network_complete:  # nobody plays with herself
                _add_hearer(game, hearing, first + agent, -1.0)
            hers, his = _earnings(game, hearing, first + agent)
            row.expected_payoff += hers / settings.links
            row.expected_receiver_payoff += his / settings.links
            if settings.network_complete:
                _add_hearer(game, hearing, first + agent, 1.0)


@inlined
def _add_hearer(game: Game, hearing: Span, member: int, weight: float) -> None:
    settings, agent = game.settings[0], game.agents[member]
    for action in range(settings.states):
        garbled = 0.0
        for message in range(settings.messages):
            actions, total = contents(game, receiver_urn(settings, agent, message))
            hearing[message, action] += weight * (1 - settings.noise) * (actions[action] / total)
            garbled += actions[action] / total / settings.messages
        for message in range(settings.messages):
            hearing[message, action] += weight * settings.noise * garbled


@inlined
def _earnings(game: Game, hearing: Span, member: int) -> tuple[float, float]:
    settings, hers, his = game.settings[0], 0.0, 0.0
    for state in range(settings.states):
        messages, total = contents(game, sender_urn(settings, game.agents[member], state))
        for message in range(settings.messages):
            for action in range(settings.states):
                chance = game.prior[state] * (messages[message] / total) * hearing[message, action]
                both = game.payoffs + 2 * (state * settings.states + action)
                hers += chance * (both[0] - game.costs[message])
                his += chance * both[1]
    return hers, his
