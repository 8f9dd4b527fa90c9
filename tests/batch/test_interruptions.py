"""Real signals to real processes."""

import resource
import signal
import subprocess
import time

import pytest

import tuisig
from tests.batch.test_running import csv_bytes
from tests.helpers import COMMAND, command, default_signals, wait_for
from tuisig.batch.opening import read_store

RUNS = 1000
MANY = ["batch", "elg_noise", "--runs", str(RUNS), "--set", "record_runs=10", "--no-report", "--jobs", "1"]
LONG = ["batch", "dialects", "--runs", "1", "--set", "max_steps=2.5e8", "--no-report"]


def stored(folder, table):
    try:
        store = read_store(folder)
        finished = [stored.chunk for chunks in store.chunks.values() for stored in chunks]
        return sum(chunk.size for chunk in (finished if table == "chunks" else store.checkpoints))
    except tuisig.InputError:
        return 0


def start(arguments, folder, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *arguments, "--out", folder], **pipes, **options)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert command(*MANY[:-2], "--out", folder).returncode == 0
    return csv_bytes(folder)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_the_same_command_carries_on_after_a_signal(tmp_path, unbroken, sent):
    with start(MANY, tmp_path, preexec_fn=default_signals) as process:
        wait_for(lambda: stored(tmp_path, "chunks"))
        process.send_signal(sent)
        _, errors = process.communicate()
    assert 0 < stored(tmp_path, "chunks") < 4 * RUNS and not (tmp_path / "runs.csv").exists()
    if sent != signal.SIGKILL:
        assert process.returncode == 130 and "run the same command again" in errors and "Traceback" not in errors
    assert command(*MANY[:-2], "--out", tmp_path).returncode == 0
    assert csv_bytes(tmp_path) == unbroken


def test_a_running_batch_can_be_reported_but_not_joined(tmp_path, unbroken):
    with start(MANY, tmp_path) as process:
        wait_for(lambda: stored(tmp_path, "chunks"))
        process.send_signal(signal.SIGSTOP)
        while (tmp_path / "results.sqlite-journal").exists():  # it must not be frozen in the middle of a commit
            process.send_signal(signal.SIGCONT)
            time.sleep(0.003)
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.01)
        second, report = command(*MANY, "--out", tmp_path), command("report", tmp_path)
        process.send_signal(signal.SIGCONT)
        process.communicate()
    assert second.returncode == 2 and "Another tuisig is writing" in second.stderr
    assert report.returncode == 0 and "unfinished" in report.stdout
    assert csv_bytes(tmp_path) == unbroken


def test_a_disk_that_takes_no_more_loses_nothing(tmp_path, unbroken):
    for limit in 300_000, 1_000_000:
        full = command(
            *MANY,
            "--out",
            tmp_path,
            preexec_fn=lambda size=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        )
        assert full.returncode == 1 and "Cannot write the results" in full.stderr and "Traceback" not in full.stderr
    assert command(*MANY, "--out", tmp_path).returncode == 0
    assert csv_bytes(tmp_path) == unbroken


def test_a_long_run_resumes_from_its_checkpoint(tmp_path):
    with start(LONG, tmp_path / "whole") as whole:
        with start(LONG, tmp_path / "cut") as process:
            wait_for(lambda: stored(tmp_path / "cut", "checkpoints"))
            process.kill()
            process.communicate()
        assert stored(tmp_path / "cut", "checkpoints") == 1
        assert command(*LONG, "--out", tmp_path / "cut").returncode == 0
        whole.communicate()
    assert csv_bytes(tmp_path / "cut") == csv_bytes(tmp_path / "whole")
