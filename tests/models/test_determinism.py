"""A run is the same to the bit, however it is sliced, blocked, saved or compiled."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import block_of, elg, signaling
from tuisig.core.streams import random_bits
from tuisig.core.words import word_name

CHANGE = [{"at": 777, "set": {"bridges": 3}}]
EXPERIMENTS = {
    "pair": signaling(network="pair", rule="roth_erev", max_steps=3000),
    "rounds": signaling(schedule="rounds", states=5, window=70, max_steps=3000),
    "stopping": signaling(stop="success", beta=1, gamma="1/n", noise=0.01, max_steps=3000),
    "small world": signaling(network="small_world", agents=10, degree=4, states=9, max_steps=3000),
    "invention": signaling(
        invention="force", network="islands", agents=6, changes=CHANGE, stop="perfect", max_steps=3000
    ),
    "elg": elg(agents=8, p_mutation=0.002, k_learn=2, stop="fitness", max_steps=3000),
    "elg genes": elg(agents=9, network="scale_free", degree=4, evolve="teachers", signals=9, max_steps=3000),
    "elg generations": elg(
        agents=8, network="islands", changes=CHANGE, update="generation", p_mutation=0.01, max_steps=900
    ),
}


def outcome(block, lane=0):
    return np.append(block.measure()[lane], [block.steps[lane], block.converged[lane]]).tobytes()


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
@settings(max_examples=8)
@given(st.lists(st.integers(1, 900), max_size=12), st.integers(0, 20), st.integers(0, 20))
def test_slices_blocks_checkpoints_and_measuring_change_nothing(experiment, slices, before, after):
    alone = block_of(experiment, range(20, 21))
    alone.advance(3000)
    runs = range(20 - before, 21 + after)
    block = block_of(experiment, runs)
    for steps in slices:
        block.advance(steps)
        block.snapshot()
        state, block = block.save(), block_of(experiment, runs)
        block.restore(state)
    block.advance(3000)
    assert outcome(block, before) == outcome(alone)
    assert (block.languages(before) == alone.languages(0)).all()


def digests(names=("rounds", "invention", "elg")):
    blocks = [block_of(EXPERIMENTS[name], range(3)) for name in names]
    for block in blocks:
        block.advance(3000)
    return " ".join(outcome(block, 2).hex() for block in blocks)


def test_a_processor_with_no_vector_extensions_gives_the_same_bits():
    script = "from tests.models.test_determinism import digests; print(digests())"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    generic = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert generic.stdout.strip() == digests()


def test_the_stream_is_splitmix64():
    import numba

    third = numba.njit(lambda: random_bits(1234567, 3))()
    assert third % 2**64 == 9817491932198370423  # from the reference implementation's seed 1234567


def test_no_two_words_share_a_name():
    assert len({word_name(number) for number in range(-1, 20_000)}) == 20_001
