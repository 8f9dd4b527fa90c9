"""Seeded, extreme but valid experiments of every model. `test_bounds.py` runs this where kernels check each index."""

import contextlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import tuisig
from tests import conftest  # noqa: F401  (for the seeded profile)
from tests.helpers import block_of
from tuisig.experiment.loading import NoEffect

TINY = [5e-324, 1e-310, 1e-307, 1e-200]
amount = st.sampled_from([0, *TINY, 0.3, 30, 1e6])
chance = st.sampled_from([0, *TINY[:2], 0.3, 1 - 2**-53, 1])
balls = st.sampled_from([1e-6, 1, 1e6])
NETWORKS = [
    {"agents": 2},
    {"agents": 9, "network": "lattice"},
    {"agents": 5, "network": "scale_free", "degree": 2},
    {"agents": 4, "network": "islands", "changes": [{"at": 7, "set": {"bridges": 4}}]},
]


def some(always=None, **optional):
    return st.fixed_dictionaries({key: st.just(value) for key, value in (always or {}).items()}, optional=optional)


def of(*values):
    return st.sampled_from(values)


LEARNING = {"alpha": amount, "beta": amount, "gamma": amount, "content": balls, "initial_balls": balls}
FIXED = LEARNING | {"min_balls": amount, "forgetting": chance, "inhibit": of("across")}
PLAYING = {
    "coupling": amount,
    "window": of(1, 64, 129),
    "schedule": of("rounds"),
    "stop": of("success", "settled", "perfect"),
}
GROUPS = of({"fixed": {"agents": 1, "learns": False}}, {"none": {"share": 0}})
# Each entry keeps to one compiled kernel, since a checked one takes long to compile.
KINDS = {
    "signaling": [
        some(
            {"states": 3},
            rule=of("roth_erev"),
            noise=chance,
            prior=of([5e-324, 0, 0], [0, 1, 1e6]),
            **FIXED | PLAYING | {"inhibit": of("urn")},
        ),
        some(
            {"states": 9, "messages": 2, "costs": [0, 1e-310], "turnover": 0.2},
            rule=of("roth_erev", "win_stay"),
            groups=GROUPS,
            **FIXED | PLAYING,
        ),
        some(
            {"invention": "force", "turnover": 1e-3},
            states=of(1, 2, 8),
            new_balls=balls,
            memory=of(1, 15),
            groups=GROUPS,
            **LEARNING | PLAYING,
        ),
        some(
            {"invention": "force", "rule": "hybrid", "states": 9},
            new_balls=balls,
            memory=of(1, 40),
            groups=GROUPS,
            **PLAYING,
        ),
    ],
    "elg": [
        some(
            {"signals": 9},
            objects=of(1, 9),
            k_learn=of(1, 300),
            teachers=of(1, 40),
            p_mutation=chance,
            sampling=of("multinomial"),
            selection=of("uniform", "rank"),
            retain=of("last"),
            update=of("generation"),
            stop=of("fitness", "absorbed"),
            turnover=chance,
            groups=GROUPS,
        ),
    ],
    "naming": [
        some(
            turnover=chance,
            stop=of("consensus"),
            groups=of({"old": {"agents": 1, "language": list(range(40))}}, {"fixed": {"agents": 1, "learns": False}}),
        )
    ],
    "team": [some({"states": 3}, senders=of(1, 4), relays=of(0, 3), rule=of("bush_mosteller", "hybrid"), **FIXED)],
    "replicator": [
        some(
            states=of(1, 2, 3),
            messages=of(1, 2),
            form=of("one_population", "behavioural"),
            time=of("continuous"),
            dt=of(1e-6, 10),
            mutation=chance,
        )
    ],
}


def valid(keys):
    """Without the keys that have no use beside the others."""
    while True:
        try:
            return tuisig.load(keys)
        except tuisig.InputError as error:
            assert error.key in keys and (isinstance(error, NoEffect) or "no meaning" in str(error)), error
            keys = {key: value for key, value in keys.items() if key != error.key}


def survives(keys, steps):
    block = block_of(valid(keys | {"max_steps": steps}), range(5))
    for _ in range(3):
        block.advance(steps // 3 + 1)
        assert np.isfinite(block.measure()).all(), keys
    block.snapshot(run=4)


def main():
    from tuisig.models import MODELS

    assert KINDS.keys() >= MODELS.keys(), "Say which extremes the new model has."
    for model in MODELS:
        networks = of(*NETWORKS) if "network" in MODELS[model].parameters.about() else st.just({})
        for kind in KINDS[model]:

            @settings(max_examples=60)
            @given(st.just(model), kind, networks, st.integers(0, 99))
            def check(model, keys, network, seed):
                survives({"model": model, "seed": seed, **network, **keys}, 30 if model == "elg" else 3000)

            check()
    for keys in {"beta": 30, "min_balls": 1e-307}, {"beta": 30, "gamma": 1e-310}:
        for rule in "bush_mosteller", "roth_erev":
            survives({"model": "signaling", "rule": rule, **keys}, 3000)

    # The check itself can fail.
    block = block_of(tuisig.load({"model": "signaling"}))
    block.arrays = block.arrays._replace(balls=block.arrays.balls[:8])
    with contextlib.suppress(IndexError):
        block.advance(100)
        raise AssertionError("a kernel read past its array unnoticed")


if __name__ == "__main__":
    main()
