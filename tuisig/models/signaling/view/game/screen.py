"""`tuisig play`: the welcome, the plays and the ending."""

import asyncio
import itertools
from pathlib import Path
from typing import ClassVar, cast

import numpy as np
from textual.binding import Binding
from textual.geometry import Region

from tuisig.core.arrays import Integers
from tuisig.core.case import Case
from tuisig.errors import TuisigError
from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.view.game.ending import draw_ending
from tuisig.models.signaling.view.game.match import Game, check_playable, default_game, simulated_scores
from tuisig.models.signaling.view.game.table import draw_play, draw_welcome
from tuisig.models.signaling.view.game.things import THINGS
from tuisig.tui.drawing.boxes import within
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.screens.game import GameScreen
from tuisig.tui.widgets.actions import Action, bindings
from tuisig.tui.widgets.bars import write_title

REVEAL_SECONDS = 0.9
WIDEST, TALLEST = 120, 34

ENDING_ACTIONS = (
    Action("r", "r", "again(False)", "play again", "Play again, with a new partner", 2),
    Action("w", "w", "again(True)", "swap roles", "Play again in the other role", 3),
    Action("s", "s", "save", "save the plays", "Save the plays as CSV", 4),
)
OTHER_ACTIONS = (
    Action("t", "t", "app.toggle_dark", "theme", "Switch between dark and light", 5),
    Action("g", "g", "app.toggle_plain", "plain glyphs", "Switch between blocks and plain ASCII"),
    Action("q", "q", "app.quit", "quit", "Quit", 1),
)


class PlayScreen(GameScreen):
    ACTIONS = OTHER_ACTIONS
    BINDINGS: ClassVar = [
        *bindings(ENDING_ACTIONS + OTHER_ACTIONS),
        *(Binding(str(index + 1), f"choose({index})", priority=True) for index in range(len(THINGS))),
    ]

    default_experiment = staticmethod(default_game)
    check = staticmethod(check_playable)

    def __init__(self, case: Case, random: np.random.Generator, role: str | None = None) -> None:
        super().__init__(case, random)
        self._parameters = cast(Signaling, case.parameters)
        self.game = None if role is None else Game(self._parameters, role == "sender", random)
        self.scores: Integers | None = None
        self._reveal: asyncio.TimerHandle | None = None  # while the last play's outcome is on screen

    @property
    def has_ended(self) -> bool:
        return self.game is not None and self.game.is_over and self._reveal is None

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._simulate())

    async def _simulate(self) -> None:
        try:
            self.scores = await self.in_background(simulated_scores, self.case)
        except TuisigError as error:
            await self.fail(error)
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        game, x = self.game, canvas.width
        if game:
            number = len(game.plays) + (self._reveal is None and not game.is_over)
            x = canvas.right(x - 1, 0, f"score {game.score}", canvas.look.good + BOLD)
            x = canvas.right(x - 2, 0, f"play {number} of {self._parameters.max_steps}")
        role = "" if game is None else "you are the sender" if game.is_sender else "you are the receiver"
        write_title(canvas, "A signaling game", role, x)
        width, height = min(canvas.width, WIDEST), min(canvas.height - 1, TALLEST)
        with within(
            canvas, Region((canvas.width - width) // 2, (canvas.height + 1 - height) // 2, width, height)
        ) as body:
            if game is None:
                draw_welcome(body, self._parameters)
            elif self.has_ended:
                draw_ending(body, game, self.scores)
            else:
                draw_play(body, game, is_revealed=self._reveal is not None)

    async def action_choose(self, index: int) -> None:
        try:
            self._choose(index)
        except TuisigError as error:  # in the user's rule
            await self.fail(error)
        self.redraw()

    def _choose(self, index: int) -> None:
        if self._reveal:  # the next prompt has not been seen, so the key only hurries it
            self._end_reveal()
        elif self.game is None and index < 2:
            self.game = Game(self._parameters, index == 0, self.random)
        elif self.game and not self.game.is_over and index < self.game.choices:
            self.game.choose(index)
            self._reveal = asyncio.get_running_loop().call_later(REVEAL_SECONDS, self.call_later, self._end_reveal)

    def _end_reveal(self) -> None:
        if self._reveal:
            self._reveal.cancel()
        self._reveal = None
        self.footer.show(ENDING_ACTIONS + OTHER_ACTIONS if self.has_ended else OTHER_ACTIONS)
        self.redraw()

    def action_again(self, swaps: bool) -> None:
        if self.game and self.has_ended:
            self.game = Game(self._parameters, self.game.is_sender != swaps, self.random)
            self._end_reveal()

    def action_save(self) -> None:
        if not (self.game and self.has_ended):
            return
        paths = (Path(f"plays-{number}.csv") for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        try:
            self.game.save(path)
        except OSError as error:
            self.notify(f"Could not save {path}: {error.strerror}.", severity="error", markup=False)
        else:
            self.live_app.saved.append(path)
            self.notify(f"Saved {path}", markup=False)
