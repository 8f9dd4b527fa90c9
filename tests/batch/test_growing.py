"""Studies that grow in one folder, and those that are split into shards and joined."""

import shutil
from threading import Event

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuisig
from tests.batch.test_running import STOPPING, Stop, csv_bytes, file_bytes, run_into, stop_when
from tests.helpers import elg
from tuisig.batch.chunks import Chunk, Task
from tuisig.batch.folder import default_folder
from tuisig.batch.opening import read_store
from tuisig.batch.shards import Shard
from tuisig.batch.store import Store
from tuisig.batch.worker import turns
from tuisig.models import MODELS

SWEEP = elg(max_steps=50, runs=5, record_runs=2, sweep={"k_learn": [1, 2, 3]})


def stored_runs(folder):
    return sum(stored.chunk.size for chunks in read_store(folder).chunks.values() for stored in chunks)


@pytest.mark.parametrize(
    "experiment",
    [STOPPING, elg(agents=10, objects=2, signals=3, stop="fitness", runs=30, record_runs=20)],
    ids=["signaling", "elg"],
)
def test_a_higher_cap_runs_only_what_was_capped(tmp_path, experiment):
    whole = run_into(tmp_path / "whole", experiment)
    steps = tuisig.read(tmp_path / "whole").runs["steps"]
    cap = int(sorted(steps)[len(steps) // 3])  # a run that stops just at the cap is not capped
    low, capped = tuisig.load(experiment, max_steps=cap), int((steps > cap).sum())
    first = run_into(tmp_path / "grown", low)
    assert run_into(tmp_path / "grown", experiment) == whole
    assert 0 < capped < len(steps) and stored_runs(tmp_path / "grown") == len(steps) + capped
    assert run_into(tmp_path / "grown", low) == first and stored_runs(tmp_path / "grown") == len(steps) + capped
    assert run_into(tmp_path / "whole", low) == first


@pytest.mark.parametrize("model", MODELS)
def test_scattered_runs_are_those_of_a_whole_block(model):
    stops = [stop for stop in MODELS[model].parameters.choices("stop") if stop != "never"]
    case = tuisig.load({"model": model, "max_steps": 300, "stop": [*stops, "never"][0]}).cases[0]

    def tables(*stretches):
        *_, finished = turns(Task(case, Chunk(case.identity, 300, True, None, stretches)), Event())
        return finished.tables

    whole = tables((0, 7))
    for name, columns in tables((0, 1), (3, 5), (6, 7)).items():
        runs = (whole[name]["step"] == 0).cumsum() - 1 if name == "series" else np.arange(7)
        np.testing.assert_equal(columns, {key: each[np.isin(runs, [0, 3, 4, 6])] for key, each in whole[name].items()})


@pytest.mark.parametrize(
    ("change", "reused"),
    [
        ({"sweep": {"k_learn": [4, 3, 1, 2]}}, 15),
        ({"k_learn": 2}, 5),
        ({"record_runs": 4}, 9),
        ({"record_runs": 0}, 15),
        ({"record_every": 10}, 9),
        ({"max_steps": 60}, 0),
    ],
    ids=str,
)
def test_a_changed_study_runs_only_what_is_new_and_deletes_nothing(tmp_path, change, reused):
    changed, first = tuisig.load(SWEEP, **change), run_into(tmp_path / "grown", SWEEP)
    assert tuisig.run(changed, out=tmp_path / "grown", report=False).reused == reused
    assert csv_bytes(tmp_path / "grown") == run_into(tmp_path / "whole", changed)
    assert tuisig.run(SWEEP, out=tmp_path / "grown", report=False).reused == 15
    assert csv_bytes(tmp_path / "grown") == first


def test_an_unrelated_experiment_is_refused(tmp_path):
    run_into(tmp_path / "out", SWEEP)
    before = file_bytes(tmp_path / "out")
    (tmp_path / "noise.yaml").write_text("{model: elg, k_learn: 1, sweep: {p_mutation: [0, 0.1, 0.2]}}")
    for other in tuisig.load(SWEEP, seed=2), STOPPING, tmp_path / "noise.yaml":
        with pytest.raises(tuisig.InputError, match="another experiment"):
            run_into(tmp_path / "out", other)
    assert file_bytes(tmp_path / "out") == before


def test_the_default_folder_follows_a_study_that_grows_but_not_one_that_narrows(tmp_path):
    def folder(**change):
        return default_folder(tuisig.load(SWEEP, **{"stop": "fitness"} | change), tmp_path)

    run_into(first := folder(), tuisig.load(SWEEP, stop="fitness"))
    for change in {"runs": 2, "title": "a"}, {"max_steps": 99}, {"sweep": {"k_learn": [1, 2, 3, 4]}}:
        assert folder(**change) == first
    others = [folder(k_learn=2), folder(seed=2), folder(max_steps=9), folder(record_runs=0), folder(agents=9)]
    assert len({first, *others}) == 6
    run_into(unstopped := folder(stop="never"), SWEEP)
    assert folder(stop="never", max_steps=99) != unstopped  # it could reuse nothing


@given(st.integers(1, 40), st.integers(1, 40))
def test_shards_share_out_every_run_once_and_evenly(runs, count):
    shares = [
        [(case.index, run) for case in SWEEP.cases for run in Shard(i, count).runs(case, runs)] for i in range(count)
    ]
    assert sorted(pair for share in shares for pair in share) == [
        (case, run) for case in range(3) for run in range(runs)
    ]
    assert max(map(len, shares)) - min(map(len, shares)) <= (1 if runs < count else 3)


@pytest.mark.parametrize("text", ["3/3", "1", "-1/3", "0/0", "/4", "a/b"])
def test_a_bad_shard_is_refused(text):
    with pytest.raises(tuisig.InputError, match="shard"):
        tuisig.run(SWEEP, shard=text)


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("shard") for _ in range(4)]
    for number, folder in enumerate(folders):
        tuisig.run(SWEEP, out=folder, shard=f"{number}/4")
    return folders


def test_merged_shards_are_the_unbroken_batch_and_do_not_change(tmp_path, shards):
    before = [*map(file_bytes, shards)]
    with pytest.raises(Stop):
        tuisig.run(SWEEP, out=tmp_path / "begun", shard="3/4", progress=stop_when(lambda progress: True))
    with pytest.warns(UserWarning) as warned:
        tuisig.merge([shards[0], tmp_path / "begun"], out=tmp_path / "merged", report=False)
    assert [str(each.message) for each in warned][1:] == ["Missing shards of 4: 1-2.", "Unfinished shards of 4: 3."]
    tuisig.merge(shards[::-1], out=tmp_path / "merged", report=False)
    assert csv_bytes(tmp_path / "merged") == run_into(tmp_path / "whole", SWEEP)
    assert stored_runs(tmp_path / "merged") == 15 and [*map(file_bytes, shards)] == before


def test_a_merge_that_is_cut_off_carries_on(tmp_path, shards, monkeypatch):
    add, added = Store.add_packed, []

    def add_a_few(*arguments):
        add(*arguments)
        added.append(1)
        if len(added) == 5:
            raise Stop

    monkeypatch.setattr("tuisig.batch.merging.COMMIT_SECONDS", -1)
    monkeypatch.setattr(Store, "add_packed", add_a_few)
    with pytest.raises(Stop):
        tuisig.merge(shards, out=tmp_path, report=False)
    assert 0 < stored_runs(tmp_path) < 15
    assert tuisig.merge(shards, out=tmp_path, report=False).finished_runs() == stored_runs(tmp_path) == 15


@pytest.mark.parametrize(
    ("change", "cause"), [({"seed": 2}, "seed"), ({"max_steps": 9}, "max_steps"), ({"record_runs": 0}, "record_runs")]
)
def test_parts_that_do_not_belong_together_are_refused(tmp_path, shards, change, cause):
    tuisig.run(tuisig.load(SWEEP, **change), out=tmp_path / "other", shard="1/4")
    with pytest.raises(tuisig.InputError, match=f"does not belong with.*{cause}"):
        tuisig.merge([shards[0], tmp_path / "other"], out=tmp_path / "merged")
    assert not (tmp_path / "merged").exists()


def test_a_merge_does_not_go_into_one_of_its_sources(tmp_path, shards):
    copy = shutil.copytree(shards[0], tmp_path / "copy")
    with pytest.raises(tuisig.InputError, match="never change"):
        tuisig.merge([copy, *shards[1:]], out=copy)
