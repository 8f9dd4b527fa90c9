"""Spans and vectors against NumPy."""

from functools import cache
from typing import NamedTuple

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuisig.core.arrays import record, zeros
from tuisig.core.simd import vectors as v
from tuisig.core.simd.addresses import Addresses, length_of, part_of
from tuisig.core.simd.spans import address_of, array_at
from tuisig.core.streams import uniform


class Arrays(NamedTuple):
    given: np.ndarray
    found: np.ndarray


@cache
def operations(width):
    @numba.njit
    def apply(both, lane):
        source, found = v.as_vectors(both.given, width), v.like(both.found, v.as_vectors(both.given, width))
        one, other = source[0], source[1]
        found[0], found[1] = (one + other) * 0.5 - 1 / other, v.maximum(one, other)
        found[2], found[3] = v.running_sums(one), v.shifted(one, -1.0)
        found[4] = v.where(v.lane_at(source, lane) | (v.lanes_below(source, lane) & (one > other)), one, v.zero(source))
        found[5] = v.lane_numbers(source)
        return (
            v.total(one),
            v.largest(one),
            v.last(one),
            v.count(one <= other),
            v.first(one >= other),
            v.width_of(source),
        )

    return apply


@pytest.mark.parametrize("width", [2, 4, 8])
@given(st.data())
def test_vectors_work_lane_by_lane(width, data):
    arrays, lane = Arrays(zeros(2 * width), zeros(6 * width)), data.draw(st.integers(-1, width))
    arrays.given[:] = data.draw(st.lists(st.integers(1, 9), min_size=2 * width, max_size=2 * width))
    (one, other), lanes = arrays.given.reshape(2, width), np.arange(width)
    first = np.argmax(one >= other) if (one >= other).any() else 64
    assert operations(width)(Addresses(arrays), lane) == (
        one.sum(),
        one.max(),
        one[-1],
        (one <= other).sum(),
        first,
        width,
    )
    kept = np.where((lanes == lane) | ((lanes < lane) & (one > other)), one, 0)
    expected = [(one + other) * 0.5 - 1 / other, np.maximum(one, other), one.cumsum(), [-1, *one[:-1]], kept, lanes]
    np.testing.assert_array_equal(arrays.found.reshape(6, width), expected)


@given(st.lists(st.sampled_from([0, 1e-20, 0.1, 1 / 3, 1e9]), min_size=8, max_size=8))
def test_running_sums_never_fall_and_repeat_at_a_zero(weights):
    arrays = Arrays(zeros(16), zeros(48))
    arrays.given[:] = [*weights, *[1] * 8]
    operations(8)(Addresses(arrays), 0)
    rises = np.diff(arrays.found[16:24], prepend=0)
    assert (rises >= 0).all() and not rises[np.equal(weights, 0)].any()


def test_a_span_reads_and_writes_its_array_and_its_columns():
    @numba.njit
    def write(both):
        both.given[0].count = 7
        (both.given.lanes + 1)[1] = (both.found + 3)[-1]
        array_at(address_of(both.found + 1), 2)[:] = 9

    arrays = Arrays(zeros(1, record(count="i1", lanes=("f8", 3))), np.arange(4.0))
    write(Addresses(arrays))
    assert arrays.given["count"] == 7 and arrays.given["lanes"].tolist() == [[0, 0, 2]]
    assert arrays.found.tolist() == [0, 9, 9, 3]


def test_a_vector_of_random_numbers_is_the_streams_first_eight():
    @numba.njit
    def draw(arrays):
        v.as_vectors(arrays.found, 8)[0] = v.uniforms(-5)
        for position in range(8):
            arrays.given[position] = uniform(-5, position)

    arrays = Arrays(zeros(8), zeros(8))
    draw(Addresses(arrays))
    assert arrays.given.tolist() == arrays.found.tolist() and len(set(arrays.found)) == 8


def test_a_part_has_its_share_of_the_divided_arrays_and_all_of_the_others():
    @numba.njit
    def read(whole, index):
        part = part_of(whole, index)
        return part.given[0], length_of(part, "given"), part.found[0], length_of(part, "found")

    whole = Addresses(Arrays(np.arange(6, dtype=np.int16), np.full(5, 9.0)), 3, ["given"])
    assert [read(whole, index) for index in range(3)] == [(0, 2, 9, 5), (2, 2, 9, 5), (4, 2, 9, 5)]
