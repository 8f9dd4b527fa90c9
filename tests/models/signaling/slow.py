"""Signaling games written for plainness alone: an urn is a dict. It is told each play's draws."""

import itertools
import math
from collections import deque
from functools import cache

import numpy as np

from tuisig.rules.plain import PlainRule

BLACK = "black"


def chances(urn):
    return {kind: weight / sum(urn.values()) for kind, weight in urn.items()}


def entropy(probabilities):
    return -sum(p * math.log2(p) for p in probabilities if p > 0)


@cache
def plain_rule(rule, keys):
    return PlainRule(rule, dict(keys))


class Urn(dict):
    def __init__(self, weights):
        super().__init__(weights)
        self.remembered = {}  # a rule file's `values`


class Agent:
    def __init__(self, game, group, language=None):
        self.game, self.group = game, group
        words = sorted(set(language or ())) if game.invents else range(game.p.messages)
        self.says = [Urn(self.even([BLACK, *words] if game.invents else words)) for _ in game.states]
        self.hears = {word: Urn(self.even(game.states)) for word in words}
        self.scores = deque([0] * game.p.window, game.p.window)
        if language:
            for state in game.states:
                self.favour(self.says[state], [language[state]])
            for word in words:
                self.favour(self.hears[word], [state for state in game.states if language[state] == word])

    @property
    def p(self):
        return self.game.by_group[self.group]

    @property
    def learns(self):
        return self.game.p.all_groups[self.group].learns

    def even(self, kinds):
        return dict.fromkeys(
            kinds, self.p.content / len(kinds) if self.p.rule == "bush_mosteller" else self.p.initial_balls
        )

    def favour(self, urn, kinds):
        balls, conviction = sum(urn.values()), self.game.p.all_groups[self.group].conviction
        for kind in urn if 0 < len(kinds) < len(urn) else ():
            urn[kind] = balls * (
                conviction / len(kinds) if kind in kinds else (1 - conviction) / (len(urn) - len(kinds))
            )

    def settle(self, urn, is_senders):
        if not any(urn.values()):
            urn.update(self.even([BLACK] if is_senders and self.game.invents else urn))
        if self.p.rule == "bush_mosteller":
            urn.update({kind: self.p.content * chance for kind, chance in chances(urn).items()})
        if not self.p.rule_file:
            urn.update({kind: 0.0 for kind, weight in urn.items() if weight < 1e-100})

    def update(self, urn, is_senders, drawn, own, other):
        for kind, weight in urn.items():
            change = own if kind == drawn else other
            if kind != drawn and weight == 0 and not is_senders and self.p.revive == "sender":
                change = 0
            reaches_floor = change < 0 and weight + change <= self.p.min_balls + 1e-12
            urn[kind] = self.p.min_balls if reaches_floor else weight + change
        self.settle(urn, is_senders)

    def learn(self, urn, is_senders, drawn, payoff):
        p = self.p
        if p.rule_file:
            return self.call_rule(urn, is_senders, drawn, payoff)
        if p.forgetting:
            urn.update({kind: weight * (1 - p.forgetting) for kind, weight in urn.items()})
            self.settle(urn, is_senders)
        if payoff > 0:
            self.update(urn, is_senders, drawn, p.alpha * payoff, -p.gamma * payoff if p.inhibit == "urn" else 0)
            for other in self.says if is_senders else self.hears.values():
                if p.inhibit == "across" and other is not urn:
                    self.update(other, is_senders, drawn, -p.gamma * payoff, 0)
        elif p.beta > 0:
            self.update(urn, is_senders, drawn, -p.beta, p.gamma)
        return None

    def couple(self, urn, is_senders, drawn, payoff):
        if self.p.rule_file:
            self.call_rule(urn, is_senders, drawn, self.p.coupling * payoff)
        else:
            self.update(urn, is_senders, drawn, self.p.coupling * self.p.alpha, 0)

    def call_rule(self, urn, is_senders, drawn, payoff):
        weights, values = np.array([*urn.values()]), np.array([urn.remembered.get(kind, 0.0) for kind in urn])
        rule = plain_rule(self.p.rule, tuple((key, getattr(self.p, key)) for key in self.p.learning_keys))
        rule.learn(weights=weights, values=values, chosen=[*urn].index(drawn), payoff=payoff, sender=is_senders)
        urn.remembered = dict(zip(urn, values.tolist(), strict=True))
        urn.update(zip(urn, weights.tolist(), strict=True))
        self.settle(urn, is_senders)

    def forget(self, word):
        for forgetter in self.game.agents if self.p.network == "pair" else [self]:
            forgetter.hears.pop(word, None)
            for urn in forgetter.says:
                urn.pop(word, None)
                urn.remembered.pop(word, None)

    def adopt(self, word):
        if len(self.hears) == self.p.memory:
            balls = {known: sum(urn[known] for urn in self.says) for known in self.hears}
            self.forget(next(known for known in balls if balls[known] <= min(balls.values()) * (1 + 1e-12)))
            for urn in self.says:
                self.settle(urn, True)
        self.hears[word] = Urn(self.even(self.game.states))
        for urn in self.says:
            urn[word] = self.p.new_balls
            self.settle(urn, True)


