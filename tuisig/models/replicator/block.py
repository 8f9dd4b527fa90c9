"""A block of starts of replicator dynamics: builds the kernel's arrays, and reads them."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Columns, Reals, zeros
from tuisig.core.kernel_block import KernelBlock
from tuisig.core.snapshot import Snapshot
from tuisig.models.replicator.kernel import SMALLEST_SHARE, TAYLOR_REACH, evolve_kernel, fill_uniform
from tuisig.models.replicator.layout import DECISION, POPULATION, Arrays
from tuisig.models.replicator.measures import Survey, measure
from tuisig.models.replicator.parameters import Replicator
from tuisig.models.replicator.snapshot import ReplicatorSnapshot

# Too small to change any other fitness, it leaves a population as it is when none of its types earns anything.
LEAST_GAIN = 1e-200
CACHED_TYPES = 2000  # with more, a full vector of runs no longer fits in the processor's cache


class ReplicatorBlock(KernelBlock[Replicator]):
    derived_settings: ClassVar = {
        **dict.fromkeys(("lanes", "populations", "types", "cells", "squarings"), "i8"),
        **dict.fromkeys(("exponent_scale", "lowest_payoff", "perfect_above"), "f8"),
        "has_matrices": "?",
    }
    state_arrays = ("shares", "means")

    arrays: Arrays
    survey = Survey()
    _surveyor = staticmethod(measure)

    def strategies(self) -> tuple[Reals, Reals]:
        """The mean strategies P[run, state, message] and Q[run, message, action]."""
        p = self.parameters
        speaking, hearing = np.split(self._by_run(self.arrays.means), 2, axis=1)
        return speaking.reshape(-1, p.states, p.messages), hearing.reshape(-1, p.messages, p.states)

    def tables(self) -> dict[str, Columns]:
        sides = self.strategies()
        choices = np.hstack([side.argmax(axis=2) for side in sides])
        return {"strategies": {"choice": choices, "share": np.hstack([side.max(axis=2) for side in sides])}}

    def _allocate(self) -> Arrays:
        p = self.parameters
        # Empty lanes cost nothing, unless they push large runs out of the processor's cache.
        self._lanes = 1 if len(self.runs) < p.side_by_side / 2 and p.types > CACHED_TYPES else p.side_by_side
        self._player = evolve_kernel(self._lanes)
        self._vectors = -(-len(self.runs) // self._lanes)
        shares = zeros(self._vectors * p.types * self._lanes)
        populations, decisions = _deal_decisions(p)
        return Arrays(
            settings=self.settings,
            runs=self.progress,
            populations=populations,
            decisions=decisions,
            shares=shares,
            means=shares if p.form == "behavioural" else zeros(self._vectors * p.cells * self._lanes),
            prior=zeros(p.states),
            costs=zeros(p.messages),
            stakes=zeros(2 * p.states**2),
            base_gains=zeros(p.cells),
            gains=zeros(p.cells * self._lanes),
            fitness=zeros(p.types * self._lanes),
            going=zeros(self._lanes),
        )

    def _apply(self, p: Replicator) -> dict[str, Any]:
        arrays, prior = self.arrays, np.array(p.state_chances)
        payoffs = np.array([p.sender_payoffs, p.receiver_payoffs])
        arrays.prior[:], arrays.costs[:] = prior, p.costs or 0
        lowest_payoff = payoffs[0].min()
        payoffs[0] -= lowest_payoff  # so that no term of a gain is negative, and rounding cannot make the sum so
        arrays.stakes[:] = (prior[:, None] * payoffs).ravel()

        # Costs can make a payoff negative, and a fitness cannot be. So all senders get what lifts the lowest to 0.
        sure_payoffs = max(lowest_payoff, p.largest_cost) - arrays.costs
        arrays.base_gains[:] = LEAST_GAIN
        arrays.base_gains[: p.cells // 2] += np.outer(prior, sure_payoffs).ravel()

        rate = p.dt / 2 if p.form == "one_population" else p.dt  # a type earns the mean of its two roles
        largest_exponent, squarings = rate * (p.largest_payoff + p.largest_cost), 0
        while largest_exponent > TAYLOR_REACH * 2**squarings:
            squarings += 1
        return {
            "lanes": self._lanes,
            "populations": len(arrays.populations),
            "types": p.types,
            "cells": p.cells,
            "has_matrices": p.has_matrices or lowest_payoff > 0,  # with one state, even the lowest payoff is 1
            "lowest_payoff": lowest_payoff,
            "squarings": squarings,
            "exponent_scale": rate / 2**squarings,
            "perfect_above": 1 - prior[prior > 0].min() / 2,
        }

    def _start(self) -> None:
        """The gaps between sorted uniform numbers are flat Dirichlet, with no logarithm for processors to differ on."""
        keys = np.resize(self.progress["key"], self._vectors * self._lanes)  # spare lanes repeat a run
        starts = np.empty((len(keys), self.parameters.types))
        fill_uniform(starts, keys)
        for first, types in self.arrays.populations[["first_type", "types"]].tolist():
            cuts = np.sort(starts[:, first : first + types - 1])
            starts[:, first : first + types] = np.diff(cuts, prepend=0, append=1).clip(SMALLEST_SHARE)
        self.arrays.shares[:] = starts.reshape(self._vectors, self._lanes, -1).swapaxes(1, 2).ravel()
        self._player(self.addresses, 0, 0)  # takes no step, and finds the mean strategies

    def _snapshot(self, snapshot: Snapshot, agents: Sequence[int] | None, run: int) -> ReplicatorSnapshot:
        p = self.parameters
        speaking, hearing = np.split(self._of_run(self.arrays.means, run), 2)
        return ReplicatorSnapshot(
            **vars(snapshot),
            speaking=speaking.reshape(p.states, p.messages),
            hearing=hearing.reshape(p.messages, p.states),
            shares=tuple(np.split(self._of_run(self.arrays.shares, run), self.arrays.populations["first_type"][1:])),
        )

    def _of_run(self, array: Reals, run: int) -> Reals:
        vector, lane = divmod(run, self._lanes)
        return np.array(array.reshape(self._vectors, -1, self._lanes)[vector, :, lane])

    def _by_run(self, array: Reals) -> Reals:
        by_lane = array.reshape(self._vectors, -1, self._lanes).swapaxes(1, 2)
        return np.concatenate(by_lane)[: len(self.runs)]


def _deal_decisions(p: Replicator) -> tuple[NDArray[np.void], NDArray[np.void]]:
    """The tables of populations and of their decisions."""
    populations = []
    decisions: list[tuple[int, int, int]] = []
    first_type = first_cell = 0
    for option_counts in p.populations:
        types = stride = math.prod(option_counts)
        populations.append((first_type, types, len(decisions), len(decisions) + len(option_counts)))
        first_type += types
        for options in option_counts:
            stride //= options
            decisions.append((first_cell, options, stride))
            first_cell += options
    return np.array(populations, POPULATION), np.array(decisions, DECISION)
