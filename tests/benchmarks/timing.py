"""What the benchmarks share."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.helpers import COMMAND


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def cost_of(arguments, **options):
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, arguments)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, f"{arguments} failed"
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def batch(keys, *options):
    """The cost of `tuisig batch` into a new folder, and the steps that it made."""
    import tuisig

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "work.yaml").write_text(json.dumps(keys))
        cost = cost_of([*COMMAND, "batch", "work.yaml", "--out", "out", *options], cwd=folder)
        return cost, int(tuisig.read(Path(folder, "out")).runs["steps"].sum()) if keys.get("stop") else None


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))
