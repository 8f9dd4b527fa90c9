"""Users' code in a batch: it runs only with consent, is kept with the results, and is part of their identity."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest

import tuisig
from tests.batch.test_running import csv_bytes, file_bytes, run_into
from tuisig.batch.store import Store
from tuisig.batch.study import Study
from tuisig.experiment.saving import experiment_files

RULE = """
def learn(weights, chosen, payoff, gain=1.0):
    weights[chosen] += gain * payoff
"""
MEASURES = """
import os

os.environ["MEASURES_WERE_RUN"] = "yes"


def doubled(snapshot):
    return 2 * snapshot.step
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setenv("MEASURES_WERE_RUN", "no")
    (tmp_path / "mine.py").write_text(RULE)
    (tmp_path / "extra.py").write_text(MEASURES)
    (path := tmp_path / "study.yaml").write_text(
        "{model: signaling, rule: mine.py, measures: extra.py, max_steps: 20, runs: 4, sweep: {gain: [1, 2]}}"
    )
    return path


def test_nothing_runs_or_is_written_without_consent(study, tmp_path):
    before = file_bytes(tmp_path)
    for start in lambda: tuisig.run(study, out=tmp_path / "out"), lambda: tuisig.simulate(study):
        with pytest.raises(tuisig.InputError, match="--trust"):
            start()
    assert file_bytes(tmp_path) == before and not (tmp_path / "out").exists()


def test_code_is_kept_and_reading_or_merging_never_runs_it(study, tmp_path):
    whole = run_into(tmp_path / "whole", study, trust=True)
    for shard in range(2):
        tuisig.run(study, out=tmp_path / str(shard), shard=f"{shard}/2", trust=True)
    assert os.environ["MEASURES_WERE_RUN"] == "yes"
    fresh = os.environ | {"MEASURES_WERE_RUN": "no"}  # in a process of its own, which has not loaded the code
    code = "import os, tuisig; tuisig.merge(['0', '1'], out='merged', report=False); tuisig.read('merged').runs; "
    code += "print(os.environ['MEASURES_WERE_RUN'])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=fresh, text=True) == "no\n"
    results = tuisig.read(tmp_path / "merged")
    assert csv_bytes(tmp_path / "merged") == whole and (tmp_path / "merged/mine.py").read_text() == RULE
    assert pickle.loads(pickle.dumps(results)).runs["doubled"].tolist() == [40] * 8
    with pytest.raises(tuisig.InputError, match="--trust"):
        tuisig.run(tuisig.read(tmp_path / "merged").experiment)


@pytest.mark.parametrize("name", ["mine.py", "extra.py"])
def test_edited_code_never_mixes_with_old_runs(study, tmp_path, name):
    run_into(tmp_path / "out", study, trust=True)
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(" * ", " + "))
    with pytest.raises(tuisig.InputError, match="another experiment"):
        run_into(tmp_path / "out", study, trust=True)


def test_a_store_cannot_give_consent_for_itself(study):
    experiment, store = tuisig.load(study), Store()
    store.add_study(replace(Study.of(experiment), kept={"trust": True}), experiment_files(experiment))
    with pytest.raises(tuisig.InputError, match="--trust"):
        store.experiment().require_consent()
