"""`tuisig rules`."""

import sys

from rich.table import Table
from rich.text import Text

from tuisig.commands.options import known_names
from tuisig.commands.terminal import out
from tuisig.rules.source import BUNDLED, bundled_rule


def list_rules() -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold cyan")
    for rule in map(bundled_rule, BUNDLED):
        keys = ", ".join(f"{key.key}={key.default:g}" for key in rule.keys)
        table.add_row(rule.name, Text.assemble(rule.help.splitlines()[0], (f"\n{keys}" if keys else "", "dim")))
    out.print(table)
    out.print("\nUse one with `rule: NAME`, or start your own with `tuisig rules NAME > mine.py`.")


def print_rule(name: str) -> None:
    (name,) = known_names([name], BUNDLED, "rule")
    sys.stdout.write(bundled_rule(name).file.data.decode())
