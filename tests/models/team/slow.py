"""A team written for plainness alone. Urns are found by the very words that were heard."""

import itertools
import random
from collections import defaultdict

import numpy as np
from scipy import stats


class SlowTeam:
    def __init__(self, parameters):
        p = self.p = parameters
        self.receiver = p.senders + p.relays
        self.types = [p.messages] * self.receiver + [p.states]
        cues = [range(p.states)] * p.senders + [list(itertools.product(range(p.messages), repeat=p.senders))]
        cues += [[(message,) for message in range(p.messages)]] * p.relays
        self.urns = [{cue: self.new_urn(player) for cue in hers} for player, hers in enumerate(cues)]
        self.values = defaultdict(float)
        self.wins = 0

    def new_urn(self, player):
        p, types = self.p, self.types[player]
        return np.full(types, p.content / types if p.rule == "bush_mosteller" else p.initial_balls)

    def cue(self, player, state, choices):
        if player < self.p.senders:
            return state
        return tuple(choices[:player]) if player == self.p.senders else (choices[player - 1],)

    def play(self, chance: random.Random):
        state, choices = chance.randrange(self.p.states), []
        for player, urns in enumerate(self.urns):
            choices += chance.choices(range(self.types[player]), urns[self.cue(player, state, choices)].tolist())
        self.learn(state, choices)

    def learn(self, state, choices):
        won = choices[-1] == state
        self.wins += won
        for player, choice in enumerate(choices):
            cue = self.cue(player, state, choices)
            if self.p.rule_file:
                self.learn_values(player, cue, choice, won)
            else:
                self.reinforce(player, cue, choice, won)

    def learn_values(self, player, cue, choice, won):
        """Q-learning."""
        self.values[player, cue, choice] += self.p.rate * (won - self.values[player, cue, choice])
        self.urns[player][cue][choice] = np.exp(self.values[player, cue, choice] / self.p.temperature)

    def reinforce(self, player, cue, choice, won):
        p = self.p
        self.urns[player][cue] *= 1 - p.forgetting
        if won and p.inhibit == "across":
            for other in self.urns[player]:
                self.update(player, other, choice, p.alpha if other == cue else -p.gamma, 0)
        elif won:
            self.update(player, cue, choice, p.alpha, -p.gamma)
        elif p.beta:
            self.update(player, cue, choice, -p.beta, p.gamma)

    def update(self, player, cue, choice, own, other):
        p, urn = self.p, self.urns[player][cue]
        change = np.where(np.arange(len(urn)) == choice, own, other)
        urn += change
        urn[(change < 0) & (urn <= p.min_balls + 1e-12)] = p.min_balls
        if not urn.any():
            urn[:] = self.new_urn(player)
        if p.rule == "bush_mosteller":
            urn *= p.content / urn.sum()

    def paths(self, state):
        """Every combination of choices, with its chance."""
        for choices in itertools.product(*map(range, self.types)):
            used = [urns[self.cue(player, state, choices)] for player, urns in enumerate(self.urns)]
            yield choices, np.prod([urn[choice] / urn.sum() for urn, choice in zip(used, choices, strict=True)])

    def success(self):
        return [sum(c for choices, c in self.paths(state) if choices[-1] == state) for state in range(self.p.states)]

    def information(self):
        reaching = defaultdict(lambda: np.zeros(self.p.states))
        for state in range(self.p.states):
            for choices, chance in self.paths(state):
                reaching[self.cue(self.receiver, state, choices)][state] += chance
        table = np.array([*reaching.values()])
        return stats.entropy(table.mean(axis=1), base=2) - stats.entropy(table, base=2, axis=0).mean()

    def code(self, state):
        choices = []
        for player, urns in enumerate(self.urns):
            choices.append(int(urns[self.cue(player, state, choices)].argmax()))
        return choices
