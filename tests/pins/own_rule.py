"""Uses all that a rule can ask for. Its code is part of pinned identities, so it must stay as it is."""


def learn(weights, values, chosen, payoff, sender, roll, rate=0.5):
    values[chosen] += payoff
    if sender or roll < rate:
        weights[chosen] = 1 + values[chosen]
