"""Boils released runs down to digests.

A digest covers only what its release had: that release's columns and series points. So later releases may add more.
"""

import hashlib

import numpy as np

import tuisig


def _digest(arrays):
    digest = hashlib.sha256()
    for array in arrays:
        is_text = array.dtype == object
        digest.update("\n".join(array).encode() if is_text else np.nan_to_num(array.astype("<f8"), nan=-9).tobytes())
    return digest.hexdigest()[:16]


def _evenly_spaced(results):
    """Which points of the series lie on the final stride of their run, or end it."""
    series, runs = results.series, results.runs
    ends = runs["steps"][series["case"] * results.experiment.runs + series["run"]]
    strides = results.experiment.setup.record_every or np.array(
        [1 << (end // 200).bit_length() for end in ends.tolist()]
    )
    return (series["step"] % strides == 0) | (series["step"] == ends)


def _weights(snapshot):
    if hasattr(snapshot, "urns"):
        return [array for urns in snapshot.urns.values() for array in (urns.words, urns.sender, urns.receiver)]
    return [snapshot.association, snapshot.fitness]


def digests(experiment, columns, with_weights):
    """Of the rows, the series and the languages, and if asked of the unrounded weights at the end of one run."""
    results = tuisig.run(experiment)
    points = _evenly_spaced(results)
    found = {
        "runs": _digest(results.runs[name] for name in ("case", "run", "steps", "converged", *columns)),
        "series": _digest(results.series[name][points] for name in ("case", "run", "step", *columns)),
        "languages": _digest(results.languages[name] for name in ("agent", "language")),
    }
    if with_weights:
        found["weights"] = _digest(_weights(tuisig.simulate(experiment, run=1).advance().snapshot()))
    return found
