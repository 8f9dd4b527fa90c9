"""What every registered model must do. The voter model shows that one registration is all that it takes."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tuisig
from tests import reference, voter
from tests.helpers import assert_mean, block_of, final
from tests.tui.driving import synchronous, viewing, watch_of
from tuisig.batch import worker
from tuisig.models import MODELS, register

STEPS = 700
every_model = pytest.mark.parametrize("model", [*MODELS, "voter"])


@pytest.fixture(autouse=True, scope="module")
def registered_voter():
    register(voter.MODEL)
    yield
    del MODELS["voter"]


def experiment_of(model, **keys):
    return tuisig.load({"model": model, "max_steps": STEPS, **keys})


def outcome(block, run=0):
    measures = block.measure()[run]
    columns = [column[run].tobytes() for table in block.tables().values() for column in table.values()]
    return measures.tobytes(), block.steps[run], block.converged[run], columns


def plain(value):
    """A snapshot as something to compare."""
    if hasattr(value, "__dataclass_fields__"):
        return plain({key: item for key, item in vars(value).items() if key != "parameters"})
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [*map(plain, value)] if isinstance(value, tuple | list) else repr(np.asarray(value).tolist())


@every_model
@settings(max_examples=6)
@given(st.lists(st.integers(1, 300), max_size=8), st.integers(0, 20), st.integers(0, 20))
def test_slices_blocks_checkpoints_and_measuring_change_nothing(model, slices, before, after):
    experiment, runs = experiment_of(model), range(20 - before, 21 + after)
    alone, block = block_of(experiment, range(20, 21)), block_of(experiment, runs)
    alone.advance(STEPS)
    for steps in slices:
        block.advance(steps)
        block.snapshot()
        state, block = block.save(), block_of(experiment, runs)
        block.restore(state)
    block.advance(STEPS)
    assert outcome(block, before) == outcome(alone)
    assert plain(block.snapshot(run=before)) == plain(alone.snapshot())


@every_model
def test_runs_and_seeds_differ(model):
    snapshots = [
        tuisig.simulate(experiment_of(model, seed=seed), run=run).advance(15).snapshot()
        for seed, run in ((1, 0), (1, 1), (2, 0), (2, 1))
    ]
    assert len({repr(plain(snapshot)) for snapshot in snapshots}) > 1


@every_model
@pytest.mark.parametrize("fork", [copy.copy, copy.deepcopy, lambda run: pickle.loads(pickle.dumps(run))])
def test_a_copy_is_a_fork(model, fork):
    original = tuisig.simulate(experiment_of(model), run=3).advance(100)
    at_fork, forked = plain(original.snapshot()), fork(original)
    assert plain(forked.snapshot()) == at_fork
    forked.advance()
    assert plain(original.snapshot()) == at_fork and forked.step == STEPS
    assert plain(original.advance().snapshot()) == plain(forked.snapshot())


@every_model
def test_threads_and_interruptions_give_the_same_files_as_runs_watched_alone(model, tmp_path, monkeypatch):
    experiment = experiment_of(model, runs=21, record_runs=3)
    results = tuisig.run(experiment, out=tmp_path / "one", jobs=1, report=False)
    monkeypatch.setattr(worker, "TURN_SECONDS", -1)
    monkeypatch.setattr(worker, "LONGEST_TURN_SECONDS", -1)
    tuisig.run(experiment, out=tmp_path / "cut", jobs=3, report=False)
    for path in (tmp_path / "one").glob("*.csv"):
        assert path.read_bytes() == (tmp_path / "cut" / path.name).read_bytes()
    measures = tuisig.simulate(experiment, run=20).advance().snapshot().measures
    np.testing.assert_equal({name: results.runs[name][20] for name in measures}, measures)


@every_model
def test_it_takes_measures_and_a_stop_of_ones_own_and_has_a_report(model, tmp_path):
    def lateness(snapshot):
        return snapshot.step / snapshot.parameters.max_steps

    experiment = experiment_of(model, runs=3, measures=[lateness], stop="lateness >= 0.1", test_every=25)
    results = tuisig.run(experiment, out=tmp_path)
    assert results.runs["steps"].tolist() == [75] * 3 and results.runs["converged"].all()
    assert "lateness" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert f"trajectory-{experiment.cases[0].parameters.headline}" in results.figures


@every_model
@synchronous
async def test_the_live_view_shows_it_at_80_by_24_and_rewinds_it(model):
    async with viewing(watch_of(experiment_of(model))) as viewer:
        await viewer.go_to(200)
        await viewer.sees("200")
        first = viewer.snapshot.measures
        assert all(
            f"{panel.number} {panel.NAME}" in viewer.text for panel in viewer.screen.dashboard.panels if panel.display
        )
        await viewer.go_to(STEPS)
        await viewer.go_to(200)
        assert (
            viewer.snapshot.measures == first == tuisig.simulate(experiment_of(model)).advance(200).snapshot().measures
        )


@every_model
def test_every_key_and_measure_is_in_its_reference_tables(model):
    sections, schema = reference.sections(), MODELS[model].parameters
    described = sections[f"{model} parameters"] + sections["common parameters"] + sections["population parameters"]
    assert all(f"`{key}`" in described for key in schema.about() if key != "model")
    assert all(f"`{measure.name}`" in sections[f"{model} measures"] for measure in schema.all_measures)
    if model != "voter":
        assert f"<!-- {model} parameters -->" in (reference.DOCS / "models" / f"{model}.md").read_text(encoding="utf-8")


def test_the_voter_model_is_short_and_right():
    with open(voter.__file__, encoding="utf-8") as file:  # noqa: PTH123
        assert len(file.readlines()) < 100
    runs = final(experiment_of("voter", in_favour=0.3, stop="consensus", max_steps=10**5), 4000)
    assert runs["agreed"].all()
    assert_mean(runs["support"], 0.3)  # the share is a martingale
