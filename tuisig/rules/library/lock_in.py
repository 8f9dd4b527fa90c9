"""Win-stay, lose-inaction: a choice that has worked once is kept for good."""


def learn(weights, chosen, payoff):
    if payoff > 0:
        weights[:] = 0
        weights[chosen] = 1
