import itertools
import math
import time

import pandas as pd
import pytest

import tuisig
from tests.tui.driving import synchronous, viewing, watch_of
from tuisig.core.block import Block
from tuisig.tui.engine.checkpoints import MOST, Checkpoints
from tuisig.tui.engine.session import Session


def measures_at(source, step=None, **which):
    return tuisig.simulate(source, **which).advance(step).snapshot().measures


@synchronous
async def test_stepping_forward_and_back_is_exact():
    async with viewing(watch_of("invention")) as viewer:
        await viewer.press(".", ".", ".")
        await viewer.reaches(3)
        assert [step for step, _ in viewer.screen.frame.events] == [1, 2, 3]
        assert "sees" in viewer.text
        await viewer.go_to(1001)
        await viewer.press(",", "<")
        await viewer.reaches(900)
        assert viewer.snapshot.measures == measures_at("invention", 900)
        assert viewer.screen.frame.points[-1].step == 900


@synchronous
async def test_a_frame_that_waits_for_the_terminal_is_drawn_on_a_stalling_machine(monkeypatch):
    async with viewing(watch_of("invention")) as viewer:
        stalls, behind = itertools.count(step=0.006), iter([True] * 3)
        monkeypatch.setattr("textual._time.get_time", lambda: time.monotonic() + next(stalls))
        monkeypatch.setattr(viewer.app.link, "is_behind", lambda: next(behind, False))
        await viewer.press(".")
        await viewer.sees("play 1 ")


@synchronous
async def test_a_finished_run_says_why_and_what_emerged_and_can_be_run_again():
    async with viewing(watch_of("invention"), (120, 40)) as viewer:
        await viewer.press("f")
        await viewer.sees("all agents share one signaling system. They say")
        first = viewer.snapshot
        assert first.measures == measures_at("invention")
        await viewer.press("space", "r")
        await viewer.reaches(0)
        await viewer.press("n", "space")
        await viewer.sees("Stopped")
        assert viewer.snapshot.measures == measures_at(tuisig.load("invention", seed=2)) != first.measures


@synchronous
async def test_speed_goes_from_one_a_second_to_flat_out():
    async with viewing(watch_of("invention"), speed=2) as viewer:
        await viewer.press("-", "-")
        assert "1/s" in viewer.text
        await viewer.press(*"+" * 22)
        assert viewer.screen.engine.controls.speed == math.inf


@synchronous
async def test_a_mid_run_edit_cures_pooling_and_the_saved_file_replays_it(cwd):
    async with viewing(watch_of("pooling", run=1)) as viewer:
        await viewer.go_to(2500)
        await viewer.edit(gamma="0")
        await viewer.go_to(2000)
        assert "Pooling: one word" in viewer.text and viewer.snapshot.measures["pooling"]
        await viewer.edit(beta="1")
        await viewer.go_to(5000)
        assert "Since play 2,000, beta is 1" in viewer.text and viewer.snapshot.measures["perfect"]
        await viewer.press("s", "s")
        on_screen = viewer.snapshot.measures
    assert sorted(path.name for path in cwd.iterdir()) == ["pooling-step-5000", "pooling-step-5000-2"]
    saved = tuisig.load("pooling-step-5000/experiment.yaml")
    assert saved.cases[0].given["changes"] == [{"at": 2000, "set": {"beta": 1}}]
    assert measures_at(saved, run=saved.setup.watch) == on_screen
    assert pd.read_csv("pooling-step-5000/series.csv").step.iloc[-1] == 5000
    assert "Languages" in (cwd / "pooling-step-5000/screen.svg").read_text(encoding="utf-8")


def test_an_edit_lets_a_stopped_run_go_on_as_its_file_would():
    session = Session(watch_of("invention"))
    session.advance(10**6)
    stopped_at = session.step
    session.revise(session.watch.changed({"gamma": 0}, stopped_at, has_stopped=True))
    session.advance(10**6)
    assert session.step == 20_000 > stopped_at
    assert session.frame(0).snapshot.measures == measures_at(session.watch.experiment)


def test_a_run_saved_before_a_change_ends_where_it_was():
    session = Session(watch_of("contact", stop="success"))
    session.advance(9500)
    assert measures_at(session.watch.up_to(9500).experiment) == session.frame(0).snapshot.measures


@synchronous
async def test_the_form_explains_errors_and_restarts_for_other_keys():
    async with viewing(watch_of("small_worlds")) as viewer:
        await viewer.go_to(100)
        await viewer.edit(network="lat")
        await viewer.sees("a lattice needs a square number")
        await viewer.press("escape")
        await viewer.edit(network="lat", agents="49", degree="")
        await viewer.reaches(0)
        p = viewer.snapshot.parameters
        assert (p.network, p.agents, p.degree, p.beta) == ("lattice", 49, 8, 1)


@synchronous
async def test_presets_help_zoom_agents_and_the_palette():
    async with viewing(watch_of("invention")) as viewer:
        await viewer.press("down", "4", "?")
        assert viewer.screen.frame.agent == 1 and "Each band is a word" in viewer.text
        await viewer.press("escape", "z")
        assert "4 Words" in viewer.text and "Urns" not in viewer.text
        await viewer.press("escape")
        await viewer.pilot.click("LanguagesPanel", (5, 6))
        await viewer.sees("agent C")
        await viewer.press(":", *"presets")
        await viewer.sees("Open a preset")
        await viewer.press("down", "enter")
        await viewer.sees("start with no words")
        await viewer.press("end", "enter")
        await viewer.sees("Matrices · agent 0")


@synchronous
async def test_all_runs_match_the_batch_and_any_can_be_watched():
    async with viewing(watch_of("elg_standard", runs=30), (120, 40)) as viewer:
        await viewer.press("a")
        await viewer.sees("120 of 120 runs")
        assert "◆ published" in viewer.text
        batch = tuisig.run(tuisig.load("elg_standard", runs=30)).runs
        assert (viewer.app.screen.runs.overview.cases[1].outcomes["fitness"] == batch["fitness"][30:60]).all()
        await viewer.press("o", "down", "right", "right", "enter", "f")
        await viewer.reaches(10_000)
        assert "run 2" in viewer.text and viewer.snapshot.measures["ostensions"] == batch["ostensions"][32]
        assert viewer.snapshot.measures["information"] == batch["information"][32]


@synchronous
async def test_an_engine_error_shows_on_screen(monkeypatch):
    async with viewing(watch_of("invention")) as viewer:
        with monkeypatch.context() as patch:
            patch.setattr(Block, "advance", lambda *_: 1 / 0)
            await viewer.press(".")
            await viewer.sees("ZeroDivisionError")
        await viewer.press("r")
        await viewer.sees("paused")


def test_checkpoints_are_bounded_and_densest_in_the_recent_past():
    checkpoints = Checkpoints()
    for step in range(1, 5001):
        checkpoints.add(step, {"step": str(step).encode()})
    assert len(checkpoints._states) == MOST
    for step in 4999, 4900, 4000:
        assert step - int(checkpoints.keep_up_to(step)["step"]) <= (5000 - step) / 2


@pytest.mark.parametrize("preset", ["invention", "elg_noise"])
def test_history_is_bounded(preset):
    session = Session(watch_of(preset, stop="never", max_steps=10**6))
    session.advance(10**6)
    assert 100 < len(session.frame(0).points) <= 201
