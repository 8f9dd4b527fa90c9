"""The commands for a class or a demo."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tuisig.cli.options import Plain, Seed, Settings, Trust

TOURS = "invention, noise, contact, pooling, replicator, naming, team"


def demo(
    context: typer.Context,
    tours: Annotated[
        list[str] | None, typer.Argument(help=f"Experiment files with a tour, or {TOURS}. Default: all of these.")
    ] = None,
    trust: Trust = False,
    plain: Plain = False,
) -> None:
    """Play captioned tours, then exit."""
    from tuisig.commands.demo import demo

    demo(tours or [], trust, plain or context.obj)


def record(
    tour: Annotated[str, typer.Argument(help=f"An experiment file, a preset, or one of {TOURS}.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .gif, a .cast, or a .png of the last frame. Default: TOUR.gif."),
    ] = None,
    size: Annotated[str, typer.Option(metavar="COLUMNSxROWS", help="The screen's size in characters.")] = "100x30",
    scene: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this scene, from 1.")] = None,
    light: Annotated[bool, typer.Option("--light", help="Use the light theme.")] = False,
    trust: Trust = False,
) -> None:
    """Record a tour as a GIF or an asciicast."""
    from tuisig.commands.record import record

    record(tour, out, size, scene, light, trust)


def play(
    context: typer.Context,
    source: Annotated[str | None, typer.Argument(help="An experiment file with a game of your own.")] = None,
    role: Annotated[Literal["sender", "receiver"] | None, typer.Option(help="Yours. Default: ask.")] = None,
    rule: Annotated[str | None, typer.Option(metavar="NAME", help="Your partner's rule, or a rule file.")] = None,
    states: Annotated[int | None, typer.Option(metavar="N", help="Things to talk about, 2 to 6. Default: 3.")] = None,
    plays: Annotated[int | None, typer.Option(min=1, metavar="N", help="The game's length. Default: 40.")] = None,
    settings: Settings = None,
    seed: Seed = None,
    trust: Trust = False,
    plain: Plain = False,
) -> None:
    """Play a signaling game yourself, with a learner as your partner."""
    from tuisig.commands import options
    from tuisig.commands.play import play

    named = {"rule": rule, "states": states, "max_steps": plays}
    settings = [*(settings or []), *(f"{key}={value}" for key, value in named.items() if value is not None)]
    play(source, options.overrides(settings, None, seed), role, trust, plain or context.obj)


COMMANDS = (demo, record, play)
