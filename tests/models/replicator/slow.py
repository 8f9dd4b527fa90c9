"""Replicator dynamics as a textbook has them: a list of all types, and a matrix of types against types."""

import itertools
import math

import numpy as np


def maps(inputs, outputs):
    """[type, input, output]: each pure strategy as a matrix of 0s and 1s."""
    return np.eye(outputs)[list(itertools.product(range(outputs), repeat=inputs))]


def prior_of(p):
    weights = np.array(p.prior or [1] * p.states)
    return weights / weights.sum()


def payoffs_of(p):
    """The sender's and the receiver's, by [state, message, action]."""
    hers = np.eye(p.states) if p.payoff is None else np.array(p.payoff)
    his = hers if p.receiver_payoff is None else np.array(p.receiver_payoff)
    costs = np.array(p.costs or [0] * p.messages)[:, None]
    return hers[:, None] - costs, his[:, None] + 0 * costs


def means(p, shares):
    """P and Q."""
    if p.form == "behavioural":
        return np.array(shares[: p.states]), np.array(shares[p.states :])
    senders, receivers = maps(p.states, p.messages), maps(p.messages, p.states)
    if p.form == "one_population":
        pairs = shares[0].reshape(len(senders), len(receivers))
        shares = pairs.sum(axis=1), pairs.sum(axis=0)
    return np.tensordot(shares[0], senders, 1), np.tensordot(shares[1], receivers, 1)


def fitnesses(p, shares):
    prior, (hers, his) = prior_of(p), payoffs_of(p)
    hers = hers - min(hers.min(), 0)
    if p.form == "behavioural":
        speaking, hearing = means(p, shares)
        return [*np.einsum("s,ka,ska->sk", prior, hearing, hers), *np.einsum("s,sk,ska->ka", prior, speaking, his)]
    senders, receivers = maps(p.states, p.messages), maps(p.messages, p.states)
    her_matrix, his_matrix = (np.einsum("s,isk,jka,ska->ij", prior, senders, receivers, pay) for pay in (hers, his))
    if p.form == "two_populations":
        return [her_matrix @ shares[1], shares[0] @ his_matrix]
    pairs = shares[0].reshape(her_matrix.shape)
    return [np.add.outer(her_matrix @ pairs.sum(axis=0), pairs.sum(axis=1) @ his_matrix).ravel() / 2]


def step(p, shares):
    populations = []
    for own, fitness in zip(shares, fitnesses(p, shares), strict=True):
        offspring = own * (fitness if p.time == "discrete" else np.exp(p.dt * fitness))
        selected = offspring / offspring.sum() if offspring.any() else own
        populations.append(np.maximum((1 - p.mutation) * selected + p.mutation / len(own), 1e-100))
    return populations


def measures(p, shares):
    prior, (speaking, hearing), (hers, his) = prior_of(p), means(p, shares), payoffs_of(p)
    plays = np.einsum("s,sk,ka->ska", prior, speaking, hearing)
    success, usage = np.einsum("sks->", plays), prior @ speaking
    cells = itertools.product(range(p.states), range(p.messages))
    return {
        "expected_success": success,
        "information": sum(prior[s] * speaking[s, k] * math.log2(speaking[s, k] / usage[k]) for s, k in cells),
        "perfect": int(success > 1 - min(prior[prior > 0]) / 2),
        "expected_payoff": (plays * hers).sum(),
        "expected_receiver_payoff": (plays * his).sum(),
    }
