"""Two runs side by side."""

import math

import pytest

from tests.tui.driving import Viewer, synchronous, viewing, watch_of
from tuisig.core.simulation import Simulation
from tuisig.models import MODELS
from tuisig.tui.app import LiveApp
from tuisig.tui.drawing.canvas import BOLD, FRONT, GLYPH, Canvas
from tuisig.tui.drawing.look import look_for
from tuisig.tui.engine.watch import Watch
from tuisig.tui.versus.abreast import Abreast
from tuisig.tui.versus.screen import VersusScreen
from tuisig.tui.versus.sides import draw_sides, side_names
from tuisig.tui.versus.trends import draw_trends

LOOK = look_for(True, 2**24, False)


def both(source, **overrides):
    first = watch_of(source, **overrides)
    return first, Watch(first.experiment, first.experiment.cases[1])


def alone(watch, step):
    return Simulation(watch.case, watch.run).advance(step).snapshot().measures


def test_each_side_is_the_run_that_it_would_be_alone_also_after_going_back():
    watches = both({"model": "signaling", "beta": 1, "gamma": 1, "sweep": {"stop": ["perfect", "never"]}})
    runs = Abreast(watches)
    for step in 3, 9000, 40, 39, 9000:
        runs.go_to(step)
        assert [frame.snapshot.measures for frame in runs.frames(0)] == [alone(watch, step) for watch in watches]
    assert [frame.snapshot.converged for frame in runs.frames(0)] == [True, False] and runs.step == 9000


def test_trends_share_their_scale():
    """Two optima, of 2 and 8. On scales of their own, both lines would lie at about the same height."""
    runs = Abreast(both({"model": "elg", "cases": [{"objects": 2, "signals": 2}, {"objects": 8, "signals": 1}]}))
    runs.go_to(10)
    canvas = Canvas(80, 6, LOOK)
    draw_trends(canvas, runs.frames(0))
    is_line = (canvas.cells[GLYPH] > 0x2800) & (canvas.cells[FRONT] == LOOK.text + BOLD)
    assert is_line.any(axis=1).tolist() == [False, False, True, False, False, False]


@pytest.mark.parametrize("source", ["invention", "pooling_cure", {"model": "signaling"}])
def test_an_edited_run_goes_by_its_edits(source):
    watch = watch_of(source)
    edited = watch.restarted_with({"states": 4}).changed({"beta": 0.5}, 1200)
    assert side_names(edited.control(), edited) == ("not edited", "beta=0.5 from 1,200, states=4")


@pytest.mark.parametrize("model", MODELS)
def test_every_panel_of_every_model_fits(model):
    runs = Abreast(both({"model": model, "sweep": {"max_steps": [30, 40]}}))
    runs.go_to(40)
    frames = runs.frames(0)
    for kind in frames[0].view.panels:
        for size, zoom in ((60, 14), False), ((80, 20), True), ((200, 56), False):
            canvas = Canvas(*size, LOOK)
            draw_sides(canvas, frames, kind.NAME, zoom)
            rows = [canvas.strip(y).text for y in range(canvas.height)]
            assert kind.NAME[:6] in "".join(rows) and all(row[0] in "╭│╰" and row[-1] in "╮│╯" for row in rows)


@synchronous
async def test_both_run_to_their_end_and_step_back_together():
    watches = both("pooling_cure")
    screen = VersusScreen(*watches, speed=math.inf)
    async with LiveApp(screen).run_test(size=(80, 24)) as pilot:
        viewer = Viewer(pilot)
        await viewer.sees("stopped")
        await viewer.press("comma", "comma")
        await viewer.sees("play 5,998")
        assert [frame.snapshot.measures for frame in screen.frames] == [alone(watch, 5998) for watch in watches]
        await viewer.press("n")
        await viewer.until(lambda: [frame.watch.run for frame in screen.frames] == [1, 1])
        assert screen.step == 0


@synchronous
async def test_a_pause_stops_runs_that_go_flat_out():
    screen = VersusScreen(*both("pooling_cure", max_steps=10**14), speed=math.inf)
    async with LiveApp(screen).run_test(size=(80, 24)) as pilot:
        viewer = Viewer(pilot)
        await viewer.until(lambda: screen.step > 10_000)
        await viewer.press("space")
        await viewer.until(lambda: not screen._is_behind)
        step = screen.step
        await viewer.press("full_stop")
        await viewer.until(lambda: [frame.snapshot.step for frame in screen.frames] == [step + 1] * 2)
        assert "go on" in viewer.text


@synchronous
async def test_one_key_opens_it_at_the_present_step_and_closes_it():
    async with viewing(watch_of("pooling_cure")) as viewer:
        await viewer.go_to(500)
        await viewer.press("v")
        await viewer.sees("left alone · ")
        assert "punished · " in viewer.text and "play 500" in viewer.text
        await viewer.press("v")
        assert viewer.app.screen is viewer.screen
