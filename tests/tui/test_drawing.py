"""Every panel draws at every size, in every look."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.tui.driving import Viewer, synchronous, viewing, watch_of
from tuisig.experiment.presets import preset_paths
from tuisig.tui.app import LiveApp
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.look import PLAIN_GLYPHS, look_for
from tuisig.tui.engine.session import Session
from tuisig.tui.narration import narrate
from tuisig.tui.screens.run import RunScreen

WATCHES = {name: watch_of(name) for name in preset_paths()} | {
    "64 states": watch_of("roth_erev", states=64),
    "1 state": watch_of("roth_erev", states=1),
    "runaway": watch_of("invention_table", case=6),
    "10,000": watch_of("dialects", agents=10_000),
    "large scale-free": watch_of(
        {"model": "elg", "network": "scale_free", "agents": 400, "objects": 12, "signals": 70}
    ),
    "many islands": watch_of({"model": "elg", "network": "islands", "islands": 30, "bridges": 2, "objects": 1}),
}
LOOKS = [look_for(True, 2**24, False), look_for(False, 256, False), look_for(True, 16, False), look_for(True, 0, True)]


@pytest.fixture(scope="module", params=WATCHES)
def frames(request):
    session, frames = Session(WATCHES[request.param]), []
    for steps in 0, 1, 300, 30_000:
        session.advance(steps)
        frames.append(session.frame(agent=-1))
    return frames


@settings(max_examples=6)
@given(st.integers(1, 200), st.integers(1, 60), st.sampled_from(LOOKS))
def test_panels_fill_any_canvas_with_glyphs_that_have_a_plain_form(frames, width, height, look):
    for frame in frames:
        assert narrate(frame).endswith(".")
        for kind in frame.view.panels:
            for size in (width, height), (28, 3):
                canvas = Canvas(*size, look)
                kind(1).paint(canvas, frame)
                lines = [canvas.strip(y).text for y in range(canvas.height)]
                assert set(map(cell_len, lines)) == {canvas.width}
                assert "".join(lines).translate(PLAIN_GLYPHS).isascii()


@synchronous
async def test_every_screen_survives_resizing():
    async with viewing(watch_of("contact")) as viewer:
        await viewer.go_to(12_000)
        for key in "2", "a", "e", "?", "p":
            await viewer.press(key)
            for size in (200, 60), (3, 2), (61, 18), (80, 24):
                await viewer.pilot.resize_terminal(*size)
                await viewer.pilot.pause()
            await viewer.press("escape")
        assert "Map · 30 bridges" in viewer.text
        await viewer.pilot.resize_terminal(50, 12)
        await viewer.sees("too small")


@synchronous
async def test_plain_mode_is_ascii():
    async with viewing(watch_of("contact"), plain=True) as viewer:
        await viewer.go_to(12_000)
        for key in "t", "?", "e", "p", "a":
            await viewer.press(key)
            await viewer.pilot.pause()
            assert viewer.text.isascii(), viewer.text
            await viewer.press("escape")


@synchronous
async def test_users_text_stays_text(cwd):
    Path("links.csv").write_text("from,to\n[/b],漢字\n漢字,[red]x\n", encoding="utf-8")
    source = {"model": "signaling", "network": "file", "edges": "links.csv", "title": "[b]漢[/x]", "notes": "[/y]"}
    async with viewing(watch_of(source, cases=[{"name": "[/z]"}, {"beta": 1}]), (120, 40)) as viewer:
        await viewer.press(".")
        assert all(text in viewer.text for text in ("[b]漢[/x]", "[/z]", "agent [/b]", "漢字"))
        assert set(map(cell_len, viewer.text.split("\n"))) == {120}
        await viewer.press("?")
        assert "[/y]" in viewer.text
        await viewer.press("escape", "a")
        await viewer.sees("▸[/z]")


@pytest.mark.parametrize(
    ("preset", "step", "size"),
    [("invention", 1200, (80, 24)), ("elg_noise", 2000, (80, 24)), ("dialects", 200_000, (80, 24))],
)
def test_snapshots(snap_compare, preset, step, size):
    async def play(pilot):
        viewer = Viewer(pilot)
        await viewer.reaches(0)
        viewer.screen.engine.control(speed=1e9, paused=False, halt_at=step - 3)
        await viewer.reaches(step - 3)
        await viewer.press(".", ".", ".")
        await viewer.reaches(step)

    assert snap_compare(LiveApp(RunScreen(watch_of(preset, case=-1), paused=True)), terminal_size=size, run_before=play)
