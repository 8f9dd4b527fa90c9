"""Bush-Mosteller learning: urns keep their size, so learning never slows down.

After Bush and Mosteller (1955), with punishment and lateral inhibition.
"""


def learn(weights, chosen, payoff, content=20.0, alpha=1.0, beta=0.0, gamma=0.0, min_balls=0.0):
    if payoff > 0 or beta > 0:
        own, other = (alpha * payoff, -gamma * payoff) if payoff > 0 else (-beta, gamma)
        scale = content / weights.sum()  # the urn may still be as it started
        for i in range(len(weights)):
            change = own if i == chosen else other
            weights[i] = weights[i] * scale + change
            if change < 0 and weights[i] <= min_balls + 1e-12:
                weights[i] = min_balls
        if weights.sum() > 0:
            weights *= content / weights.sum()
