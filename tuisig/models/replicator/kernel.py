"""The steps of replicator dynamics, for a vector of runs at a time.

Every number here is a vector with a lane for each run. Only +, × and ÷ touch them, so all processors agree to the bit.
"""

import math
from collections.abc import Callable
from functools import cache

from tuisig.core.arrays import Array, Record
from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import Vector, as_vectors, count, maximum, where, zero
from tuisig.core.streams import uniform
from tuisig.models.replicator.layout import Arrays
from tuisig.models.replicator.measures import is_perfect

SMALLEST_SHARE = 1e-100
TAYLOR_REACH = 0.25  # up to here, the terms left out of the series are below rounding
TAYLOR_TERMS = tuple(1 / math.factorial(power) for power in range(12, -1, -1))


@kernel
def fill_uniform(numbers: Array, keys: Array) -> None:
    """[run, position]"""
    for run in range(len(keys)):
        for position in range(numbers.shape[1]):
            numbers[run, position] = uniform(keys[run], position)


@cache
def evolve_kernel(lanes: int) -> Callable[[Arrays, int, int], bool]:
    @kernel
    def evolve(arrays: Arrays, start: int, until: int) -> bool:
        """Takes all runs that have not stopped to a step. Step 0 only finds the means of their starts."""
        settings = arrays.settings[0]
        gains, fitness = as_vectors(arrays.gains, lanes), as_vectors(arrays.fitness, lanes)
        for first in range(0, settings.runs, lanes):
            shares = as_vectors(arrays.shares + first * settings.types, lanes)
            means = as_vectors(arrays.means + first * settings.cells, lanes)
            if until == 0 and not settings.form_behavioural:
                for index in range(settings.populations):
                    population = arrays.populations[index]
                    _find_means(arrays, population, shares + population.first_type, means, fitness)
            step = start
            while step < until:
                for lane in range(lanes):
                    arrays.going[lane] = first + lane < settings.runs and not arrays.runs[first + lane].converged
                going = as_vectors(arrays.going, lanes)[0] > 0
                if count(going) == 0:
                    break
                next_test = step + settings.test_every - step % settings.test_every
                while step < min(next_test, until):
                    _step(arrays, shares, means, gains, fitness, going)
                    step += 1
                for lane in range(lanes):
                    if arrays.going[lane]:
                        run = arrays.runs[first + lane]
                        run.steps = step
                        if settings.stop_perfect and step == next_test:
                            run.converged = is_perfect(arrays, first + lane)
        return True

    return evolve


@inlined
def _step(arrays: Arrays, shares: Span, means: Span, gains: Span, fitness: Span, going: Vector) -> None:
    settings = arrays.settings[0]
    if settings.has_matrices:
        _find_gains(arrays, means, gains)
    else:
        _find_plain_gains(arrays, means, gains)
    if settings.time_continuous:
        for cell in range(settings.cells):
            gains[cell] = _exp(settings.exponent_scale * gains[cell], settings.squarings)
    for index in range(settings.populations):
        population = arrays.populations[index]
        own_shares = shares + population.first_type
        if settings.form_behavioural:  # a type is a cell
            _replicate(own_shares, gains + population.first_type, population.types, settings.mutation, going)
        else:
            _find_fitness(arrays, population, gains, fitness)
            _replicate(own_shares, fitness, population.types, settings.mutation, going)
            _find_means(arrays, population, own_shares, means, fitness)


@inlined
def _find_gains(arrays: Arrays, means: Span, gains: Span) -> None:
    """What each option earns against the other side's mean strategy."""
    states, messages = arrays.settings[0].states, arrays.settings[0].messages
    p, q = means, means + states * messages
    her_stakes, his_stakes = arrays.stakes, arrays.stakes + states * states
    for state in range(states):
        for message in range(messages):
            cell = state * messages + message
            gain = zero(gains) + arrays.base_gains[cell]
            for action in range(states):
                gain += her_stakes[state * states + action] * q[message * states + action]
            gains[cell] = gain
    for message in range(messages):
        for action in range(states):
            cell = states * messages + message * states + action
            gain = zero(gains) + arrays.base_gains[cell]
            for state in range(states):
                gain += his_stakes[state * states + action] * p[state * messages + message]
            gains[cell] = gain


@inlined
def _find_plain_gains(arrays: Arrays, means: Span, gains: Span) -> None:
    """The same where only the right action pays, and so each sum has one term."""
    states, messages = arrays.settings[0].states, arrays.settings[0].messages
    for state in range(states):
        prior = arrays.prior[state]
        for message in range(messages):
            says, hears = state * messages + message, states * messages + message * states + state
            gains[says] = arrays.base_gains[says] + prior * means[hears]
            gains[hears] = arrays.base_gains[hears] + prior * means[says]


@inlined
def _exp(small: Vector, squarings: int) -> Vector:
    """exp(small × 2^squarings), by Taylor's series and squaring. The C library's differs between processors."""
    power = small * TAYLOR_TERMS[0] + TAYLOR_TERMS[1]
    for term in range(2, len(TAYLOR_TERMS)):
        power = power * small + TAYLOR_TERMS[term]
    for _ in range(squarings):
        power = power * power
    return power


@inlined
def _find_fitness(arrays: Arrays, population: Record, gains: Span, fitness: Span) -> None:
    """Each type's sum of gains, built up a decision at a time. In continuous time the gains are factors."""
    multiplies = arrays.settings[0].time_continuous
    fitness[0] = zero(fitness) + (1.0 if multiplies else 0.0)
    for index in range(population.end_decision - 1, population.first_decision - 1, -1):
        decision = arrays.decisions[index]
        stride = decision.stride
        for option in range(decision.options - 1, -1, -1):  # option 0 last, since it overwrites what all read
            gain, extended = gains[decision.first_cell + option], fitness + option * stride
            if multiplies:
                for rest in range(stride):
                    extended[rest] = fitness[rest] * gain
            else:
                for rest in range(stride):
                    extended[rest] = fitness[rest] + gain


@inlined
def _replicate(shares: Span, fitness: Span, types: int, mutation: float, going: Vector) -> None:
    total = zero(shares)
    for kind in range(types):
        fitness[kind] = offspring = shares[kind] * fitness[kind]
        total += offspring
    scale, inflow = (1 - mutation) / total, mutation / types
    for kind in range(types):
        shares[kind] = where(going, maximum(fitness[kind] * scale + inflow, SMALLEST_SHARE), shares[kind])


@inlined
def _find_means(arrays: Arrays, population: Record, shares: Span, means: Span, merged: Span) -> None:
    """The share of each option, a decision at a time. Types that differ only in that decision are then merged."""
    for index in range(population.first_decision, population.end_decision):
        decision = arrays.decisions[index]
        stride = decision.stride
        for option in range(decision.options):
            takers, total = shares + option * stride, zero(shares)
            for rest in range(stride):
                share = takers[rest]
                total += share
                merged[rest] = merged[rest] + share if option else share
            means[decision.first_cell + option] = total
        shares = merged
