"""Kernels' loops and builtins are tuisig's own, and must mean what they do in Python."""

import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tuisig.core.compiling import entry_of, kernel
from tuisig.core.numba_internals.calling import call_kernel

SMALL = st.integers(-9, 9)
REALS = st.floats(-1e6, 1e6) | st.just(math.nan)


@kernel
def loop(start, stop, step):
    digest, last = 0, -99
    for last in range(start, stop, step):
        digest = (31 * digest + last) % 1009
    return digest, last


@kernel
def extremes(whole, real, other):
    return min(whole, 3), max(whole, real), min(real, other), max(real, other), max(whole, 1, 2), int(whole / 2)


@kernel
def rises(one, other, third):
    return one < other < third


@kernel
def call(address, one, other, third):
    return call_kernel(address, one, other, third)


@given(SMALL, SMALL, SMALL.filter(bool))
def test_a_range_counts_as_in_python(start, stop, step):
    assert loop(start, stop, step) == loop.py_func(start, stop, step)


@given(SMALL, REALS, REALS)
def test_min_max_and_int_are_as_in_python(whole, real, other):
    np.testing.assert_array_equal(extremes(whole, real, other), extremes.py_func(whole, real, other))


@given(SMALL, SMALL, SMALL)
def test_a_kernel_calls_another_by_its_address(one, other, third):
    assert call(entry_of(rises, 0, 0, 0), one, other, third) == (one < other < third)
