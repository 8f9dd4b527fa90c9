"""Roth-Erev as a user would write it."""


def learn(weights, chosen, payoff, alpha=1.0):
    weights[chosen] += alpha * payoff
