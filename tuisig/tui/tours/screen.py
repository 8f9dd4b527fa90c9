"""Plays tours on a terminal, and then quits."""

import asyncio
import time
from collections.abc import Sequence
from typing import ClassVar

from tuisig.errors import TuisigError
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.prose import write_centred
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.thread import FRAME_SECONDS
from tuisig.tui.screens.painted import PaintedScreen
from tuisig.tui.screens.run import RunScreen
from tuisig.tui.tours.picture import draw_tour
from tuisig.tui.tours.projector import Projector
from tuisig.tui.tours.tour import Tour
from tuisig.tui.widgets.actions import Action, bindings
from tuisig.tui.widgets.bars import write_title

# The page keys are those that a presenter's remote control sends.
ACTIONS = (
    Action("space", "space", "pause", "pause", "Pause or go on", 2),
    Action("left,pageup", "←", "move(-1)", "back", "Go to the scene before", 4),
    Action("right,pagedown,enter", "→", "move(1)", "next", "Go to the next scene", 3),
    Action("r", "r", "move(0)", "again", "Play this scene again", 6),
    Action("e", "e", "explore", "explore", "Open the live view at this step; esc comes back", 5),
    Action("t", "t", "app.toggle_dark", "theme", "Switch between dark and light", 7),
    Action("g", "g", "app.toggle_plain", "plain glyphs", "Switch between blocks and plain ASCII"),
    Action("q", "q", "app.quit", "quit", "Quit", 1),
)


class TourScreen(PaintedScreen):
    ACTIONS = ACTIONS
    BINDINGS: ClassVar = bindings(ACTIONS)

    def __init__(self, tours: Sequence[Tour]) -> None:
        super().__init__()
        self._scenes = [(tour, index) for tour in tours for index in range(len(tour))]
        self.place = 0  # among the scenes of all tours
        self.paused = self.is_waiting = False
        self.frames: list[Frame] = []
        self.error: TuisigError | None = None
        self._seconds = 0.0  # into the scene
        self._framed = 0  # the place that the frames are of

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._play())

    async def _play(self) -> None:
        try:
            await self._play_scenes()
        except TuisigError as error:
            self.error = error
        await self.app.action_quit()

    async def _play_scenes(self) -> None:
        projector, shown = Projector(), None
        while (place := self.place) < len(self._scenes):
            tour, index = self._scenes[place]
            if not tour.cues:
                await self.in_background(tour.rehearse)
                continue
            cue, started, seconds = tour.cues[index], time.monotonic(), self._seconds
            step = cue.step_after(seconds)
            if (place, step) != shown:
                self.frames, self._framed = await self.in_background(projector.frames, cue, step), place
                await self.send_frame()
                if shown is None or shown[0] != place:  # getting to a scene's start is no part of its time
                    started = time.monotonic()
                shown = place, step
            await asyncio.sleep(max(0, started + FRAME_SECONDS - time.monotonic()))
            if (self.place, self._seconds) != (place, seconds) or self.paused or not self.is_active:
                continue
            if seconds < cue.seconds:
                self._seconds += time.monotonic() - started
            elif cue.scene.wait:
                self._set_state(paused=False, is_waiting=True)
            else:
                self.action_move(1)

    def paint(self, canvas: Canvas) -> None:
        tour, index = self._scenes[self._framed]
        if self.frames:
            draw_tour(canvas, tour, index, self.frames)
        else:
            write_title(canvas, tour.experiment.title, "", canvas.width)
            y = write_centred(canvas, canvas.height // 2 - 1, tour.experiment.title, canvas.look.warm + BOLD)
            write_centred(canvas, y + 1, "Starting. A model's first start takes some seconds.", canvas.look.dim)

    def _set_state(self, paused: bool, is_waiting: bool) -> None:
        self.paused, self.is_waiting = paused, is_waiting
        lead = "waiting" if is_waiting else "paused" if paused else ""
        self.footer.show([a._replace(title="go on") if lead and a.action == "pause" else a for a in ACTIONS], lead)

    def action_pause(self) -> None:
        if self.is_waiting:
            self.action_move(1)
        else:
            self._set_state(paused=not self.paused, is_waiting=False)

    def action_move(self, scenes: int) -> None:
        self.place, self._seconds = max(0, self.place + scenes), 0.0
        self._set_state(paused=False, is_waiting=False)

    def action_explore(self) -> None:
        if self.frames:
            frame = self.frames[0]
            self.app.push_screen(RunScreen(frame.watch, paused=True, step=frame.snapshot.step))
