"""The commands that open the live view."""

from typing import Annotated

import typer

from tuisig.cli.options import Plain, Runs, Seed, Settings, Trust, preset_names


def live(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(help="A preset, an experiment file or a results folder.", autocompletion=preset_names)
    ],
    case: Annotated[str | None, typer.Option(metavar="C", help="The case to watch, by name or number from 0.")] = None,
    run: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, metavar="R", help="The run to watch, from 0.")
    ] = None,
    versus: Annotated[str | None, typer.Option(metavar="C", help="Another case to show beside it.")] = None,
    step: Annotated[str | None, typer.Option(metavar="N", help="Open paused at this step, or at the end.")] = None,
    speed: Annotated[str | None, typer.Option(metavar="STEPS", help="Steps per second, or max.")] = None,
    paused: Annotated[bool, typer.Option("--paused", help="Start paused.")] = False,
    settings: Settings = None,
    runs: Runs = None,
    seed: Seed = None,
    trust: Trust = False,
    plain: Plain = False,
) -> None:
    """Watch an experiment, or replay a run from a results folder."""
    from tuisig.commands import live, options

    is_bare = context.parent is None  # `tuisig` with no command
    start = live.Start(case, run, versus, step, speed, paused, gently=is_bare)
    live.live(source, options.overrides(settings, runs, seed), trust, start, plain or context.obj)


COMMANDS = (live,)
