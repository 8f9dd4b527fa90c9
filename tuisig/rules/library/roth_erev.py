"""Roth-Erev learning: urns grow with every reward, so learning slows down.

After Roth and Erev (1995), with punishment, lateral inhibition and forgetting.
"""


def learn(weights, chosen, payoff, alpha=1.0, beta=0.0, gamma=0.0, min_balls=0.0, forgetting=0.0):
    if forgetting > 0:
        weights *= 1 - forgetting
    if payoff > 0 or beta > 0:
        own, other = (alpha * payoff, -gamma * payoff) if payoff > 0 else (-beta, gamma)
        for i in range(len(weights)):
            change = own if i == chosen else other
            weights[i] += change
            if change < 0 and weights[i] <= min_balls + 1e-12:
                weights[i] = min_balls
