"""Large runs, large batches, and how soon commands answer: python -m tests.benchmarks.scale"""

import copy
import os
import signal
import subprocess
import sys
import tempfile
import time

import tuisig
from tests.benchmarks.timing import batch, cost_of, head, row
from tests.helpers import COMMAND

SIGNALING = {"model": "signaling"}
LATTICE = SIGNALING | {"network": "lattice"}
POPULATIONS = {
    "102,400 on a lattice": LATTICE | {"agents": 102_400},
    "1,024,144 on a lattice": LATTICE | {"agents": 1012**2},
    "102,400 in a small world": SIGNALING | {"network": "small_world", "agents": 102_400},
    "102,400 on the complete network": SIGNALING | {"agents": 102_400},
    "10,000 on a lattice, invention and coupling": LATTICE | {"agents": 10_000, "invention": "force", "coupling": 1},
    "10,000 in a 10 x 10 ELG": {"model": "elg", "agents": 10_000, "objects": 10},
    "a pair with 64 states": SIGNALING | {"network": "pair", "states": 64},
}
SHORT = SIGNALING | {"network": "pair", "max_steps": 100}
BATCHES = {
    "100,000 runs of 100 plays": SHORT | {"runs": 10**5},
    "1,000,000 runs of 100 plays": SHORT | {"runs": 10**6},
    "1,000 cases": SHORT | {"sweep": {"content": [*range(1, 11)], "alpha": [*range(1, 101)]}},
    "10,000 cases": SHORT | {"sweep": {"content": [*range(1, 101)], "alpha": [*range(1, 101)]}},
    "200,000 plays, all recorded": SIGNALING | {"max_steps": 200_000, "record_every": 1},
}
TWO_CORES = {
    "even runs": SIGNALING | {"runs": 4000, "max_steps": 300_000},
    "very uneven runs": SIGNALING
    | {"invention": "force", "states": 6, "stop": "success", "max_steps": 10**6, "runs": 1500},
    "short ELG runs": {"model": "elg", "runs": 50_000},
}


def populations():
    head("one run", "seconds to its first snapshot", "to step 10^7", "peak MB")
    for name, keys in POPULATIONS.items():
        run = f"import tuisig; tuisig.simulate({keys | {'max_steps': 10**7}})"
        _, start, whole = (cost_of([sys.executable, "-c", f"{run}.advance({n}).snapshot([0])"]) for n in (1, 1, 10**7))
        row(name, f"{start.wall:.1f}", f"{whole.wall:.1f}", f"{whole.megabytes:.0f}")


def batches():
    head("batch, with its report", "seconds", "peak MB")
    for name, keys in BATCHES.items():
        cost = batch(keys)[0]
        row(name, f"{cost.wall:.1f}", f"{cost.megabytes:.0f}")


def cores():
    head("less start-up", "seconds on one core", "on two", "gain")
    for name, keys in TWO_CORES.items():
        start_up = min(batch(keys | {"runs": 1, "max_steps": 1}, "--no-report")[0].wall for _ in range(2))
        one, two = (batch(keys, "--no-report", "--jobs", jobs)[0].wall - start_up for jobs in (1, 2))
        row(name, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}")


def commands():
    head("command", "seconds")
    for arguments in ["--help"], ["presets"]:
        row(f"`tuisig {arguments[0]}`", f"{min(cost_of([*COMMAND, *arguments]).wall for _ in range(3)):.2f}")
    with tempfile.TemporaryDirectory() as folder:
        for out, name in ("warm-up", None), ("out", ""), ("out", " again, with nothing left to run"):
            seconds = cost_of([*COMMAND, "batch", "elg_noise", "--out", out], cwd=folder).wall
            if name is not None:
                row(f"`tuisig batch elg_noise`{name}", f"{seconds:.1f}")
    for preset in "elg_noise", "invention", "roth_erev":
        seconds = [first_compile(preset) for _ in range(3)]
        row(f"first compile for `{preset}`", f"{min(seconds):.1f} to {max(seconds):.1f}")


def first_compile(preset):
    with tempfile.TemporaryDirectory() as folder:
        run = [*COMMAND, "batch", preset, "--runs", "1", "--no-report"]
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        cold, warm = (cost_of([*run, "--out", out], cwd=folder, env=environment).wall for out in "ab")
        return cold - warm


def code_and_forks():
    from tuisig.rules.compiling import address_of_rule
    from tuisig.rules.source import bundled_rule

    head("in Python", "seconds")
    for rule in map(bundled_rule, ("lock_in", "q_learning", "hybrid")):
        started = time.perf_counter()
        address_of_rule(rule, tuple(key.kind for key in rule.keys))
        row(
            f"compiling `{rule}`{', the first in its process' if rule.name == 'lock_in' else ''}",
            f"{time.perf_counter() - started:.2f}",
        )
    simulation = tuisig.simulate(LATTICE | {"agents": 102_400}).advance(1000)
    started = time.perf_counter()
    copy.deepcopy(simulation)
    row("forking a run of 102,400 agents", f"{time.perf_counter() - started:.2f}")


def interruption():
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([*COMMAND, "batch", "elg_noise", "--runs", "250000", "--out", folder], **quiet)
        while True:
            try:
                if tuisig.read(folder).finished_runs():
                    break
            except tuisig.InputError:
                time.sleep(0.05)
        row("a million-run batch, to its first stored runs", f"{time.perf_counter() - started:.1f}")
        started = time.perf_counter()
        process.send_signal(signal.SIGTERM)
        process.wait()
        row("stopping it", f"{time.perf_counter() - started:.2f}")


if __name__ == "__main__":
    for part in populations, batches, cores, commands, code_and_forks, interruption:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
