"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer


def preset_names(incomplete: str) -> list[str]:
    from tuisig.experiment.presets import preset_paths

    files = (path.as_posix() for path in Path().glob(f"{incomplete}*") if path.suffix in ("", ".yaml", ".yml"))
    return [name for name in (*preset_paths(), *files) if name.startswith(incomplete)]


Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set a key, in place of any sweep over it. Repeatable."),
]
Runs = Annotated[str | None, typer.Option(metavar="N", help="Runs per case.")]
Seed = Annotated[str | None, typer.Option(metavar="N", help="The seed of all random streams.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=4096, metavar="N", help="Threads. Default: all available cores.")]
Plain = Annotated[bool, typer.Option("--plain", help="Draw with ASCII characters only.")]
Trust = Annotated[bool, typer.Option("--trust", help="Run the Python code that the file or folder names.")]
