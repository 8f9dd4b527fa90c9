"""Boils released runs down to digests.

A digest covers only what its release had: that release's columns and series points. So later releases may add more.
"""

import hashlib

import numpy as np

import tuisig


def _digest(arrays):
    digest = hashlib.sha256()
    for array in arrays:
        if array.dtype == object:
            digest.update("\n".join(map(str, array)).encode())
        else:
            digest.update(np.nan_to_num(array.astype("<f8"), nan=-9).tobytes())
    return digest.hexdigest()[:16]


def _evenly_spaced(results):
    """Which points of the series lie on the final stride of their run, or end it."""
    series, runs = results.series, results.runs
    ends = runs["steps"][series["case"] * results.experiment.runs + series["run"]]
    strides = results.experiment.setup.record_every or np.array(
        [1 << (end // 200).bit_length() for end in ends.tolist()]
    )
    return (series["step"] % strides == 0) | (series["step"] == ends)


def _weights(experiment):
    """Unrounded, at the end of one run."""
    snapshot = tuisig.simulate(experiment, run=1).advance().snapshot()
    match snapshot.parameters.model:
        case "signaling":
            return [array for urns in snapshot.urns.values() for array in (urns.words, urns.sender, urns.receiver)]
        case "elg":
            return [snapshot.association, snapshot.fitness]
        case "naming":
            return [snapshot.sizes, *snapshot.inventories.values()]
        case "replicator":
            return [*snapshot.shares, snapshot.speaking, snapshot.hearing]
        case "team":
            return snapshot.urns


def first_release_digests(experiment, columns, with_weights):
    """Of what 0.1.0 had: the rows, the evenly spaced points of the series, the languages, and if asked the weights."""
    results = tuisig.run(experiment)
    points = _evenly_spaced(results)
    found = {
        "runs": _digest(results.runs[name] for name in ("case", "run", "steps", "converged", *columns)),
        "series": _digest(results.series[name][points] for name in ("case", "run", "step", *columns)),
        "languages": _digest(results.languages[name] for name in ("agent", "language")),
    }
    if with_weights:
        found["weights"] = _digest(_weights(experiment))
    return found


def digests(experiment, tables):
    """Of every row of some tables, each given with its columns, and of the weights."""
    results = tuisig.run(experiment)
    found = {table: _digest(getattr(results, table)[name] for name in columns) for table, columns in tables.items()}
    return found | {"weights": _digest(_weights(experiment))}
