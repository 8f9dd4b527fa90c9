import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tuisig
from tests.helpers import elg, signaling
from tuisig.batch import worker
from tuisig.batch.folder import folder_name

FILES = ("runs.csv", "series.csv", "languages.csv", "summary.csv", "tests.csv")
STOPPING = signaling(
    invention="force", stop="success", runs=30, record_runs=7, sweep={"states": [2, 3]}, compare="steps"
)


def csv_bytes(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def run_into(folder, experiment=STOPPING, **options):
    tuisig.run(experiment, out=folder, report=False, **options)
    return csv_bytes(folder)


def test_threads_and_raising_or_lowering_runs_give_the_same_bytes(tmp_path):
    whole, few = (
        run_into(tmp_path / "whole", jobs=1),
        run_into(tmp_path / "grown", tuisig.load(STOPPING, runs=5), jobs=3),
    )
    seen = []
    assert run_into(tmp_path / "grown", progress=lambda progress: seen.append(progress.resumed)) == whole
    assert set(seen) == {10}
    assert run_into(tmp_path / "whole", tuisig.load(STOPPING, runs=5)) == few


def test_pickled_results_need_no_folder(tmp_path):
    results = tuisig.run(STOPPING, out=tmp_path / "gone", report=False)
    tables = {name: pd.DataFrame(getattr(results, name)) for name in ("runs", "series", "languages", "tests")}
    pickled = pickle.dumps(results)
    results.store.close()
    shutil.rmtree(tmp_path / "gone")
    for name, table in tables.items():
        pd.testing.assert_frame_equal(pd.DataFrame(getattr(pickle.loads(pickled), name)), table)


@pytest.mark.parametrize("every", [None, 7])
def test_a_checkpoint_after_every_slice_changes_nothing(tmp_path, monkeypatch, every):
    experiment = tuisig.load(STOPPING, record_every=every, runs=9)
    whole = run_into(tmp_path / "whole", experiment)
    monkeypatch.setattr(worker, "TURN_SECONDS", -1)
    monkeypatch.setattr(worker, "LONGEST_TURN_SECONDS", -1)
    under_way = []
    assert (
        run_into(tmp_path / "cut", experiment, progress=lambda progress: under_way.extend(progress.under_way)) == whole
    )
    assert under_way


@pytest.mark.parametrize(
    "experiment", [STOPPING, elg(p_mutation=0.01, runs=3, max_steps=1234), signaling(runs=2, record_every=999)]
)
def test_series_and_rows_are_those_of_the_run_watched_alone(experiment):
    results = tuisig.run(experiment)
    series, runs = pd.DataFrame(results.series), pd.DataFrame(results.runs)
    assert series.run.max() + 1 == min(experiment.runs, experiment.setup.record_runs)
    for (case, run), points in series.groupby(["case", "run"]):
        simulation, steps = tuisig.simulate(experiment, case, run), points.step.tolist()
        stride = steps[1]
        assert steps == [*range(0, steps[-1], stride), steps[-1]]
        assert stride == experiment.setup.record_every or (100 <= len(steps) - 1 <= 200 and stride.bit_count() == 1)
        for point in points.to_dict("records"):
            measures = simulation.advance(point["step"] - simulation.step).snapshot(()).measures
            np.testing.assert_equal(measures, {name: point[name] for name in measures})
        row = runs[(runs.case == case) & (runs.run == run)].iloc[0]
        assert simulation.finished and row.steps == simulation.step and row.information == measures["information"]


def test_the_csv_files_load_as_the_tables(tmp_path):
    experiment = signaling(
        runs=4,
        cases=[{"name": 'a, "b"', "invention": "force"}, {"name": "ü", "prior": [1, 2, 3]}],
        sweep={"gamma": [0.5, "1/n"]},
        criteria={"Few Words": "known_messages <= 3"},
        compare=["expected_success", "few words"],
    )
    results = tuisig.run(experiment, out=tmp_path, report=False)
    for name in FILES:
        table = pd.DataFrame(getattr(results, name.removesuffix(".csv"))).astype(
            {"gamma": str} if name != "tests.csv" else {}
        )
        pd.testing.assert_frame_equal(pd.read_csv(tmp_path / name), table, check_dtype=False)
    runs = pd.read_csv(tmp_path / "runs.csv")
    assert list(runs)[:8] == ["case", "name", "invention", "prior", "gamma", "run", "steps", "converged"]
    assert runs["Few Words"].isna().tolist() == [False] * 8 + [True] * 8
    assert tuisig.load(tmp_path / "experiment.yaml").fingerprint == experiment.fingerprint


def test_the_folder_name_follows_what_decides_the_rows():
    same = elg(runs=5, title="a", notes="b", criteria={"x": "fitness > 1"}, compare="x", k_learn=1)
    names = [
        folder_name(e) for e in (elg(), same, elg(seed=2), elg(max_steps=5), elg(stop="fitness"), elg(record_runs=3))
    ]
    assert names[0] == names[1] and len(set(names)) == 5


def test_a_folder_takes_no_other_experiment_revision_or_format(tmp_path):
    before = run_into(tmp_path, elg())
    with pytest.raises(tuisig.InputError, match="another experiment"):
        run_into(tmp_path, elg(seed=2))
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as store, store:
        store.execute("""UPDATE facts SET json = '"0ld"' WHERE name = 'revision'""")
    with pytest.raises(tuisig.InputError, match="engine revision 0ld"):
        run_into(tmp_path, elg())
    assert tuisig.read(tmp_path).finished_runs() == 1
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as store:
        store.execute("PRAGMA user_version = 99")
    with pytest.raises(tuisig.InputError, match="newer tuisig"):
        tuisig.read(tmp_path)
    assert csv_bytes(tmp_path) == before


@pytest.mark.parametrize("name", ["runs.csv", "experiment.yaml", "report.html", "results.sqlite"])
def test_a_users_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine, and precious")
    with pytest.raises(tuisig.InputError, match=name):
        run_into(tmp_path, elg())
    assert (tmp_path / name).read_text() == "mine, and precious"


def test_an_edited_copy_of_the_experiment_is_kept(tmp_path):
    run_into(tmp_path, elg())
    path = tmp_path / "experiment.yaml"
    path.write_text(edited := path.read_text().replace("runs: 1\n", "runs: 3  # more\n"))
    run_into(tmp_path, path)
    assert path.read_text() == edited and tuisig.read(tmp_path).finished_runs() == 3


@pytest.mark.parametrize("stored", sorted(Path(__file__).with_name("formats").iterdir()), ids=lambda path: path.name)
def test_every_released_format_opens_whole(stored):
    results = tuisig.read(stored)
    for name in FILES:
        expected = pd.read_csv(stored / name, dtype={"agent": str})
        found = pd.DataFrame(getattr(results, name.removesuffix(".csv")))
        pd.testing.assert_frame_equal(found[list(expected)], expected, check_dtype=False)
