"""Against a real Dask scheduler and workers on 127.0.0.1."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from distributed import Client

import tuisig
from tests.batch.test_running import run_into
from tests.helpers import wait_for
from tuisig.batch import cluster
from tuisig.batch.runner import Progress
from tuisig.progress import _Rate

EXPERIMENT = tuisig.load("elg_noise", runs=100, record_runs=5)


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [sys.executable, "-m", "dask", *arguments, *local]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=os.environ | environment, **quiet))
        return self.processes[-1]

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        text = wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}") and file.read_text())
        self.address = json.loads(text)["address"]

    def start_worker(self, **environment):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny", **environment)

    def wait_for_workers(self, count):
        with Client(self.address, set_as_default=False) as client:
            wait_for(lambda: len(client.nthreads()) == count)


@contextmanager
def running_dask(folder):
    dask = Dask(folder)
    try:
        dask.start_scheduler()
        yield dask
    finally:
        for process in dask.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with running_dask(tmp_path_factory.mktemp("dask")) as dask:
        dask.start_worker()
        yield dask


def once(condition, action):
    """A watcher of progress, with a list that tells whether it has acted."""

    def watch(progress):
        if condition(progress) and not watch.acted:
            watch.acted.append(action())

    watch.acted = []
    return watch


def test_a_cluster_gives_the_same_bytes_even_if_a_worker_dies(tmp_path, dask):
    doomed = dask.start_worker()
    dask.wait_for_workers(2)
    kill = once(lambda progress: 0 < progress.done < progress.total, doomed.kill)
    try:
        there = run_into(tmp_path / "cluster", EXPERIMENT, cluster=dask.address, progress=kill)
    finally:
        doomed.kill()
    assert there == run_into(tmp_path / "here", EXPERIMENT) and kill.acted


def test_a_users_rule_travels_to_the_workers_and_its_mistake_comes_back_as_one_message(tmp_path, dask):
    (rule := tmp_path / "mine.py").write_text("def learn(weights, chosen, reach=0):\n    weights[chosen + reach] += 1")
    experiment = tuisig.load({"model": "signaling", "rule": str(rule), "max_steps": 20})
    assert run_into(tmp_path / "there", experiment, cluster=dask.address) == run_into(tmp_path / "here", experiment)
    with pytest.raises(tuisig.InputError, match=r"mine\.py, line 2"):
        tuisig.run(tuisig.load(experiment, reach=99), cluster=dask.address)


def test_a_worker_with_other_dynamics_is_refused_before_anything_is_written(tmp_path, dask, monkeypatch):
    dask.wait_for_workers(1)
    edition = cluster.edition("elg")
    monkeypatch.setattr(cluster, "version", lambda package: "0.0")
    with pytest.raises(tuisig.TuisigError, match=f"Worker tcp://.* has {edition}, and this is tuisig 0.0"):
        tuisig.run(EXPERIMENT, cluster=dask.address, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
    monkeypatch.setattr(cluster._Cluster, "refuse_other_editions", lambda self: None)  # as if it joined late
    with pytest.raises(tuisig.TuisigError, match=f"^A worker has {edition}"):
        tuisig.run(EXPERIMENT, cluster=dask.address)


def test_a_late_worker_without_tuisig_is_named(tmp_path, dask):
    (tmp_path / "tuisig.py").write_text("raise ModuleNotFoundError('No module named tuisig')")
    late = once(lambda progress: True, lambda: dask.start_worker(PYTHONPATH=str(tmp_path)))
    try:
        with pytest.raises(tuisig.TuisigError, match=r"Worker tcp://.* has no tuisig"):
            tuisig.run(tuisig.load(EXPERIMENT, runs=10**6), cluster=dask.address, progress=late)
    finally:
        late.acted[0].kill()


@pytest.mark.parametrize("sent", [signal.SIGSTOP, signal.SIGKILL], ids=str)
def test_a_scheduler_that_goes_silent_or_dies_stops_the_batch_with_one_message(tmp_path, monkeypatch, capfd, sent):
    def strike():
        monkeypatch.setattr(cluster, "SILENT_SECONDS", 0.3)
        monkeypatch.setattr(cluster, "PARTING_SECONDS", 0.3)
        dask.scheduler.send_signal(sent)

    with running_dask(tmp_path) as dask, pytest.raises(tuisig.TuisigError, match="has gone, or has been silent"):
        tuisig.run(EXPERIMENT, cluster=dask.address, progress=once(lambda progress: True, strike))
    assert "Traceback" not in capfd.readouterr().err


def test_with_no_workers_left_no_time_is_promised(monkeypatch):
    rate, clock = _Rate(), iter(range(10))
    with monkeypatch.context() as patch:
        patch.setattr("tuisig.progress.time.monotonic", lambda: next(clock))
        for done in 1, 2, 3:
            rate.note(Progress(100, done, 0, workers=2))
    assert rate.text(Progress(100, 3, 0, workers=2)).endswith("left")
    assert rate.text(Progress(100, 3, 0, workers=0)) == "3 of 100 runs, waiting for workers"


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "SILENT_SECONDS", 0.5)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(tuisig.TuisigError, match=f"No Dask scheduler answers at {address}"):
            tuisig.run(EXPERIMENT, cluster=address)
