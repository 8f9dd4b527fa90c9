"""Every panel draws at every size, in every look."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.app import App

from tests.tui.driving import synchronous, viewing, watch_of
from tests.tui.painting import LOOKS, Painted, session_at
from tuisig.models import MODELS
from tuisig.tui.drawing.look import PLAIN_GLYPHS
from tuisig.tui.narration import narrate
from tuisig.tui.panels.layout import arrange
from tuisig.tui.widgets.dashboard import Dashboard

PRESETS = "roth_erev invention skyrms channel_noise priors memory contact own_network small_worlds elg_genes elg_nowak"
RUNS = {name: (name, {}) for name in PRESETS.split()}
RUNS |= {f"model: {name}": ({"model": name}, {}) for name in MODELS}
RUNS |= {
    "64 states": ("roth_erev", {"states": 64}),
    "1 state": ("roth_erev", {"states": 1}),
    "runaway": ("invention_table", {"case": 6}),
    "10,000": ("dialects", {"agents": 10_000}),
    "large scale-free": ({"model": "elg", "network": "scale_free", "agents": 400, "objects": 12, "signals": 70}, {}),
    "many islands": ({"model": "elg", "network": "islands", "islands": 30, "bridges": 2, "objects": 1}, {}),
}


@pytest.fixture(scope="module", params=RUNS)
def frames(request):
    source, options = RUNS[request.param]
    session, frames = session_at(0, source, **options), []
    for steps in 0, 1, 300, 30_000:
        session.advance(steps)
        frames.append(session.frame(agent=-1, closely=steps != 300))
    return frames


@settings(max_examples=4)
@given(st.integers(1, 200), st.integers(1, 60), st.sampled_from(LOOKS))
def test_panels_fill_any_canvas_with_glyphs_that_have_a_plain_form(frames, width, height, look):
    for frame in frames:
        assert narrate(frame).endswith(".")
        for kind in frame.view.panels:
            for size in (width, height), (28, 3):
                painted = Painted(frame, kind.NAME, size, look, log_time=height % 2 == 0)
                assert set(map(cell_len, painted.lines)) == {size[0]}
                assert (painted.text + painted.title + painted.legend).translate(PLAIN_GLYPHS).isascii()


@pytest.mark.parametrize("size", [(60, 14), (80, 20), (120, 36), (200, 57)])
def test_panels_tile_the_screen_and_each_has_lines_to_draw_on(frames, size):
    view = frames[0].view
    boxes = arrange(view.layout(), *size)
    assert sum(box.area for box in boxes) == size[0] * size[1]
    assert min(box.height for box in boxes) >= 4
    assert "Trends" in [kind.NAME for kind in view.panels[: len(boxes)]]
    assert len(boxes) == len(view.panels) or size == (60, 14)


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
        assert all(text in viewer.text for text in ("[b]漢[/x]", "[/z]", "agent [/b]", "漢字"))
        assert set(map(cell_len, viewer.text.split("\n"))) == {120}
        await viewer.press("i")
        assert "[/y]" in viewer.text
        await viewer.press("escape", "a")
        await viewer.sees("▸[/z]")


class DashboardAlone(App):
    look = LOOKS[0]

    def __init__(self, frame):
        super().__init__()
        self.frame, self.dashboard, self.asked = frame, Dashboard(), []
        self.register_theme(self.look.theme())
        self.theme = "dark"

    def compose(self):
        yield self.dashboard

    def on_mount(self):
        self.dashboard.arrange_as(self.frame.view)
        self.dashboard.show(self.frame)

    def on_panel_step_chosen(self, message):
        self.asked.append(message.step)

    def on_panel_agent_chosen(self, message):
        self.asked.append(message.agent)


@pytest.mark.parametrize(("preset", "step"), [("invention", 1200), ("elg_noise", 2000), ("dialects", 200_000)])
def test_snapshots(snap_compare, preset, step):
    frame = session_at(step, preset, case=-1).frame(0, closely=True)
    assert snap_compare(DashboardAlone(frame), terminal_size=(80, 20))


@synchronous
async def test_clicks_ask_for_a_step_or_an_agent():
    app = DashboardAlone(session_at(10_000, "dialects").frame(0))
    async with app.run_test(size=(84, 44)) as pilot:
        panels = {panel.NAME: panel for panel in app.dashboard.panels}
        await pilot.click(panels["Census"], offset=(21, 2))  # column 20 of 40
        app.dashboard.log_time = True
        app.dashboard.show(app.frame)
        await pilot.click(panels["Census"], offset=(21, 2))
        await pilot.click(panels["Map"], offset=(40, 1))
    assert app.asked == [5125, round(10_001 ** (20.5 / 40) - 1), 19]


@synchronous
async def test_a_short_screen_says_which_panels_it_leaves_out_and_zooms_in_on_them():
    app = DashboardAlone(session_at(100, "invention").frame(0))
    async with app.run_test(size=(60, 14)) as pilot:
        await pilot.pause()
        panels = app.dashboard.panels
        assert [panel.display for panel in panels] == [True, True, True, True, False]
        assert "more: press 5" in panels[3].border_subtitle
        app.dashboard.pick(5)
        await pilot.pause()
        assert panels[4].region == app.screen.region
