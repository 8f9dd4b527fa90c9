import math
import signal
import subprocess
import sys
import time

import numpy as np

import tuisig
from tuisig.core.block import open_block

COMMAND = [sys.executable, "-m", "tuisig"]


def signaling(**keys):
    return tuisig.load({"model": "signaling", **keys})


def elg(**keys):
    return tuisig.load({"model": "elg", **keys})


def final(experiment, runs):
    """Columns of results for an experiment's one case."""
    return tuisig.run(tuisig.load(experiment, runs=runs, record_runs=0)).runs


def block_of(experiment, runs=range(1)):
    return open_block(experiment.cases[0], runs)


def assert_mean(values, expected, error=0.0):
    """Within four combined standard errors."""
    values = np.asarray(values, float)
    combined = math.hypot(values.std(ddof=1) / math.sqrt(len(values)), error)
    assert abs(values.mean() - expected) <= 4 * combined + 1e-9, f"{values.mean()} is not {expected} ± {combined}"


def assert_same_mean(ours, theirs):
    assert_mean(ours, np.mean(theirs), np.std(theirs, ddof=1) / math.sqrt(len(theirs)))


def command(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=240, **options)


def default_signals():
    """For a child process, which would otherwise ignore what a test run in the background ignores."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def links_of(block):
    """The first run's directed links."""
    p = block.parameters
    if p.network == "pair":
        return [(0, 1)]
    if p.network == "complete":
        return [(a, b) for a in range(p.agents) for b in range(p.agents) if a != b]
    return list(zip(block.links.senders[0].tolist(), block.links.receivers[0].tolist(), strict=True))
