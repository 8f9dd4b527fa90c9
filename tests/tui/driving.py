"""Drives the app with Textual's Pilot."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual.events import Key
from textual.keys import _character_to_key

import tuisig
from tuisig.tui.app import LiveApp
from tuisig.tui.engine.watch import Watch
from tuisig.tui.screens.run import RunScreen
from tuisig.tui.textual_internals import screen_strips


def watch_of(source, case=0, run=0, **overrides):
    experiment = tuisig.load(source, **overrides)
    return Watch(experiment, experiment.cases[case], run)


def synchronous(test):
    return functools.wraps(test)(lambda *arguments, **options: asyncio.run(test(*arguments, **options)))


class Viewer:
    def __init__(self, pilot):
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.screen_stack[0]
        self.press = pilot.press

    @property
    def snapshot(self):
        return self.screen.frame.snapshot

    @property
    def text(self):
        return "\n".join(strip.text for strip in screen_strips(self.app))

    async def burst(self, *keys):
        """Keys that arrive together, as from a fast typist or a slow link. `press` waits after each."""
        for key in keys:
            self.app.post_message(Key(_character_to_key(key), key) if len(key) == 1 else Key(key, None))
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        await self.until(lambda: handled.is_set() or not self.app.is_running)

    async def click_on(self, text):
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.text.splitlines()))) if text in line)
        await self.pilot.click(offset=(line.index(text), y))

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition():
                await asyncio.sleep(0.005)
        await self.pilot.pause()

    async def sees(self, text):
        try:
            await self.until(lambda: text in self.text)
        except TimeoutError:
            raise AssertionError(f"{text!r} is not on the screen:\n{self.text}") from None

    async def reaches(self, step):
        await self.until(lambda: self.screen.frame and self.snapshot.step == step and not self.screen.report.seeking)

    async def go_to(self, step):
        self.screen.engine.move(lambda _: step)
        await self.reaches(step)

    async def edit(self, **fields):
        await self.burst("e")
        for key, text in fields.items():
            self.app.screen.fields[key].value = text
        await self.burst("enter")


@asynccontextmanager
async def viewing(watch, size=(80, 24), plain=False, **options):
    async with LiveApp(RunScreen(watch, **{"paused": True} | options), plain).run_test(size=size) as pilot:
        viewer = Viewer(pilot)
        await viewer.until(lambda: viewer.screen.frame or viewer.screen.report.error)
        yield viewer
