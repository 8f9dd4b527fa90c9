"""A user's rule, measures and groups in the live view."""

import threading

import pytest

import tuisig
from tests.tui.driving import synchronous, viewing, watch_of
from tuisig.commands.live import open_experiment
from tuisig.core.block import Block
from tuisig.errors import InputError
from tuisig.tui.editing.fields import key_fields
from tuisig.tui.engine.watch import DEFAULT

RULE = "def learn(weights, chosen, payoff, boost=2.0):\n    weights[chosen{}] += boost * payoff\n"


@pytest.fixture
def own(cwd):
    (cwd / "mine.py").write_text(RULE.format(""))
    (cwd / "extra.py").write_text("def doubled(snapshot):\n    return 2 * snapshot.step\n")
    (cwd / "own.yaml").write_text("model: signaling\nnetwork: pair\nrule: mine.py\nmeasures: extra.py\n")
    return cwd / "own.yaml"


def test_a_file_that_names_code_opens_only_with_trust(own):
    with pytest.raises(InputError, match=r"mine\.py.*--trust"):
        open_experiment("own.yaml", {}, trust=False)
    assert open_experiment("own.yaml", {}, trust=True).cases[0].parameters.boost == 2


@synchronous
async def test_mistakes_show_with_their_line_and_r_loads_the_mended_rule(own):
    rule = own.with_name("mine.py")
    rule.write_text(RULE.format(" + 9"))
    async with viewing(watch_of(own, trust=True)) as viewer:
        assert "mine.py" in viewer.screen.error and viewer.screen.error.split()[-1] in viewer.text
        rule.write_text(RULE.format(" +"))
        await viewer.burst("r")
        await viewer.sees("line 2")
        rule.write_text(RULE.format(""))
        await viewer.burst("r")
        await viewer.reaches(0)
        await viewer.go_to(50)
        await viewer.edit(boost="5")
        await viewer.go_to(100)
        await viewer.burst("s")
        await viewer.sees("boost is 5")
        saved = tuisig.load(viewer.app.saved[0] / "experiment.yaml", trust=True)
        assert tuisig.simulate(saved).advance().snapshot().measures == viewer.snapshot.measures
        assert viewer.snapshot.measures["doubled"] == 200


def test_a_rule_typed_in_the_form_needs_no_flag_and_takes_its_keys_with_it(own):
    watch = watch_of("pooling").edited({"rule": "mine.py"}, 0).watch
    watch.experiment.require_consent()
    watch = watch.edited({"boost": 3}, 0).watch
    assert key_fields(watch, 0)["boost"].text == "3"
    assert "boost" not in watch.edited({"rule": DEFAULT}, 0).watch.case.given


@synchronous
async def test_r_works_while_a_step_does_not_return(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr("tuisig.tui.screens.stage.SLOW_SECONDS", 0.05)
    async with viewing(watch_of("pooling")) as viewer:
        with monkeypatch.context() as patch:
            patch.setattr(Block, "advance", lambda *_: released.wait())
            await viewer.burst(".")
            await viewer.sees("taking long")
        await viewer.burst("r", ".", ".")
        await viewer.reaches(2)
    released.set()


def test_a_group_has_fields_of_its_own_that_agree_with_the_whole():
    groups = {"old": {"share": 0.2, "language": [0, 1, 2], "learns": False}}
    watch = watch_of({"model": "signaling", "agents": 10, "groups": groups, "sweep": {"old.share": [0.3, 0.5]}})
    assert key_fields(watch, 0)["old.share"].text == "0.3"
    assert watch.edited({"old.share": 0.6}, 9).watch.case.parameters.group_sizes == (6, 4)
    assert watch.edited({"groups": {"old": {"share": 0.1}}}, 9).watch.case.parameters.group_sizes == (1, 9)
    edit = watch.edited({"old.learns": DEFAULT}, 9)
    assert edit.step == 9 and [key_fields(edit.watch, step)["old.learns"].text for step in (8, 9)] == ["false", "true"]


def test_a_paired_or_sampled_case_stays_the_same_run_when_it_is_edited_saved_or_run_anew():
    sample = {"alpha": {"from": 0.5, "to": 2}}
    watch = watch_of({"model": "signaling", "paired": True, "sample": sample, "samples": 3}, case=1)
    assert watch.changed({"beta": 1}, 10).case.stream == watch.up_to(10).case.stream == watch.case.stream
    assert watch.reseeded().case.parameters == watch.case.parameters and watch.reseeded().run == 1
