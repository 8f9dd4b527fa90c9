import pickle
import shutil
import threading

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuisig
from tests.helpers import elg, signaling
from tuisig.analysis.tables import write_csv
from tuisig.batch import worker
from tuisig.batch.chunks import Finished
from tuisig.batch.opening import read_store
from tuisig.batch.recording import Recorder
from tuisig.batch.store import Store

FILES = ("runs.csv", "series.csv", "languages.csv", "summary.csv", "tests.csv")
STOPPING = signaling(
    invention="force", stop="success", runs=30, record_runs=7, sweep={"states": [2, 3]}, compare="steps"
)


class Stop(Exception):
    pass


def stop_when(condition):
    def watch(progress):
        if condition(progress):
            raise Stop

    return watch


def file_bytes(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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
        end, every = steps[-1], experiment.setup.record_every
        stride = every or next(2**power for power in range(50) if end // 2**power < 200)
        early = [] if every else [step for step in range(end) if len(f"{step:b}".strip("0")) <= 3]
        assert steps == sorted({*early, *range(0, end, stride), end})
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
        pd.testing.assert_frame_equal(pd.read_csv(tmp_path / name), table.replace("", np.nan), check_dtype=False)
    runs = pd.read_csv(tmp_path / "runs.csv")
    assert list(runs)[:8] == ["case", "name", "invention", "prior", "gamma", "run", "steps", "converged"]
    assert runs["Few Words"].isna().tolist() == [False] * 8 + [True] * 8
    assert tuisig.load(tmp_path / "experiment.yaml").fingerprint == experiment.fingerprint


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


def test_since_is_the_first_point_from_which_an_agent_has_not_changed():
    experiment = signaling(agents=4, states=2, content=5, runs=3, max_steps=1500)
    results = tuisig.run(experiment)
    series, languages = pd.DataFrame(results.series), pd.DataFrame(results.languages)
    for run, points in series.groupby("run"):
        simulation, since, before = tuisig.simulate(experiment, run=run), np.zeros(4, int), None
        for step in points.step:
            snapshot = simulation.advance(step - simulation.step).snapshot(())
            now = np.column_stack([snapshot.languages, snapshot.status])
            since[(now != (now if before is None else before)).any(axis=1)] = step
            before = now
        assert since.any() and languages[languages.run == run].since.tolist() == since.tolist()


def test_a_checkpoint_of_another_layout_is_dropped(tmp_path, monkeypatch):
    whole = run_into(tmp_path / "whole")
    monkeypatch.setattr(worker, "LONGEST_TURN_SECONDS", -1)
    for name in "same", "other":
        with monkeypatch.context() as other_release:
            if name == "other":
                other_release.setattr(Recorder, "layout", "of another release")
                other_release.setattr(Recorder, "save", lambda self: {"recorded points": b"?"})
            with pytest.raises(Stop):
                run_into(tmp_path / name, progress=stop_when(lambda progress: progress.under_way))
        assert read_store(tmp_path / name).checkpoints
        assert run_into(tmp_path / name) == whole and not read_store(tmp_path / name).checkpoints


def test_a_stored_run_that_lacks_a_column_reads_as_empty():
    results = tuisig.run(elg(runs=2))
    store = Store()
    store.take_on(results.experiment)
    for stored in results.store.chunks[results.experiment.cases[0].identity]:
        tables = {name: results.store.table(stored, name) for name in ("runs", "series")}
        for columns in tables.values():
            del columns["languages"]
        store.add(stored.chunk, Finished(tables, None))
    older = tuisig.Results(results.experiment, store)
    assert np.isnan(older.runs["languages"]).all() and np.isnan(older.series["languages"]).all()
    assert older.runs["fitness"].tolist() == results.runs["fitness"].tolist() and not len(older.languages["run"])


def test_cases_that_repeat_each_other_run_once():
    results = tuisig.run(elg(runs=3, cases=[{"name": "one"}, {"name": "other"}]))
    assert results.finished_runs() == 6
    assert sum(stored.chunk.size for chunks in results.store.chunks.values() for stored in chunks) == 3


def test_results_give_the_network_that_a_run_had():
    experiment = elg(network="small_world", agents=30, degree=4, runs=3, max_steps=1)
    results = tuisig.run(experiment)
    assert results.network(0, 2).edges == tuisig.simulate(experiment, run=2).network.edges != results.network().edges
    assert results.languages["degree"][60:].tolist() == [degree for _, degree in results.network(0, 2).degree]
    with pytest.raises(tuisig.InputError, match="no run 3"):
        results.network(0, 3)


@pytest.mark.parametrize(
    ("error", "message"), [(tuisig.InputError("rule.py, line 3: no."), "^rule.py, line 3"), (MemoryError(), "memory")]
)
def test_a_blocks_error_comes_through_as_one_message(monkeypatch, error, message):
    def fail(*_):
        raise error

    monkeypatch.setattr(worker, "open_block", fail)
    with pytest.raises(tuisig.TuisigError, match=message):
        tuisig.run(elg())


def test_a_kernel_that_never_returns_holds_up_neither_an_interruption_nor_the_exit(monkeypatch):
    stuck, released = [], threading.Event()

    def hang(*_):
        stuck.append(threading.current_thread())
        released.wait()
        raise tuisig.TuisigError

    def interrupt(_):
        if stuck:
            raise KeyboardInterrupt

    monkeypatch.setattr(worker, "open_block", hang)
    with pytest.raises(KeyboardInterrupt):
        tuisig.run(elg(), progress=interrupt)
    assert stuck[0].is_alive() and stuck[0].daemon
    released.set()


@given(st.lists(st.tuples(st.floats(), st.integers(-(2**63), 2**63 - 1)), min_size=1))
def test_numbers_survive_a_csv_file(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "numbers.csv"
    reals, counts = map(np.array, zip(*rows, strict=True))
    write_csv(path, ["x", "absent", "n"], [{"x": reals, "n": counts}])
    read = [line.split(",") for line in path.read_text().splitlines()[1:]]
    np.testing.assert_equal(
        [(float(x or "nan"), absent, int(n)) for x, absent, n in read], [(x, "", n) for x, n in rows]
    )


def test_brief_tasks_move_to_the_collecting_thread_and_back_when_they_prove_slow(monkeypatch):
    experiment = signaling(max_steps=10, sweep={"alpha": [*range(1, 41)]})
    expected, turns, done_by = tuisig.run(experiment).runs, worker.turns, {}

    def timed(task, stopping):
        done_by[task.case.index] = threading.current_thread()
        for outcome in turns(task, stopping):
            yield Finished(outcome.tables, 0.0 if task.case.index < 20 else 1.0)

    monkeypatch.setattr(worker, "turns", timed)
    np.testing.assert_equal(dict(tuisig.run(experiment, jobs=1).runs), dict(expected))
    assert [done_by[case] is threading.current_thread() for case in (0, 10, 39)] == [False, True, False]
    tuisig.run(tuisig.load(experiment, stop="expected_success > 2"), jobs=1)
    assert threading.current_thread() not in done_by.values()
