"""What a model gives `tuisig play`."""

from typing import Any

import numpy as np

from tuisig.core.case import Case
from tuisig.core.parameters import Parameters
from tuisig.errors import TuisigError
from tuisig.tui.screens.painted import PaintedScreen


class GameScreen(PaintedScreen):
    """A person takes one player's place. With no `role`, she is asked for it."""

    def __init__(self, case: Case, random: np.random.Generator, role: str | None = None) -> None:
        super().__init__()
        self.case, self.random = case, random
        self.error: TuisigError | None = None  # what ended the game early

    @staticmethod
    def default_experiment(overrides: dict[str, Any]) -> dict[str, Any]:
        """What is played when no file is named."""
        raise NotImplementedError

    @staticmethod
    def check(p: Parameters) -> None:
        """Raises `InputError` if a person cannot play this."""
        raise NotImplementedError

    async def fail(self, error: TuisigError) -> None:
        self.error = error
        await self.app.action_quit()
