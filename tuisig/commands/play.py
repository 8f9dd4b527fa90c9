"""`tuisig play`."""

from typing import Any

import numpy as np

from tuisig.commands.live import run_app
from tuisig.commands.terminal import leave
from tuisig.errors import InputError
from tuisig.experiment.loading import load
from tuisig.models import MODELS
from tuisig.tui.app import LiveApp
from tuisig.tui.screens.game import GameScreen


def play(source: str | None, overrides: dict[str, Any], role: str | None, trust: bool, plain: bool) -> None:
    games: dict[str, type[GameScreen]] = {name: model.part("game") for name, model in MODELS.items() if model.game}
    first = next(iter(games.values()))
    experiment = load(source or first.default_experiment(overrides), trust=trust, **overrides)
    case = experiment.cases[0]
    game = games.get(case.parameters.model)
    if game is None:
        raise InputError(f"model: `tuisig play` has a game for {', '.join(games)}; found {case.parameters.model}.")
    game.check(case.parameters)
    if len(experiment.cases) > 1:
        keys = " and ".join(experiment.varied_keys)
        raise InputError(f"{source} has {len(experiment.cases)} cases, and a game is one. Fix {keys} with --set.")
    experiment.require_consent()
    # Without a seed, no two people in a class get the same game.
    random = np.random.default_rng(case.seed if "seed" in experiment.written else None)
    screen = game(case, random, role)
    app = LiveApp(screen, plain)
    run_app(app)
    if screen.error:
        raise screen.error
    leave(app.return_code or 0)
