"""`tuisig`, `tuisig live` and `tuisig demo`."""

import math
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from tuisig.batch.folder import STORE, read_store
from tuisig.commands.options import known_names
from tuisig.commands.terminal import leave, say
from tuisig.core.cache import engine_revision
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load
from tuisig.tui.app import LiveApp
from tuisig.tui.engine.watch import Watch
from tuisig.tui.terminal import guard_terminal
from tuisig.tui.tours.bundled import tours


def live(
    source: str, overrides: dict[str, Any], case: str, run: int | None, speed: str | None, paused: bool, plain: bool
) -> None:
    experiment = _experiment(source, overrides)
    watch = Watch(experiment, experiment.case(case), experiment.setup.watch if run is None else run)
    _show(LiveApp(watch, _speed(speed), paused, plain))


def demo(names: list[str], plain: bool) -> None:
    known = tours()
    chosen = [known[name] for name in known_names(names, known, "tour")]
    _show(LiveApp(chosen[0].watch(), paused=True, plain=plain, tours=chosen))


def _experiment(source: str, overrides: dict[str, Any]) -> Experiment:
    if not Path(source, STORE).is_file():
        return load(source, **overrides)
    with closing(read_store(Path(source))) as store:
        if store.fact("revision") != engine_revision():
            raise InputError(
                f"{source} was made by engine revision {store.fact('revision')}, whose runs this one cannot replay. "
                f"To watch new runs of it: tuisig live {Path(source, 'experiment.yaml')}"
            )
        return load(store.experiment(), **overrides)


def _speed(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        speed = math.inf if text.lower() == "max" else float(text)
    except ValueError:
        speed = math.nan
    if not speed >= 0.01:
        raise InputError(f"--speed must be steps per second, from 0.01 up, or max; found {text}.")
    return speed


def _show(app: LiveApp) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The live view needs a terminal. Without one, use `tuisig batch EXPERIMENT`.")
    guard_terminal(app)
    app.run()
    for path in app.saved:
        say(f"Saved {path}")
    leave(app.return_code or 0)
