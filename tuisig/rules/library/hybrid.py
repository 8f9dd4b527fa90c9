"""Win-stay, lose-reinforce: a choice that works is kept, and after a failure all past rewards count."""


def learn(weights, values, chosen, payoff):
    if payoff > 0:
        weights[:] = 0
        weights[chosen] = 1
        values[chosen] += payoff
    else:
        for i in range(len(weights)):
            weights[i] = 1 + values[i]
