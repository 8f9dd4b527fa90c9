import itertools
import math
import time

import pandas as pd
import pytest

import tuisig
from tests.tui.driving import synchronous, viewing, watch_of
from tuisig.core.block import Block
from tuisig.tui.editing.nudging import nudged
from tuisig.tui.engine.checkpoints import MOST, Checkpoints
from tuisig.tui.engine.session import Session
from tuisig.tui.panels.base import Panel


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
        await viewer.sees("all agents share one signaling system")
        assert "They say" in " ".join(viewer.text.split())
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
async def test_help_zoom_and_agents():
    async with viewing(watch_of("invention")) as viewer:
        await viewer.press("down", "4", "?")
        assert viewer.screen.frame.agent == 1 and "Each band is a word" in viewer.text
        await viewer.press("escape", "z")
        assert "4 Words" in viewer.text and "Urns" not in viewer.text
        await viewer.press("escape")
        viewer.screen.post_message(Panel.AgentChosen(2))
        await viewer.sees("agent C")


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


@synchronous
async def test_the_notes_hold_the_run_which_then_starts_gently_and_ends_on_a_next_step():
    async with viewing(watch_of("invention"), paused=False, notes=True, gently=True) as viewer:
        await viewer.until(lambda: viewer.screen.engine.is_idle)
        assert "start with no words" in viewer.text and "space start" in viewer.text and viewer.snapshot.step == 0
        await viewer.burst(" ")
        assert "no words" not in viewer.text and "space pause" in viewer.text and " 1/s" in viewer.text
        await viewer.go_to(200)
        await viewer.sees(" 50/s")
        await viewer.burst("j", *"end", "enter")
        await viewer.sees("Next")
        await viewer.click_on("Stuck in pooling")
        await viewer.sees("Small urns")


@synchronous
async def test_the_footer_and_the_status_bar_are_true_and_can_be_clicked():
    async with viewing(watch_of("bush_mosteller", case=1), speed=20) as viewer:
        assert "c case 1 of 0–11" in viewer.text and "space pause" not in viewer.text
        await viewer.click_on("- speed")
        await viewer.sees(" 10/s")
        await viewer.click_on("case 1 of 0–11")
        await viewer.sees("case 2 of 0–11")
        await viewer.click_on("go on")
        await viewer.sees("space pause")
        await viewer.go_to(1000)
        await viewer.pilot.click("TrendsPanel", (22, 2))
        await viewer.until(lambda: 0 < viewer.screen.step < 900)
        assert "space go on" in viewer.text


@synchronous
async def test_a_run_carries_on_past_its_stop_and_past_max_steps():
    async with viewing(watch_of("invention", max_steps=3000), speed=math.inf, paused=False) as viewer:
        await viewer.sees("Stopped at play 2,652")
        for end in 3000, 6000:
            await viewer.burst("m")
            await viewer.sees(f"Stopped at play {end:,}")
        assert viewer.snapshot.measures == measures_at(tuisig.load("invention", stop="never"), 6000)
        assert viewer.screen.watched.control() is None


@synchronous
async def test_a_nudge_is_a_mid_run_edit_and_all_runs_has_its_control():
    async with viewing(watch_of("pooling_cure", case=1, runs=4), step=2000) as viewer:
        await viewer.reaches(2000)
        await viewer.burst("k", "k", *"]]]]]", "[")
        await viewer.sees("beta is 1")
        assert viewer.screen.watched.case.given["changes"] == [{"at": 2000, "set": {"beta": 1}}]
        await viewer.burst("a")
        await viewer.sees("8 of 8 runs")
        edited, control = viewer.app.screen.runs.experiment.cases
        assert edited.identity == viewer.screen.watched.case.identity
        assert control.identity == tuisig.load("pooling_cure").cases[1].identity
        await viewer.burst("escape", "c")
        assert viewer.screen.watched.case.name == "punished"


@pytest.mark.parametrize(
    ("key", "value", "lower", "higher"),
    [("k_learn", 10, 9, 20), ("p_mutation", 0, 0, 0.001), ("p_mutation", 1e-4, 0, 2e-4), ("p_mutation", 0.3, 0.2, 0.5)],
)
def test_a_nudge_goes_to_the_next_round_value(key, value, lower, higher):
    p = watch_of("elg_standard", **{key: value}).case.parameters
    assert (nudged(p, key, False), nudged(p, key, True)) == (lower, higher)


def test_no_edit_drops_an_earlier_one_that_the_form_still_shows():
    watch = watch_of("pooling").edited({"beta": 1, "alpha": 2}, 500).watch
    both = [{"at": 500, "set": {"beta": 1, "alpha": 2}}]
    longer = watch.edited({"max_steps": 50_000}, 900)
    assert (longer.step, longer.watch.case.parameters.max_steps) == (900, 50_000)
    assert longer.watch.case.given["changes"] == both
    for values in {"max_steps": 700}, {"content": 7}, {"seed": 2}:
        restarted = watch.edited(values, 900)
        assert restarted.step is None and restarted.watch.case.given["changes"] == both
    from_the_start = watch.edited({"content": 7, "beta": 3}, 900).watch.case
    assert from_the_start.parameters.at(900).beta == 3 and from_the_start.parameters.at(900).alpha == 2


@pytest.mark.parametrize("dynamics", [1, 2])
@synchronous
async def test_a_run_saved_before_a_key_comes_into_use_replays_as_itself(cwd, dynamics):
    source = {"model": "signaling", "min_balls": 0.5, "changes": [{"at": 5000, "set": {"beta": 1}}]}
    async with viewing(watch_of(source, **{"dynamics": 1} if dynamics == 1 else {}), step=1200) as viewer:
        await viewer.reaches(1200)
        await viewer.burst("s")
        (folder,), on_screen = viewer.app.saved, viewer.snapshot.measures
    assert f"dynamics: {dynamics}\n" in (folder / "experiment.yaml").read_text()
    assert measures_at(folder / "experiment.yaml") == on_screen


@synchronous
async def test_all_runs_says_what_it_leaves_off_the_screen():
    async with viewing(watch_of("bush_mosteller", runs=100, max_steps=100)) as viewer:
        await viewer.burst("a")
        await viewer.sees("1,200 of 1,200 runs")
        assert "cases 0–5 of 0–11" in viewer.text and "runs 0–37 of 0–99" in viewer.text
        await viewer.burst(*["up"] * 4)
        await viewer.sees("cases 6–11 of 0–11")
        assert "▸with pun…states=2" in viewer.text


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
