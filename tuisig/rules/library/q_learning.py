"""Q-learning with softmax choice."""

import math


def learn(weights, values, chosen, payoff, rate=0.1, temperature=0.1):
    values[chosen] += rate * (payoff - values[chosen])
    weights[chosen] = math.exp(values[chosen] / temperature)
