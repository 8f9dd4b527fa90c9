"""The command line. Each command imports what it needs when it is called, so that --help answers at once."""

import gc
import io
import sqlite3
import sys
from pathlib import Path
from typing import Annotated

import typer

from tuisig.errors import TuisigError

app = typer.Typer(
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _preset_names(incomplete: str) -> list[str]:
    from tuisig.experiment.presets import preset_paths

    files = (path.as_posix() for path in Path().glob(f"{incomplete}*") if path.suffix in ("", ".yaml", ".yml"))
    return [name for name in (*preset_paths(), *files) if name.startswith(incomplete)]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from tuisig.engines.revision import engine_revision

        print(f"tuisig {version('tuisig')}, engine revision {engine_revision()}")
        raise typer.Exit


Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set a key, in place of any sweep over it. Repeatable."),
]
Runs = Annotated[str | None, typer.Option(metavar="N", help="Runs per case.")]
Seed = Annotated[str | None, typer.Option(metavar="N", help="The seed of all random streams.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=4096, metavar="N", help="Threads. Default: all available cores.")]
Plain = Annotated[bool, typer.Option("--plain", help="Draw with ASCII characters only.")]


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
    if context.invoked_subcommand is None:
        from tuisig.experiment.presets import DEFAULT, preset_paths

        live(context, str(preset_paths()[DEFAULT]))


@app.command()
def live(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(help="A preset, an experiment file or a results folder.", autocompletion=_preset_names)
    ],
    case: Annotated[str, typer.Option(metavar="C", help="The case to watch, by number or name.")] = "0",
    run: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, metavar="R", help="The run to watch, from 0.")
    ] = None,
    speed: Annotated[str | None, typer.Option(metavar="STEPS", help="Steps per second, or max.")] = None,
    paused: Annotated[bool, typer.Option("--paused", help="Start paused.")] = False,
    settings: Settings = None,
    runs: Runs = None,
    seed: Seed = None,
    plain: Plain = False,
) -> None:
    """Watch an experiment, or replay a run from a results folder."""
    from tuisig.commands import live, options

    live.live(source, options.overrides(settings, runs, seed), case, run, speed, paused, plain or context.obj)


@app.command()
def batch(
    experiment: Annotated[str, typer.Argument(help="A preset or an experiment file.", autocompletion=_preset_names)],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: results/NAME-HASH.")] = None,
    jobs: Jobs = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")] = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no HTML report or figures.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only check, list the cases, and estimate time and memory.")
    ] = False,
    settings: Settings = None,
    runs: Runs = None,
    seed: Seed = None,
) -> None:
    """Run an experiment headless. The same command resumes it."""
    from tuisig.commands import batch, options
    from tuisig.experiment.loading import load

    loaded = load(experiment, **options.overrides(settings, runs, seed))
    if dry_run:
        batch.dry_run(loaded, out, jobs)
    else:
        batch.batch(loaded, out, jobs, cluster, not no_report)


@app.command()
def report(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")]) -> None:
    """Summarise a batch, even a running one, and rewrite its files."""
    from tuisig.commands import batch

    batch.report(folder)


@app.command()
def reproduce(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help="figure2, figure3, footnote5, table1, figure4, elg1, elg2, elg3, elg4, elg5, nowak. Default: all."
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the batches and the report go.")] = Path(
        "results/reproduce"
    ),
    full: Annotated[bool, typer.Option("--full", help="Use at least the papers' numbers of runs.")] = False,
    jobs: Jobs = None,
) -> None:
    """Check the papers' published results against ours."""
    from tuisig.commands import reproduce

    reproduce.reproduce(names or [], out, full, jobs)


@app.command()
def presets(
    name: Annotated[str | None, typer.Argument(help="The preset to print.", autocompletion=_preset_names)] = None,
) -> None:
    """List the bundled experiments, or print one to start from."""
    from tuisig.commands import presets

    if name:
        presets.print_preset(name)
    else:
        presets.list_presets()


@app.command()
def demo(
    context: typer.Context,
    tours: Annotated[list[str] | None, typer.Argument(help="invention, noise, contact, pooling. Default: all.")] = None,
    plain: Plain = False,
) -> None:
    """Play captioned tours, then exit."""
    from tuisig.commands import live

    live.demo(tours or [], plain or context.obj)


def main() -> None:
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
