"""Against a real Dask scheduler and workers on 127.0.0.1."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

import tuisig
from tests.batch.test_running import run_into
from tests.helpers import command, wait_for
from tuisig.batch import workers

EXPERIMENT = tuisig.load("elg_noise", runs=300, record_runs=5)


@pytest.fixture
def dask(tmp_path):
    """The scheduler's address, and a function that starts a worker."""
    processes = []

    def start(*arguments, **environment):
        arguments = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes.append(
            subprocess.Popen(
                [*arguments, "--dashboard-address", "127.0.0.1:0"], cwd=tmp_path, env=os.environ | environment, **quiet
            )
        )
        return processes[-1]

    def add_worker(**environment):
        with Client(address, set_as_default=False) as client:
            count = len(client.nthreads())
            worker = start("worker", address, "--nthreads", "1", "--no-nanny", **environment)
            client.wait_for_workers(count + 1, timeout=60)
        return worker

    file = tmp_path / "scheduler.json"
    try:
        start("scheduler", "--port", "0", "--scheduler-file", file)
        address = json.loads(
            wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}") and file.read_text())
        )["address"]
        yield address, add_worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_bytes_even_if_a_worker_dies(tmp_path, dask):
    address, add_worker = dask
    doomed, _ = add_worker(), add_worker()
    killed_at = []

    def kill_one(progress):
        if progress.done > 200 and not killed_at:
            doomed.kill()
            killed_at.append(progress.done)

    assert run_into(tmp_path / "cluster", EXPERIMENT, cluster=address, progress=kill_one) == run_into(
        tmp_path / "here", EXPERIMENT
    )
    assert killed_at[0] < 1200


def test_a_worker_with_another_engine_is_refused(tmp_path, dask):
    address, add_worker = dask
    other = shutil.copytree(Path(tuisig.__file__).parent, tmp_path / "other/tuisig")
    with (other / "engines/words.py").open("a") as file:
        file.write("# another revision\n")
    add_worker(PYTHONPATH=str(other.parent))
    refused = command("batch", "elg_noise", "--cluster", address, "--out", tmp_path / "out")
    assert refused.returncode == 1 and "has engine revision" in refused.stderr and "Traceback" not in refused.stderr
    assert not (tmp_path / "out").exists()


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.5)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(tuisig.TuisigError, match=f"No Dask scheduler answers at {address}"):
            tuisig.run(EXPERIMENT, cluster=address)
