"""`tuisig presets`."""

import itertools
import sys

from rich.table import Table
from rich.text import Text

from tuisig.commands.terminal import out
from tuisig.errors import InputError
from tuisig.experiment.presets import preset_paths, presets


def list_presets() -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold cyan")
    for topic, within in itertools.groupby(presets(), lambda preset: preset.topic):
        table.add_row("", Text(topic, "dim"))
        for preset in within:
            table.add_row(preset.name, preset.title)
    out.print(table)
    out.print("\nWatch one with `tuisig live NAME`, or start from one with `tuisig presets NAME`.")


def print_preset(name: str) -> None:
    from tuisig.core.keys import spelling, suggestion
    from tuisig.core.values import inline

    path = preset_paths().get(spelling(name))
    if path is None:
        raise InputError(
            f"There is no preset {name}.{suggestion(name, preset_paths()) or ' `tuisig presets` lists them.'}"
        )
    text = path.read_text(encoding="utf-8")
    for edges in path.parent.glob("*.csv"):  # so that the copy runs from wherever it is saved
        text = text.replace(f"edges: {edges.name}", f"edges: {inline(str(edges))}")
    sys.stdout.write(text)
