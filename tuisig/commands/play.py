"""`tuisig play`."""

from typing import Any

import numpy as np

from tuisig.commands.live import run_app
from tuisig.commands.terminal import leave
from tuisig.errors import InputError
from tuisig.experiment.loading import load
from tuisig.tui.app import LiveApp
from tuisig.tui.play.game import check_playable, default_game
from tuisig.tui.play.screen import PlayScreen


def play(source: str | None, overrides: dict[str, Any], role: str | None, trust: bool, plain: bool) -> None:
    experiment = load(source or default_game(overrides), trust=trust, **overrides)
    case = experiment.cases[0]
    check_playable(case.parameters)
    if len(experiment.cases) > 1:
        keys = " and ".join(experiment.varied_keys)
        raise InputError(f"{source} has {len(experiment.cases)} cases, and a game is one. Fix {keys} with --set.")
    experiment.require_consent()
    # Without a seed, no two people in a class get the same game.
    random = np.random.default_rng(case.seed if "seed" in experiment.written else None)
    screen = PlayScreen(case, random, None if role is None else role == "sender")
    app = LiveApp(screen, plain)
    run_app(app)
    if screen.error:
        raise screen.error
    leave(app.return_code or 0)
