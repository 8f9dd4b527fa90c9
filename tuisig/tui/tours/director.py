"""Plays tours on the main screen."""

import asyncio
import math
from collections.abc import Sequence

from tuisig.tui.engine.watch import Watch
from tuisig.tui.screens.run import RunScreen
from tuisig.tui.tours.bundled import Tour


async def play_tours(screen: RunScreen, tours: Sequence[Tour]) -> None:
    """Quits at the end, unless the viewer has taken over by opening or editing a run."""
    for tour in tours:
        watch, step = tour.watch(), 0
        screen.tour_caption = tour.scenes[0].caption
        screen.open(watch, paused=False, halt_at=0, agent=0)
        await _reach(screen, watch, 0)
        for scene in tour.scenes:
            screen.tour_caption = scene.caption
            screen.dashboard.pick(scene.panel)
            screen.control(halt_at=scene.to, speed=(scene.to - step) / scene.seconds or screen.engine.controls.speed)
            step = scene.to
            await _reach(screen, watch, step, scene.seconds)
            if screen.watched is not watch:
                screen.tour_caption = ""
                screen.control(halt_at=math.inf)
                return
    await screen.app.action_quit()


async def _reach(screen: RunScreen, watch: Watch, step: int, least_seconds: float = 0) -> None:
    clock = asyncio.get_running_loop().time
    earliest = clock() + least_seconds
    while screen.watched is watch:
        snapshot = screen.frame.snapshot if screen.frame else None
        if snapshot and (snapshot.step >= step or snapshot.finished) and clock() >= earliest:
            return
        if screen.report.error:
            screen.app.exit(return_code=1, message=screen.report.error)
        await asyncio.sleep(0.02)