class SlowGame:
    def __init__(self, parameters, groups):
        self.enter(parameters)
        self.states = range(parameters.states)
        self.invents = parameters.invention != "none"
        groups = [0, 0] if parameters.network == "pair" else groups
        self.agents = [Agent(self, group, parameters.all_groups[group].language) for group in groups]
        self.plays = self.wins = 0
        self.invented = 1 + max(max(group.language or [-1]) for group in parameters.all_groups)

    def enter(self, parameters):
        if parameters is not getattr(self, "p", None):
            self.p, self.by_group = parameters, [parameters.of_group(group) for group in parameters.all_groups]

    def payoffs(self, state, said, action):
        p = self.p
        hers = p.payoff[state][action] if p.payoff else float(action == state)
        his = p.receiver_payoff[state][action] if p.receiver_payoff else hers
        return hers - (p.costs[said] if p.costs else 0), his

    def play(self, play):
        p, sender, receiver = self.p, self.agents[play.sender], self.agents[play.receiver]
        won = play.action == play.state
        self.plays += 1
        self.wins += won
        if play.invented and not won:
            return
        sender.scores.append(1 if won else -1)
        receiver.scores.append(1 if won else -1)
        if play.invented:
            if not sender.learns:
                return
            assert play.said == self.invented
            self.invented += 1
            sender.adopt(play.said)
        if play.heard not in receiver.hears:
            if not won:
                return
            if receiver.learns:
                receiver.adopt(play.heard)

        hers, his = self.payoffs(play.state, play.said, play.action)
        if sender.learns:
            sender.learn(sender.says[play.state], True, play.said, hers)
            if won and p.coupling:
                sender.couple(sender.hears[play.said], False, play.state, hers)
        if receiver.learns:
            receiver.learn(receiver.hears[play.heard], False, play.action, his)
            if won and p.coupling:
                receiver.couple(receiver.says[play.state], True, play.heard, his)
        for agent in [sender, receiver] if p.rule_file and p.network != "pair" else [sender]:
            for word in list(agent.hears) if p.invention == "force" and agent.learns else []:
                if not any(urn[word] for urn in agent.says):
                    agent.forget(word)

    def replace(self, agent):
        self.agents[agent] = Agent(self, self.agents[agent].group)

    @property
    def prior(self):
        return list(chances(dict(enumerate(self.p.prior or [1] * self.p.states))).values())

    def judged(self):
        """Sender urns with the receiver urns that they are judged with."""
        if self.p.network == "pair":
            return [(self.agents[0].says, self.agents[1].hears)]
        return [(agent.says, agent.hears) for agent in self.agents]

    def chance_of_success(self, sender, receiver, state):
        def understood(word):
            return chances(receiver.hears[word])[state] if word in receiver.hears else 1 / self.p.states

        clear = sum(chance * understood(word) for word, chance in chances(sender.says[state]).items())
        garbled = sum(map(understood, receiver.hears)) / self.p.messages
        return (1 - self.p.noise) * clear + self.p.noise * garbled

    def expected_payoffs(self, sender, receiver):
        found = np.zeros(2)
        for state, said, heard in itertools.product(self.states, receiver.hears, receiver.hears):
            heard_so = (1 - self.p.noise) * (heard == said) + self.p.noise / self.p.messages
            for action, chance in chances(receiver.hears[heard]).items():
                chance *= self.prior[state] * chances(sender.says[state])[said] * heard_so
                found += chance * np.array(self.payoffs(state, said, action))
        return found

    def measures(self, links):
        """`links` gives each directed link's chance."""
        languages, pooling, information = [], 0, 0.0
        for says, hears in self.judged():
            speech = [chances(urn) for urn in says]
            understood = [sum(speech[t][word] for word in hears if chances(hears[word])[t] > 0.9) for t in self.states]
            if min(understood) > 0.9:
                languages.append(tuple(max(hears, key=urn.get) for urn in says))
            pooling += any(sum(row[word] > 0.9 for row in speech) > 1 for word in hears)
            mixture = [
                sum(prior * row[kind] for prior, row in zip(self.prior, speech, strict=True)) for kind in speech[0]
            ]
            information += entropy(mixture) - sum(self.prior[t] * entropy(speech[t].values()) for t in self.states)
        judged = len(self.judged())
        successes = (
            links[a, b] * self.prior[state] * self.chance_of_success(self.agents[a], self.agents[b], state)
            for a, b in links
            for state in self.states
        )
        measures = {
            "success_rate": self.wins / self.plays,
            "expected_success": sum(successes),
            "utility": sum(sum(agent.scores) for agent in self.agents) / self.p.agents / self.p.window,
            "learners": len(languages),
            "pooling": pooling,
            "languages": len(set(languages)),
            "perfect": int(len(languages) == judged and len(set(languages)) == 1),
            "information": information / judged,
        }
        if self.invents:
            measures["known_messages"] = len({word for agent in self.agents for word in agent.hears})
            measures["force"] = sum(urn[BLACK] for says, _ in self.judged() for urn in says) / judged
        if self.p.has_payoffs:
            payoffs = sum(links[a, b] * self.expected_payoffs(self.agents[a], self.agents[b]) for a, b in links)
            measures["expected_payoff"], measures["expected_receiver_payoff"] = payoffs
        for group in self.p.groups:
            if group.language:
                spoken = [
                    tuple(max(sorted(hears), key=urn.get, default=None) for urn in says)
                    for says, hears in self.judged()
                ]
                measures[f"spread_{group.name}"] = spoken.count(group.language) / judged
        return measures

    def may_stop(self, links):
        if self.p.stop == "success":
            return all(sum(agent.scores) / self.p.window > self.p.target for agent in self.agents)
        if self.p.stop == "settled":
            urns = [urn for says, hears in self.judged() for urn in (*says, *hears.values())]
            return all(any(chance > 0.9 for kind, chance in chances(urn).items() if kind != BLACK) for urn in urns)
        return self.p.stop == "perfect" and self.measures(links)["perfect"]
