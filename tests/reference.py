"""Writes the tables in the docs that follow from the code: python -m tests.reference"""

import re
from pathlib import Path

from tuisig.experiment.cases import MODELS
from tuisig.experiment.document import inline
from tuisig.experiment.experiment import plain
from tuisig.experiment.setup import Setup
from tuisig.tui import dashboard
from tuisig.tui.actions import RUN_ACTIONS
from tuisig.tui.panels.base import Panel

DOCS = Path(__file__).parents[1] / "docs"


def table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def keys_table(keys):
    defaults, rows = keys.model_validate({}), []
    for key, about in keys.about().items():
        value = plain(getattr(defaults, key))
        default = about.default or ("none" if value in ("", [], {}) else f"`{inline(value)}`")
        needs = "".join(f" {need.reason[0].upper()}{need.reason[1:]}." for need in about.needs)
        if key != "model":
            rows.append([f"`{key}`{' ↻' * about.may_change}", default, keys.allowed(key), about.help + needs])
    return table(["key", "default", "takes", "meaning"], rows)


def sections():
    panels = [kind for kind in vars(dashboard).values() if isinstance(kind, type) and Panel in kind.__mro__[1:]]
    found = {
        "keys": table(["key", "does"], [[f"`{action.shown}`", action.help] for action in RUN_ACTIONS]),
        "panels": table(["panel", "shows"], [[panel.NAME, " ".join(panel.__doc__.split())] for panel in panels]),
        "setup": keys_table(Setup),
    }
    for name, model in MODELS.items():
        found[f"{name} parameters"] = keys_table(model)
        found[f"{name} measures"] = table(["column", "meaning"], [[f"`{m.name}`", m.help] for m in model.all_measures])
    return found


def refreshed(page):
    pattern = r"(<!-- ([a-z ]+) -->\n).*?(<!-- end -->)"
    return re.sub(pattern, lambda match: match[1] + sections()[match[2]] + match[3], page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
