"""CPU time per play of teams against baseline_more.c, measured as in speed.py: python -m tests.benchmarks.teams"""

import subprocess
import tempfile
from pathlib import Path

from tests.benchmarks.speed import alone_nanoseconds, baseline_nanoseconds, batch_nanoseconds
from tests.benchmarks.timing import head, row

TEAMS = {
    "Barrett's two senders": {},
    "three senders, n = 8": {"states": 8, "senders": 3},
    "two senders, n = 25": {"states": 25, "messages": 5},
    "a chain with one relay": {"states": 2, "senders": 1, "relays": 1},
    "a chain with three relays, n = 3": {"states": 3, "messages": 3, "senders": 1, "relays": 3},
}


def main(steps=10**6, runs=320):
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "baseline_more"), Path(__file__).with_name("baseline_more.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program, "-lm"], check=True)
        head("work", "runs", "tuisig, ns", "C, ns", "ratio", "goal")
        for name, keys in TEAMS.items():
            keys = {"model": "team", "max_steps": steps, **keys}
            theirs, ours = baseline_nanoseconds(program, keys), batch_nanoseconds(keys, runs)
            row(name, runs, f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", 2)
            keys["max_steps"] = 20 * steps
            theirs, ours = baseline_nanoseconds(program, keys), alone_nanoseconds(keys)
            row(f"alone: {name}", 1, f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", 1)


if __name__ == "__main__":
    main()
