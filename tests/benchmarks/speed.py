"""CPU time per step against baseline.c: python -m tests.benchmarks.speed [--avx2] [WORD...]

Words pick rows. tuisig is timed through `tuisig batch --jobs 1 --no-report`, with its default recording, its store
and its CSV files, less the time of the same command for one step. A run alone is timed through `tuisig.simulate`.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.peers import PEERS
from tests.benchmarks.timing import batch, head, row

BASELINE_SECONDS = 1.5
PAIR = {"model": "signaling", "network": "pair"}
ROTH_EREV = PAIR | {"rule": "roth_erev", "max_steps": 10**6}
GROUP = {"model": "signaling", "schedule": "rounds", "max_steps": 60_000}
TABLE_1 = GROUP | {"invention": "force", "stop": "success", "max_steps": 500_000}
TO_OPTIMUM = {"p_mutation": 0.001, "stop": "fitness", "max_steps": 500_000}
SIMULATIONS = {
    "1, k = 1": ({}, 20_000),
    "1, k = 4": ({"k_learn": 4}, 12_000),
    "1, k = 10": ({"k_learn": 10}, 8000),
    "2, p = 0.05": ({"k_learn": 4, "p_mutation": 0.05}, 2500),
    "2, p = 0.01": ({"k_learn": 4, "p_mutation": 0.01}, 4000),
    "2, p = 0.001": ({"k_learn": 4, "p_mutation": 0.001}, 6000),
    "2, p = 0.0001": ({"k_learn": 4, "p_mutation": 0.0001}, 10_000),
    "3, k = 1": (TO_OPTIMUM, 1500),
    "3, k = 4": (TO_OPTIMUM | {"k_learn": 4}, 800),
    "4": (TO_OPTIMUM | {"teachers": 4}, 60),
    "5": (TO_OPTIMUM | {"k_learn": 0, "evolve": "k_learn"}, 800),
}

# Name, goal, keys, and runs: enough for some seconds.
BATCHES = [
    *((f"Roth-Erev pair, n = {n}", 4, ROTH_EREV | {"states": n}, 800) for n in (2, 3, 5, 8)),
    *(
        (f"Bush-Mosteller{', inhibition' * bool(gamma)}, {who}, n = {n}", 3, keys | {"states": n, "gamma": gamma}, 6000)
        for who, keys, n in (("pair", GROUP | PAIR, 2), ("3 agents", GROUP, 3), ("5 agents", GROUP | {"agents": 5}, 8))
        for gamma in (0, "1/n")
    ),
    ("10^5 runs of 10^4 plays", 2, PAIR, 100_000),
    *(
        (f"invention, {agents} agents, n = {n}", 2, TABLE_1 | {"agents": agents, "states": n}, runs)
        for agents, n, runs in ((3, 2, 40_000), (3, 3, 25_000), (3, 5, 5000), (5, 2, 20_000), (5, 4, 2500))
    ),
    ("invention, runaway, n = 8", 2, TABLE_1 | {"states": 8}, 40),
    *(
        (
            f"ELG {name}, {sampling}",
            4,
            {"model": "elg", "sampling": sampling, **keys},
            runs * (8 if (name, sampling) == ("4", "multinomial") else 1),
        )
        for sampling in ("bernoulli", "multinomial")
        for name, (keys, runs) in SIMULATIONS.items()
    ),
    ("ELG, 10,000 agents, 10 x 10", 4, {"model": "elg", "agents": 10_000, "objects": 10, "max_steps": 10**6}, 10),
    ("Roth-Erev pair, n = 32", 1.5, ROTH_EREV | {"states": 32}, 200),
    ("Bush-Mosteller pair, n = 32", 1.5, PAIR | {"states": 32, "max_steps": 10**6}, 150),
]
LONG = {"model": "signaling", "max_steps": 2 * 10**7}
ALONE = [
    ("alone: Roth-Erev pair, n = 2", ROTH_EREV | LONG | {"states": 2}),
    ("alone: 3 agents, n = 2, inhibition", LONG | {"states": 2, "gamma": "1/n"}),
    ("alone: pair, n = 32, inhibition", LONG | PAIR | {"states": 32, "gamma": "1/n"}),
    ("alone: invention, 3 agents", LONG | {"invention": "force"}),
    ("alone: invention, lattice of 100", LONG | {"invention": "force", "network": "lattice", "agents": 100}),
    ("alone: lattice of 10,000", LONG | {"network": "lattice", "agents": 10_000, "beta": 1, "gamma": "1/n"}),
]


def baseline_nanoseconds(program, keys):
    """From whole runs, with new seeds until enough time has passed."""
    seconds = steps = seed = 0
    while seconds < BASELINE_SECONDS:
        seed += 1
        arguments = [f"{key}={value}" for key, value in (keys | {"seed": seed, "runs": 2 ** (seed - 1)}).items()]
        done = subprocess.run([program, *arguments], capture_output=True, text=True, check=True)
        made = sum(int(run["steps"]) for run in csv.DictReader(done.stdout.splitlines()))
        seconds, steps = seconds + made * float(done.stderr.split()[0]) / 1e9, steps + made
    return 1e9 * seconds / steps


def batch_nanoseconds(keys, runs):
    keys = {key: value for key, value in keys.items() if key != "schedule" or keys.get("network") != "pair"}
    start_up = min(batch(keys | {"max_steps": 1}, "--jobs", "1", "--no-report")[0].cpu for _ in range(2))
    cost, steps = batch(keys | {"runs": runs}, "--jobs", "1", "--no-report")
    return 1e9 * (cost.cpu - start_up) / (steps or runs * keys.get("max_steps", 10_000))


def alone_nanoseconds(keys):
    import tuisig

    tuisig.simulate(keys).advance(1)
    started = time.process_time()
    steps = tuisig.simulate(keys).advance().step
    return 1e9 * (time.process_time() - started) / steps


def main(words):
    avx2 = "--avx2" in words
    words = [word for word in words if word != "--avx2"]
    if avx2:
        os.environ |= {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        target = "-march=haswell" if avx2 else "-march=native"
        subprocess.run(["cc", "-O3", target, Path(__file__).with_name("baseline.c"), "-o", program, "-lm"], check=True)
        head("work", "runs", "tuisig, ns", "C, ns", "ratio", "goal")
        for name, goal, keys, runs in [*BATCHES, *((name, 1, keys, 1) for name, keys in ALONE)]:
            if not words or any(word in name for word in words):
                ours = alone_nanoseconds(keys) if runs == 1 else batch_nanoseconds(keys, runs)
                theirs = baseline_nanoseconds(program, keys)
                row(name, f"{runs:,}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", goal)
    if not words or "peers" in words:
        head("Roth-Erev pair, n = 3", "ns", "times tuisig's")
        ours = batch_nanoseconds(ROTH_EREV, 800)
        for name, nanoseconds in PEERS.items():
            try:
                theirs = nanoseconds()
                row(name, f"{theirs:,.0f}", f"{theirs / ours:,.0f}")
            except ImportError:
                row(name, "not installed", "")


if __name__ == "__main__":
    main(sys.argv[1:])
