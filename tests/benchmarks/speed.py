"""CPU time per step against C: python -m tests.benchmarks.speed [--avx2] [--once] [WORD...]

Words pick rows. tuisig is timed through `tuisig batch --jobs 1 --no-report`, with its default recording, its store
and its CSV files, in a process that has already loaded the kernel. A run alone is timed through `tuisig.simulate`.
"""

import contextlib
import csv
import io
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tuisig
from tests.benchmarks.peers import PEERS
from tests.benchmarks.timing import head, row
from tests.benchmarks.work import ROTH_EREV, ROWS, for_baseline
from tuisig.cli import app

BASELINE_SECONDS = 0.7
REPEATS = 3  # of each side in turn; the quickest counts, since a busy machine only ever adds time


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
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, size in ("warm", {"max_steps": 1}), ("work", {"runs": runs}):
            Path(f"{name}.yaml").write_text(json.dumps(keys | size))
            started = time.process_time()
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                app(
                    ["batch", f"{name}.yaml", "--out", name, "--jobs", "1", "--no-report", "--trust"],
                    standalone_mode=False,
                )
        seconds = time.process_time() - started
        return 1e9 * seconds / tuisig.read("work").runs["steps"].sum()


def alone_nanoseconds(keys):
    tuisig.simulate(keys).advance(1)
    started = time.process_time()
    steps = tuisig.simulate(keys).advance().step
    return 1e9 * (time.process_time() - started) / steps


def main(words):
    avx2, repeats = "--avx2" in words, 1 if "--once" in words else REPEATS
    words = [word for word in words if not word.startswith("--")]
    if avx2:
        os.environ |= {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}
    with tempfile.TemporaryDirectory() as folder:
        target = "-march=haswell" if avx2 else "-march=native"
        for program in "baseline", "baseline_more":
            source = Path(__file__).with_name(f"{program}.c")
            subprocess.run(["cc", "-O3", target, source, "-o", Path(folder, program), "-lm"], check=True)
        head("work", "runs", "tuisig, ns", "C, ns", "ratio", "goal")
        for name, goal, keys, runs in ROWS:
            if not words or any(word in name for word in words):
                program, its_keys = for_baseline(keys)
                ours = theirs = math.inf
                for _ in range(repeats):
                    ours = min(ours, alone_nanoseconds(keys) if runs == 1 else batch_nanoseconds(keys, runs))
                    theirs = min(theirs, baseline_nanoseconds(Path(folder, program), its_keys))
                row(name, f"{runs:,}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", goal or "")
    if "peers" in words:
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
