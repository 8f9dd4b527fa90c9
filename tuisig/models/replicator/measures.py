"""The measures of replicator dynamics, which all follow from the mean strategies P and Q."""

from typing import NamedTuple

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel
from tuisig.core.kernel_block import Rows
from tuisig.core.simd.spans import Span
from tuisig.core.tallies import surprise
from tuisig.models.replicator.layout import Arrays


class Survey(NamedTuple):
    """It finds nothing beside the measures."""


@kernel
def measure(arrays: Arrays, survey: Survey, rows: Rows) -> bool:
    for run in range(arrays.settings[0].runs):
        if rows.wanted[run]:
            row = rows.measured[run]
            row.expected_success = _success(arrays, run)
            row.information = _information(arrays, run)
            row.perfect = is_perfect(arrays, run)
            row.expected_payoff = row.expected_receiver_payoff = row.expected_success
            if arrays.settings[0].has_matrices:
                row.expected_payoff, row.expected_receiver_payoff = _payoffs(arrays, run)
            row.expected_payoff -= _cost(arrays, run)
    return True


@inlined
def is_perfect(arrays: Arrays, run: int) -> bool:
    return bool(_success(arrays, run) > arrays.settings[0].perfect_above)


@inlined
def _means(arrays: Arrays, run: int) -> Span:
    """Where a run's first cell is. Its others follow, `lanes` apart."""
    settings = arrays.settings[0]
    lane = run % settings.lanes
    return arrays.means + ((run - lane) * settings.cells + lane)


@inlined
def _p(settings: Record, means: Span, state: int, message: int) -> float:
    return float(means[(state * settings.messages + message) * settings.lanes])


@inlined
def _q(settings: Record, means: Span, message: int, action: int) -> float:
    return float(means[((settings.messages + message) * settings.states + action) * settings.lanes])


@inlined
def _success(arrays: Arrays, run: int) -> float:
    settings, means, success = arrays.settings[0], _means(arrays, run), 0.0
    for state in range(settings.states):
        for message in range(settings.messages):
            success += arrays.prior[state] * _p(settings, means, state, message) * _q(settings, means, message, state)
    return success


@inlined
def _information(arrays: Arrays, run: int) -> float:
    """The entropy of the message, less its entropy given the state."""
    settings, means, information = arrays.settings[0], _means(arrays, run), 0.0
    for message in range(settings.messages):
        usage = 0.0
        for state in range(settings.states):
            chance = _p(settings, means, state, message)
            usage += arrays.prior[state] * chance
            information -= arrays.prior[state] * surprise(chance)
        information += surprise(usage)
    return information


@inlined
def _payoffs(arrays: Arrays, run: int) -> tuple[float, float]:
    settings, means = arrays.settings[0], _means(arrays, run)
    states, hers, his = settings.states, settings.lowest_payoff, 0.0
    for state in range(states):
        for message in range(settings.messages):
            for action in range(states):
                chance = _p(settings, means, state, message) * _q(settings, means, message, action)
                hers += chance * arrays.stakes[state * states + action]
                his += chance * arrays.stakes[(states + state) * states + action]
    return hers, his


@inlined
def _cost(arrays: Arrays, run: int) -> float:
    settings, means, cost = arrays.settings[0], _means(arrays, run), 0.0
    for state in range(settings.states):
        for message in range(settings.messages):
            cost += arrays.prior[state] * _p(settings, means, state, message) * arrays.costs[message]
    return cost
