"""The commands that list what is bundled."""

from typing import Annotated

import typer

from tuisig.cli.options import preset_names


def presets(
    name: Annotated[str | None, typer.Argument(help="The preset to print.", autocompletion=preset_names)] = None,
) -> None:
    """List the bundled experiments, or print one to start from."""
    from tuisig.commands import presets

    if name:
        presets.print_preset(name)
    else:
        presets.list_presets()


def rules(name: Annotated[str | None, typer.Argument(help="The rule to print.")] = None) -> None:
    """List the bundled learning rules, or print one to start from."""
    from tuisig.commands import rules

    if name:
        rules.print_rule(name)
    else:
        rules.list_rules()


COMMANDS = (presets, rules)
