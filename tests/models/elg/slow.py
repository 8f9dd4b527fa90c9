"""The Evolutionary Language Game written for plainness alone, with fitness from all N squared payoffs."""

import numpy as np
from scipy.stats import rankdata


def normalised(matrices, axis):
    totals = matrices.sum(axis=axis, keepdims=True)
    return matrices / np.where(totals > 0, totals, 1)


def fitnesses(matrices, links, payoff):
    payoffs = np.einsum("aij,bij->ab", normalised(matrices, 2), normalised(matrices, 1))
    payoffs = (payoffs + payoffs.T) / 2 if payoff == "symmetric" else payoffs
    linked = np.zeros_like(payoffs)
    linked[tuple(np.transpose(links))] = 1
    return (payoffs * linked).sum(axis=1) / linked.sum(axis=1)


def teacher_chances(fitness, selection):
    fitness = fitness.round(9)
    weights = {
        "roulette": fitness if fitness.any() else np.ones(len(fitness)),
        "uniform": np.ones(len(fitness)),
        "rank": rankdata(fitness),
        "tournament": np.array([(own > fitness).sum() + (own >= fitness).sum() for own in fitness]),
    }[selection]
    return weights / weights.sum()


class SlowElg:
    def __init__(self, parameters, links, seed):
        self.p, self.links, self.random = parameters, links, np.random.default_rng(seed)
        self.matrices = self.random.random((parameters.agents, parameters.objects, parameters.signals))
        genes = {gene: getattr(parameters, gene) for gene in ("k_learn", "teachers", "p_mutation")}
        self.first_genes, self.genes = genes, [genes] * parameters.agents
        self.ostensions = 0
        self.veterans = set(range(parameters.agents))
        groups = [g for g, size in zip(parameters.all_groups, parameters.group_sizes, strict=True) for _ in range(size)]
        self.random.shuffle(groups)
        self.learners = [agent for agent, group in enumerate(groups) if group.learns]
        for matrix, group in zip(self.matrices, groups, strict=True):
            if group.language:
                matrix[:] = (1 - group.conviction) / (parameters.signals - 1)
                matrix[range(parameters.objects), group.language] = group.conviction

    def spread(self, language):
        return np.mean(
            [tuple(matrix.argmax(axis=1)) == language and matrix.any(axis=1).all() for matrix in self.matrices]
        )

    def fitness(self):
        return fitnesses(self.matrices, self.links, self.p.payoff)

    def mutated(self, genes):
        genes = dict(genes)
        for gene in self.p.evolve:
            if self.random.random() < self.p.evolve_rate:
                sign = self.random.choice([-1, 1])
                if gene == "p_mutation":
                    genes[gene] = min(max(genes[gene] * 2.0**sign, 1e-6), 0.1)
                else:
                    genes[gene] = min(max(genes[gene] + sign, gene == "teachers"), 10)
        return genes

    def one_round(self, teacher, noise):
        speaks, random = normalised(self.matrices[teacher], 1), self.random
        if self.p.sampling == "bernoulli":
            self.ostensions += speaks.size
            return 1.0 * (random.random(speaks.shape) < speaks) + (random.random(speaks.shape) < noise)
        self.ostensions += len(speaks)
        return 1.0 * random.multinomial(1, (1 - noise) * speaks + noise / self.p.signals)

    def taught(self, student, fitness):
        candidates = [student, *(b for a, b in self.links if a == student)]
        chances = teacher_chances(fitness[candidates], self.p.selection)
        first = self.random.choice(candidates, p=chances)
        genes = self.mutated(self.genes[first])
        if genes["k_learn"] == 0:
            return self.matrices[student].copy(), genes
        teachers = [first, *self.random.choice(candidates, genes["teachers"] - 1, p=chances)]
        rounds = [self.one_round(teacher, genes["p_mutation"]) for teacher in teachers for _ in range(genes["k_learn"])]
        return rounds[0] if self.p.retain == "last" else sum(rounds), genes

    def step(self):
        fitness = self.fitness()
        students = range(self.p.agents) if self.p.update == "generation" else [self.random.integers(self.p.agents)]
        for student, (matrix, genes) in [(student, self.taught(student, fitness)) for student in students]:
            if student in self.learners:
                self.matrices[student], self.genes[student] = matrix, genes
        if self.p.turnover and self.random.random() < self.p.turnover:
            leaver = self.random.choice(self.learners)
            self.matrices[leaver], self.genes[leaver] = self.random.random(self.matrices.shape[1:]), self.first_genes
            self.veterans.discard(leaver)
