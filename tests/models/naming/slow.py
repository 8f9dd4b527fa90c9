"""The naming game as its paper states it, with no thought for speed."""

import random
from itertools import count


class SlowNaming:
    def __init__(self, inventories, links, learns=None, turnover=0.0, seed=0):
        """`links` is a weight for each (speaker, hearer)."""
        self.inventories = [list(inventory) for inventory in inventories]
        self.learns = learns or [True] * len(inventories)
        self.turnover, self.random = turnover, random.Random(seed)
        self.hearers = {}
        for (speaker, hearer), weight in links.items():
            self.hearers.setdefault(speaker, {})[hearer] = weight
        self.new_words = count(max((word for inventory in inventories for word in inventory), default=-1) + 1)
        self.steps = self.wins = 0
        self.peak = self.total

    @property
    def total(self):
        return sum(map(len, self.inventories))

    @property
    def has_consensus(self):
        return all(len(inventory) == 1 and inventory == self.inventories[0] for inventory in self.inventories)

    def step(self):
        speaker = self.random.choice(list(self.hearers))
        [hearer] = self.random.choices(list(self.hearers[speaker]), list(self.hearers[speaker].values()))
        hers = self.inventories[speaker]
        self.talk(speaker, hearer, self.random.choice(hers) if hers else next(self.new_words))
        if self.random.random() < self.turnover:
            self.replace(self.random.choice([agent for agent, learns in enumerate(self.learns) if learns]))

    def talk(self, speaker, hearer, word):
        is_known = word in self.inventories[hearer]
        if self.learns[speaker] and (is_known or not self.inventories[speaker]):
            self.inventories[speaker] = [word]
        if self.learns[hearer]:
            self.inventories[hearer] = [word] if is_known else [*self.inventories[hearer], word]
        self.steps, self.wins, self.peak = self.steps + 1, self.wins + is_known, max(self.peak, self.total)
        return is_known

    def replace(self, agent):
        self.inventories[agent] = []

    def measures(self):
        return {
            "success_rate": self.wins / self.steps,
            "total_words": self.total,
            "distinct_words": len({word for inventory in self.inventories for word in inventory}),
            "peak_words": self.peak,
        }
