"""Folders as each release left them, and stores that are damaged or on awkward file systems."""

import errno
import fcntl
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tuisig
from tests.batch.test_running import Stop, csv_bytes, file_bytes, run_into
from tests.helpers import elg
from tuisig.batch import format1
from tuisig.batch.database import Damaged
from tuisig.batch.folder import default_folder, stored_experiment

FORMATS = Path(__file__).with_name("formats")
PAGE = 4096
# The file that 1-finished was made from. Both its cases run otherwise under dynamics 2.
CHANGED = """
{model: signaling, min_balls: 0.5, changes: [{at: 500, set: {beta: 1}}], max_steps: 1000, runs: 3, record_runs: 1,
 sweep: {network: [complete, ring]}}
"""
SMALL = elg(max_steps=50, runs=3, sweep={"k_learn": [1, 2, 3]}, agents=10)


def copy_of(name, folder):
    return shutil.copytree(FORMATS / name, folder)


def assert_holds(results, folder):
    """All the rows and columns of the tables that a release wrote, if perhaps more."""
    for name in "runs", "series", "languages":
        expected = pd.read_csv(folder / f"{name}.csv", dtype={"agent": str})
        keys = [key for key in ("case", "run", "step", "agent") if key in expected]
        found = expected[keys].merge(pd.DataFrame(getattr(results, name)), on=keys)
        pd.testing.assert_frame_equal(
            found[list(expected)].fillna(-9).replace("", -9), expected.fillna(-9), check_dtype=False
        )


@pytest.mark.parametrize("name", ["1-altered", "1-finished", "2"])
def test_every_released_format_opens_whole_with_nothing_written(name):
    before = file_bytes(FORMATS / name)
    assert_holds(tuisig.read(FORMATS / name), FORMATS / name)
    assert file_bytes(FORMATS / name) == before


@pytest.mark.parametrize("name", ["1-finished", "2"])
def test_a_released_folder_replays(name):
    assert_holds(tuisig.run(stored_experiment(FORMATS / name)), FORMATS / name)


def test_the_same_command_carries_on_in_a_default_folder_of_format_1_with_its_dynamics(tmp_path):
    folder = copy_of("1-finished", tmp_path / "changed-42f47ef0")
    (tmp_path / "changed.yaml").write_text(CHANGED)
    for runs in 3, 5:
        experiment = tuisig.load(tmp_path / "changed.yaml", runs=runs)
        assert default_folder(experiment, tmp_path) == folder
        results = tuisig.run(experiment, out=folder, report=False)
        assert results.reused == 6
    assert_holds(results, FORMATS / "1-finished")
    assert csv_bytes(folder)["runs.csv"] == run_into(tmp_path / "new", folder / "experiment.yaml")["runs.csv"]
    assert results.runs["success_rate"][0] != tuisig.run(experiment).runs["success_rate"][0]


def test_an_interrupted_folder_of_format_1_resumes_even_if_its_migration_is_cut_off(tmp_path, monkeypatch):
    folder, convert = copy_of("1-interrupted", tmp_path / "old"), format1.convert
    begun, before = tuisig.read(folder).finished_runs(), (folder / "results.sqlite").read_bytes()

    def cut_off(*arguments):
        convert(*arguments)
        raise Stop

    with monkeypatch.context() as patch, pytest.raises(Stop):
        patch.setattr(format1, "convert", cut_off)
        run_into(folder, folder / "experiment.yaml")
    assert (folder / "results.sqlite").read_bytes() == before
    results = tuisig.run(folder / "experiment.yaml", out=folder, report=False)
    assert 0 < begun == results.reused < results.finished_runs()
    assert_holds(results, FORMATS / "1-interrupted/unbroken")
    assert pd.isna(results.languages["since"]).any() and not pd.isna(results.languages["since"]).all()


def test_a_folder_whose_edge_file_was_read_in_another_way_keeps_its_agents(tmp_path):
    folder = copy_of("1-misread", tmp_path / "old")
    assert_holds(
        tuisig.run(tuisig.load(stored_experiment(folder), runs=2), out=folder, report=False), FORMATS / "1-misread"
    )
    assert tuisig.run(folder / "experiment.yaml", out=folder, report=False).reused == 2


