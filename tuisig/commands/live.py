"""`tuisig` and `tuisig live`."""

import math
import sys
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from tuisig.commands.terminal import leave, say
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load
from tuisig.experiment.opening import SLOWEST
from tuisig.experiment.setup import Setup
from tuisig.tui.app import LiveApp
from tuisig.tui.editing.steps import read_step
from tuisig.tui.engine.ahead import compile_ahead
from tuisig.tui.engine.speeds import opening_speed
from tuisig.tui.engine.watch import Watch
from tuisig.tui.screens.run import RunScreen
from tuisig.tui.terminal import guard_terminal


class Start(NamedTuple):
    """Where and how the view opens, as typed. What is None is left to the experiment."""

    case: str | None
    run: int | None
    versus: str | None
    step: str | None
    speed: str | None
    paused: bool
    gently: bool


def live(source: str, overrides: dict[str, Any], trust: bool, start: Start, plain: bool) -> None:
    experiment = open_experiment(source, overrides, trust)
    screen = run_screen(experiment, start, is_overridden=bool(overrides.keys() - Setup.about().keys()))
    if screen.has_cache:
        screen.once_running = compile_ahead
    else:
        compile_ahead()
    show(LiveApp(screen, plain))


def open_experiment(source: str, overrides: dict[str, Any], trust: bool) -> Experiment:
    """A preset, a file or a results folder, once its code may run."""
    stored = _stored(Path(source)) if Path(source).is_dir() else None
    experiment = load(stored or source, trust=trust, **overrides)
    experiment.require_consent()
    return experiment


def _stored(folder: Path) -> Experiment | None:
    from tuisig.batch.folder import stored_experiment  # here, to keep the store out of the wait for the first paint
    from tuisig.batch.opening import STORE

    return stored_experiment(folder) if (folder / STORE).is_file() else None


def run_screen(experiment: Experiment, start: Start, is_overridden: bool = False) -> RunScreen:
    opening = Watch.opening(experiment)
    case = opening.case if start.case is None else experiment.case(start.case)
    watch = Watch(experiment, case, opening.run if start.run is None else start.run)
    versus = None if start.versus is None else Watch(experiment, experiment.case(start.versus), watch.run)
    if versus and versus.case is case:
        raise InputError(f"--versus {start.versus} is the case that opens ({case.label}). Give another, or --case.")
    # Whoever says how to play it wants to see it at once.
    is_steered = start.paused or any(value is not None for value in (start.run, versus, start.step, start.speed))
    return RunScreen(
        watch,
        opening_speed(watch, is_overridden) if start.speed is None else _speed(start.speed),
        start.paused or start.step is not None,
        step=0 if start.step is None else _step(start.step, watch),
        notes=bool(experiment.notes) and not is_steered,
        gently=start.gently,
        versus=versus,
    )


def _step(text: str, watch: Watch) -> int:
    try:
        return read_step(text, watch.case.parameters)
    except InputError as error:
        raise InputError(f"--step {text}: {error}") from None


def _speed(text: str) -> float:
    try:
        speed = math.inf if text.lower() == "max" else float(text)
    except ValueError:
        speed = math.nan
    if not speed >= SLOWEST:
        raise InputError(f"--speed must be steps per second, from {SLOWEST} up, or max; found {text}.")
    return speed


def run_app(app: LiveApp) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The live view needs a terminal. Without one, use `tuisig batch EXPERIMENT`.")
    guard_terminal(app)
    app.run()
    for path in app.saved:
        say(f"Saved {path}")


def show(app: LiveApp) -> NoReturn:
    run_app(app)
    leave(app.return_code or 0)
