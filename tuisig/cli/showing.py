"""The commands for a class or a demo."""

from typing import Annotated

import typer

from tuisig.cli.options import Plain


def demo(
    context: typer.Context,
    tours: Annotated[list[str] | None, typer.Argument(help="invention, noise, contact, pooling. Default: all.")] = None,
    plain: Plain = False,
) -> None:
    """Play captioned tours, then exit."""
    from tuisig.commands import live

    live.demo(tours or [], plain or context.obj)


COMMANDS = (demo,)
