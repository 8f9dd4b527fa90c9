"""The picker, the palette, the form and the prompt, also under keys that arrive together."""

import random

import pytest

import tuisig
from tests.tui.driving import synchronous, viewing, watch_of
from tuisig.errors import InputError
from tuisig.experiment.presets import TOPICS, preset_paths, presets
from tuisig.tui.editing.steps import read_step
from tuisig.tui.screens.run import RunScreen

# Not q, which quits, nor s, which writes. Letters that open a preset would have the test wait for compiling.
BURST_KEYS = [*"eaj?icrnm.,<+-[]klz120 ", *["enter", "escape"] * 5, "up", "down", "tab", "backspace", "pagedown"]


@pytest.mark.parametrize("opener", ["", "e", "p", ":", "j", "?", "a", "i", "v"])
@synchronous
async def test_random_bursts_of_keys_break_no_screen(opener, cwd, monkeypatch):
    monkeypatch.setattr("tuisig.tui.screens.run.presets", lambda: [p for p in presets() if "pooling" in p.name])
    chance = random.Random(opener)
    async with viewing(watch_of("pooling_cure", runs=2)) as viewer:
        await viewer.burst(*opener, "enter", "enter", "escape", "escape")
        await viewer.burst(*opener, *chance.choices(BURST_KEYS, k=12), *["escape"] * 3)
        assert viewer.app.is_running and viewer.app.screen is viewer.screen
        await viewer.burst("r")
        await viewer.until(lambda: viewer.screen.frame or viewer.screen.report.error)
        assert not viewer.screen.report.error


@synchronous
async def test_the_form_keeps_cursor_highlight_and_typing_together():
    async with viewing(watch_of("pooling"), step=100) as viewer:
        await viewer.reaches(100)
        await viewer.burst("e", "2", "down", "7", "backspace", "3")
        form = viewer.app.screen
        (highlighted,) = form.query(".current")
        assert form.focused is form.fields["beta"] and form.focused in highlighted.children
        assert "beta: Punishment" in viewer.text and "dynamics" not in form.fields
        assert form.fields["gamma"].value == "1/n"
        await viewer.burst("enter", ".")
        await viewer.reaches(101)
        assert (viewer.snapshot.parameters.alpha, viewer.snapshot.parameters.beta) == (2, 3)


@synchronous
async def test_the_picker_filters_and_the_palette_finds_commands_parameters_cases_and_presets():
    async with viewing(watch_of("pooling")) as viewer:
        await viewer.burst("p", *"cure")
        await viewer.sees(f"1 of {len(preset_paths())}")
        assert "Small populations" in viewer.text and "Start here" not in viewer.text
        await viewer.burst(*"zzz", "enter")
        await viewer.sees("Nothing matches")
        await viewer.burst("escape", ":", *"pooling_cure", "enter", ":", *"left alone", "enter")
        assert viewer.screen.watched.case.name == "left alone"
        await viewer.burst(":", *"content", "enter", "9", "enter", ":", *"log t", "enter")
        assert viewer.screen.watched.case.parameters.content == 9 and viewer.screen.dashboard.log_time


def test_every_preset_is_listed_once_and_each_topic_in_one_piece():
    listed = presets()
    assert sorted(preset.name for preset in listed) == sorted(preset_paths())
    topics = list(dict.fromkeys(preset.topic for preset in listed))
    assert list(listed) == sorted(listed, key=lambda preset: topics.index(preset.topic))
    assert topics[0] == next(iter(TOPICS))


@synchronous
async def test_the_run_waits_behind_every_dialog():
    async with viewing(watch_of("pooling", max_steps=10**12), paused=False, speed=1000) as viewer:
        engine = viewer.screen.engine
        for key in "?pe:ji":
            await viewer.burst(key)
            await viewer.until(lambda: engine.is_idle)
            step = viewer.screen.step
            await viewer.burst("escape")
            await viewer.until(lambda: viewer.screen.step > step)  # noqa: B023
        assert isinstance(viewer.app.screen, RunScreen)


@pytest.mark.parametrize("text", ["2500", " 2,500 ", "2_500", "2 500", "2.5k", "2.5K", "2.5e3", "0.0025M"])
def test_a_step_is_read_as_people_type_it(text):
    assert read_step(text, tuisig.load("pooling").cases[0].parameters) == 2500


@pytest.mark.parametrize("text", ["", "-1", "2,5", "2.5", "2.000", "20001", "1e99", "nan", "9" * 5000])
def test_a_step_that_is_unclear_or_past_the_end_is_refused(text):
    with pytest.raises(InputError):
        read_step(text, tuisig.load("pooling").cases[0].parameters)
