"""The command line. Each command imports what it needs when it is called, so that --help answers at once."""

import gc
import io
import os
import sqlite3
import sys
from typing import Annotated

import typer

from tuisig.cli import listing, running, showing, watching
from tuisig.cli.options import Plain
from tuisig.errors import TuisigError

app = typer.Typer(
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from tuisig.models import MODELS

        dynamics = (f"{name} {model.parameters.model_fields['dynamics'].default}" for name, model in MODELS.items())
        print(f"tuisig {version('tuisig')}; dynamics: {', '.join(dynamics)}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    plain: Plain = False,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Watch languages emerge in signaling games and the Evolutionary Language Game.

    With no command, it opens the live view on three agents who invent a language.
    """
    context.obj = plain
    if context.invoked_subcommand in {command.__name__ for command in running.COMMANDS}:
        gc.set_threshold(100_000)  # what a batch makes mostly stays, and looking through it took a tenth of the time
    if context.invoked_subcommand is None:
        from tuisig.experiment.presets import DEFAULT, preset_paths

        watching.live(context, str(preset_paths()[DEFAULT]))


for _module in watching, running, showing, listing:
    for _command in _module.COMMANDS:
        app.command()(_command)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy and SciPy each start an idle thread for every core
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="tuisig")
    except (TuisigError, OSError, sqlite3.Error) as error:
        from tuisig.commands.terminal import leave, say

        say(f"Error: {error}")
        leave(getattr(error, "exit_status", 1))
    finally:
        gc.freeze()  # a last collection of numba's objects would take half a second
