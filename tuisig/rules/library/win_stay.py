"""Win-stay, lose-randomize: a choice that works is kept, until it has failed `patience` times in a row."""


def learn(weights, values, chosen, payoff, patience=1):
    if payoff > 0:
        weights[:] = 0
        weights[chosen] = 1
        values[0] = 0  # this urn's failures in a row
    else:
        values[0] += 1
        if values[0] >= patience:
            weights[:] = 1
            values[0] = 0
