"""How long a user waits for the summary and the report: python -m tests.benchmarks.reports [SIDE]

The large study has SIDE × SIDE cases, by default 10,000.
"""

import os
import subprocess
import sys
import tempfile
import time

from tests.helpers import COMMAND


def waits(*arguments):
    """Seconds until the summary's first line, and until the command ends."""
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    start = time.perf_counter()
    with subprocess.Popen(
        [*COMMAND, "batch", *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as process:
        process.stdout.readline()
        summary = time.perf_counter() - start
        process.stdout.read()
    assert process.returncode == 0
    return summary, time.perf_counter() - start


def main(side=100):
    sweep = {"agents": list(range(2, side + 2)), "p_mutation": [step / 1000 for step in range(side)]}
    large = ["--runs", "3", "--set", "max_steps=20", "--set", "record_runs=0", "--set", f"sweep={sweep}"]
    print("| batch | until the summary | until the report |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        waits("elg_noise", "--out", f"{folder}/warm-up")
        for name, arguments in (
            ("`elg_noise`", ["--out", f"{folder}/small"]),
            ("the same with nothing left to run or draw", ["--out", f"{folder}/small"]),
            (f"{side**2:,} cases, each tested against the first", ["--out", f"{folder}/large", *large]),
        ):
            summary, report = waits("elg_noise", *arguments)
            print(f"| {name} | {summary:.1f} s | {report:.1f} s |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
