"""What recording and merging cost: python -m tests.benchmarks.store [SHARE OF THE FULL SIZES]"""

import json
import sys
import tempfile
from pathlib import Path

import tuisig
from tests.benchmarks.timing import batch, cost_of, head, row
from tests.helpers import COMMAND

INVENTION = {"model": "signaling", "invention": "force", "stop": "success", "max_steps": 10**6}
SHORT = {"model": "signaling", "network": "pair", "max_steps": 100}


def recording(share):
    head("invention, 3 x 3", "CPU seconds with default recording", "without", "ratio", "ratio less start-up")

    def seconds(**keys):
        return min(batch(INVENTION | keys, "--no-report", "--jobs", 1)[0].cpu for _ in range(7 if share == 1 else 1))

    start_up = seconds(runs=1, record_runs=0)
    for runs in (max(2, int(runs * share)) for runs in (100, 2000)):
        recorded, plain = seconds(runs=runs), seconds(runs=runs, record_runs=0)
        net = (recorded - start_up) / max(plain - start_up, 0.01)
        row(f"{runs:,} runs", f"{recorded:.2f}", f"{plain:.2f}", f"{recorded / plain:.2f}", f"{net:.2f}")


def merging(share):
    head("command", "seconds", "peak MB")
    runs, shards = int(10**6 * share), max(2, int(100 * share))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "work.yaml").write_text(json.dumps(SHORT | {"runs": runs}))
        for shard in range(shards):
            tuisig.run(Path(folder, "work.yaml"), out=Path(folder, str(shard)), shard=f"{shard}/{shards}")
        commands = {
            f"merging {shards} shards of {runs:,} runs in all, with the report": ["merge", *range(shards)],
            "a batch in the merged folder, with nothing left to run or draw": ["batch", "work.yaml"],
        }
        for name, arguments in commands.items():
            cost = cost_of([*COMMAND, *arguments, "--out", "all"], cwd=folder)
            row(name, f"{cost.wall:.1f}", f"{cost.megabytes:.0f}")


if __name__ == "__main__":
    for part in recording, merging:
        part(float(sys.argv[1]) if sys.argv[1:] else 1)
