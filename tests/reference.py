"""Writes the tables in the docs that follow from the code: python -m tests.reference [PAGE.md...] [CLAIMS.csv]

Given the claims.csv of `tuisig reproduce --full`, it writes the table of replications too.
"""

import csv
import itertools
import re
import sys
from pathlib import Path

from tuisig.core.values import inline, plain
from tuisig.experiment.setup import Setup
from tuisig.experiment.tour import Scene
from tuisig.models import MODELS
from tuisig.population.groups import Group
from tuisig.replication.claims import published_results
from tuisig.tui.view import all_panels
from tuisig.tui.widgets.actions import RUN_ACTIONS

DOCS = Path(__file__).parents[1] / "docs"


def table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def keys_table(keys):
    defaults, rows = keys.model_validate({}), []
    for key, about in keys.about().items():
        value = plain(getattr(defaults, key))
        default = about.default or ("none" if value in ("", [], {}) else f"`{inline(value)}`")
        needs = "".join(f" {need.reason[0].upper()}{need.reason[1:]}." for need in about.needs)
        if key != "model" and about.help:
            rows.append([f"`{key}`{' ↻' * about.may_change}", default, keys.allowed(key), about.help + needs])
    return table(["key", "default", "takes", "meaning"], rows)


def sections():
    panels = all_panels(MODELS.values())
    found = {
        "keys": table(["key", "does"], [[f"`{action.shown}`", action.help] for action in RUN_ACTIONS]),
        "panels": table(["panel", "shows"], [[panel.NAME, " ".join(panel.__doc__.split())] for panel in panels]),
        "scene": keys_table(Scene),
        "group": keys_table(Group),
        "setup": keys_table(Setup),
    }
    for name, model in MODELS.items():
        found[f"{name} parameters"] = keys_table(model.parameters)
        found[f"{name} measures"] = table(
            ["column", "meaning"], [[f"`{m.name}`", m.help] for m in model.parameters.all_measures]
        )
    return found


def claims_tables(path):
    text = ""
    for name, lines in itertools.groupby(
        csv.DictReader(path.read_text(encoding="utf-8").splitlines()), lambda row: row["result"]
    ):
        rows = []
        for (reading, claim, verdict), values in itertools.groupby(
            lines, lambda row: (row["reading"], row["claim"], row["verdict"])
        ):
            cells = zip(*((row["at"], row["published"], row["ours"].lstrip("'")) for row in values), strict=True)
            rows.append([claim + f" ({reading})" * bool(reading), *map("<br>".join, cells), verdict])
        text += f"\n### {published_results()[name].title}\n\n" + table(
            ["claim", "at", "published", "ours", "verdict"], rows
        )
    return text + "\n"


def refreshed(page, **more):
    found = sections() | more
    pattern = r"(<!-- ([a-z ]+) -->\n)(.*?)(<!-- end -->)"
    return re.sub(pattern, lambda match: match[1] + found.get(match[2], match[3]) + match[4], page, flags=re.DOTALL)


if __name__ == "__main__":
    tables = [Path(name) for name in sys.argv[1:] if name.endswith(".csv")]
    more = {"claims": claims_tables(tables[0])} if tables else {}
    pages = [Path(name) for name in sys.argv[1:] if name.endswith(".md")]
    for path in pages or DOCS.rglob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8"), **more), encoding="utf-8")