def test_runs_of_an_altered_release_are_never_added_to(tmp_path):
    folder = copy_of("1-altered", tmp_path / "old")
    with pytest.raises(tuisig.InputError, match="altered"):
        run_into(folder, folder / "experiment.yaml")
    with pytest.raises(tuisig.InputError, match="altered"):
        stored_experiment(folder)


def test_a_newer_format_is_refused(tmp_path):
    folder = copy_of("2", tmp_path / "new")
    with closing(sqlite3.connect(folder / "results.sqlite")) as store:
        store.execute("PRAGMA user_version = 99")
    with pytest.raises(tuisig.InputError, match="newer tuisig"):
        tuisig.read(folder)
    with pytest.raises(tuisig.InputError, match="newer tuisig"):
        run_into(folder, folder / "experiment.yaml")


def damages(data):
    yield data[:-400]
    yield data[: -3 * PAGE]
    yield data.replace(np.int64([48, 49, 50]).tobytes(), np.int64([48, 48, 50]).tobytes(), 1)
    for start in range(0, len(data), PAGE):
        yield data[:start] + bytes(PAGE) + data[start + PAGE :]


def test_damage_is_found_and_the_batch_runs_the_lost_parts_again(tmp_path, monkeypatch):
    monkeypatch.setattr("tuisig.batch.database.MOST_LOST_ROWS", 20)
    whole, store, reused = run_into(tmp_path, SMALL), tmp_path / "results.sqlite", set()
    with closing(sqlite3.connect(store)) as connection:
        connection.execute("VACUUM")  # a checkpoint would have left free pages, where damage does no harm
    for number, damaged in enumerate(damages(store.read_bytes()), 1):
        store.write_bytes(damaged)
        before = file_bytes(tmp_path)
        with pytest.raises(Damaged, match="No file was changed"):
            tuisig.read(tmp_path)
        assert file_bytes(tmp_path) == before
        with pytest.raises(tuisig.InputError, match="another experiment"):
            run_into(tmp_path, elg(seed=2))
        (tmp_path / "runs.csv").unlink()
        reused.add(tuisig.run(SMALL, out=tmp_path, report=False).reused)
        assert csv_bytes(tmp_path) == whole and (tmp_path / f"damaged-{number}.sqlite").read_bytes() == damaged
    assert reused & set(range(1, 9))


def test_a_cut_store_of_format_1_is_found_and_mended(tmp_path):
    folder = copy_of("1-finished", tmp_path / "old")
    os.truncate(folder / "results.sqlite", (folder / "results.sqlite").stat().st_size - 400)
    with pytest.raises(Damaged):
        tuisig.read(folder)
    results = tuisig.run(folder / "experiment.yaml", out=folder, report=False)
    assert 0 < results.reused < 6
    assert_holds(results, FORMATS / "1-finished")


def test_a_commit_that_was_cut_off_is_read_with_nothing_written(tmp_path):
    folder = copy_of("2", tmp_path / "writing")
    with closing(sqlite3.connect(folder / "results.sqlite")) as writer:
        writer.execute("PRAGMA cache_size = 1")
        writer.execute("UPDATE pieces SET data = zeroblob(100000)")
        killed = shutil.copytree(folder, tmp_path / "killed")
    before = file_bytes(killed)
    assert (killed / "results.sqlite-journal").exists()
    assert_holds(tuisig.read(killed), folder)
    assert file_bytes(killed) == before
    assert tuisig.run(killed / "experiment.yaml", out=killed, report=False).reused == 6


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK])
def test_a_file_system_without_locks_takes_one_writer(tmp_path, monkeypatch, code):
    def unsupported(*_):
        raise OSError(code, os.strerror(code))

    def second_writer(progress):
        if progress.done == progress.total:
            with pytest.raises(tuisig.InputError, match=r"Another tuisig.*no locks"):
                run_into(tmp_path, SMALL)

    monkeypatch.setattr(fcntl, "flock", unsupported)
    monkeypatch.setattr(fcntl, "lockf", unsupported)
    assert run_into(tmp_path, SMALL, progress=second_writer) == run_into(tmp_path, SMALL)
