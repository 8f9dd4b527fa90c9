"""Signaling games written for plainness alone: an urn is a dict. It is told each play's draws."""

import math
from collections import deque

BLACK = "black"


def chances(urn):
    return {kind: weight / sum(urn.values()) for kind, weight in urn.items()}


def entropy(probabilities):
    return -sum(p * math.log2(p) for p in probabilities if p > 0)


class Agent:
    def __init__(self, game):
        self.says = [game.new_sender_urn([]) for _ in game.states]
        self.hears = {} if game.invents else {word: game.new_receiver_urn() for word in range(game.p.messages)}
        self.scores = deque([0] * game.p.window, game.p.window)


class SlowGame:
    def __init__(self, parameters):
        self.p = parameters
        self.states = range(parameters.states)
        self.invents = parameters.invention != "none"
        self.agents = [Agent(self) for _ in range(parameters.agents)]
        self.plays = self.wins = self.invented = 0

    def even(self, kinds):
        balls = self.p.content / len(kinds) if self.p.rule == "bush_mosteller" else self.p.initial_balls
        return dict.fromkeys(kinds, balls)

    def new_sender_urn(self, known):
        return dict.fromkeys(known, 0.0) | self.even([BLACK]) if self.invents else self.even(range(self.p.messages))

    def new_receiver_urn(self):
        return self.even(self.states)

    def settle(self, urn, is_senders):
        if not any(urn.values()):
            urn.update(self.new_sender_urn(urn) if is_senders else self.new_receiver_urn())
        if self.p.rule == "bush_mosteller":
            urn.update({kind: self.p.content * chance for kind, chance in chances(urn).items()})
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
        if payoff > 0:
            self.update(urn, is_senders, drawn, self.p.alpha * payoff, -self.p.gamma * payoff)
        elif self.p.beta > 0:
            self.update(urn, is_senders, drawn, -self.p.beta, self.p.gamma)

    def forget(self, agent, word):
        for forgetter in self.agents if self.p.network == "pair" else [agent]:
            forgetter.hears.pop(word, None)
            for urn in forgetter.says:
                urn.pop(word, None)

    def adopt(self, agent, word):
        if len(agent.hears) == self.p.memory:
            balls = {known: sum(urn[known] for urn in agent.says) for known in agent.hears}
            self.forget(agent, next(known for known in balls if balls[known] <= min(balls.values()) * (1 + 1e-12)))
            for urn in agent.says:
                self.settle(urn, True)
        agent.hears[word] = self.new_receiver_urn()
        for urn in agent.says:
            urn[word] = self.p.new_balls
            self.settle(urn, True)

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
            assert play.said == self.invented
            self.invented += 1
            self.adopt(sender, play.said)
        if play.heard not in receiver.hears:
            if not won:
                return
            self.adopt(receiver, play.heard)

        hers, his = sender.says[play.state], receiver.hears[play.heard]
        for urn, is_senders in ((hers, True), (his, False)) if p.forgetting else ():
            urn.update({kind: weight * (1 - p.forgetting) for kind, weight in urn.items()})
            self.settle(urn, is_senders)
        payoff = p.payoff[play.state][play.action] if p.payoff else won
        self.learn(hers, True, play.said, payoff)
        self.learn(his, False, play.action, p.receiver_payoff[play.state][play.action] if p.receiver_payoff else payoff)
        if won and p.coupling:
            self.update(sender.hears[play.said], False, play.state, p.coupling * p.alpha, 0)
            self.update(receiver.says[play.state], True, play.heard, p.coupling * p.alpha, 0)
        for word in list(sender.hears) if p.invention == "force" else []:
            if not any(urn[word] for urn in sender.says):
                self.forget(sender, word)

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

    def measures(self, links):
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
            self.prior[state] * self.chance_of_success(self.agents[a], self.agents[b], state)
            for a, b in links
            for state in self.states
        )
        measures = {
            "success_rate": self.wins / self.plays,
            "expected_success": sum(successes) / len(links),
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
        return measures

    def may_stop(self, links):
        if self.p.stop == "success":
            return all(sum(agent.scores) / self.p.window > self.p.target for agent in self.agents)
        if self.p.stop == "settled":
            urns = [urn for says, hears in self.judged() for urn in (*says, *hears.values())]
            return all(any(chance > 0.9 for kind, chance in chances(urn).items() if kind != BLACK) for urn in urns)
        return self.p.stop == "perfect" and self.measures(links)["perfect"]
