"""Replicator dynamics against baseline_more.c, timed as in `speed`: python -m tests.benchmarks.replicator [WORD...]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.speed import alone_nanoseconds, baseline_nanoseconds, batch_nanoseconds
from tests.benchmarks.timing import head, row

CONTINUOUS = {"time": "continuous", "max_steps": 3000}

# Name, keys, the runs of a batch and the steps of a run alone: enough for some seconds.
WORK = [
    ("two populations, n = 2", {"states": 2, "max_steps": 2000}, 200_000, 2 * 10**7),
    ("two populations, n = 3", {}, 150_000, 10**7),
    ("two populations, n = 3, continuous", CONTINUOUS, 30_000, 10**7),
    ("two populations, n = 4", {"states": 4}, 20_000, 10**6),
    ("one population, n = 3", {"form": "one_population"}, 10_000, 10**6),
    ("behavioural, n = 3", {"form": "behavioural"}, 300_000, 2 * 10**7),
    ("behavioural, n = 3, continuous", CONTINUOUS | {"form": "behavioural"}, 60_000, 2 * 10**7),
    ("behavioural, n = 32", {"form": "behavioural", "states": 32}, 5000, 400_000),
]


def main(words):
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "baseline"), Path(__file__).with_name("baseline_more.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program, "-lm"], check=True)
        head("work", "runs", "tuisig, ns", "C, ns", "ratio", "goal")
        for name, own_keys, runs, steps in WORK:
            if not words or any(word in name for word in words):
                keys = {"model": "replicator", "max_steps": 1000, **own_keys}
                theirs = baseline_nanoseconds(program, keys)
                together, alone = batch_nanoseconds(keys, runs), alone_nanoseconds(keys | {"max_steps": steps})
                for count, ours, goal in (runs, together, 4), (1, alone, 1):
                    row(name, f"{count:,}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", goal)


if __name__ == "__main__":
    main(sys.argv[1:])
