"""The commands that open the live view."""

from typing import Annotated

import typer

from tuisig.cli.options import Plain, Runs, Seed, Settings, preset_names


def live(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(help="A preset, an experiment file or a results folder.", autocompletion=preset_names)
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


COMMANDS = (live,)
