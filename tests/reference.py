"""Writes the tables in the docs that follow from the code: python -m tests.reference [PAGE.md...] [CLAIMS.csv]

Given the claims.csv of `tuisig reproduce --full`, it writes the table of replications too.
"""

import csv
import itertools
import re
import sys
from pathlib import Path

from tuisig.core.parameters import Parameters
from tuisig.core.values import inline, plain
from tuisig.experiment.setup import Setup
from tuisig.experiment.tour import Scene
from tuisig.models import MODELS
from tuisig.population.groups import Group
from tuisig.population.network_keys import WeightedOrDirected
from tuisig.population.parameters import Population
from tuisig.replication.claims import published_results
from tuisig.replication.tally import tally
from tuisig.tui.view import all_panels
from tuisig.tui.widgets.actions import RUN_ACTIONS

DOCS = Path(__file__).parents[1] / "docs"


def table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def keys_table(keys, without=()):
    defaults, rows = keys.model_construct(), []
    for key, about in keys.about().items():
        value = plain(getattr(defaults, key, None))
        default = about.default or ("none" if value in ("", [], {}) else f"`{inline(value)}`")
        needs = "".join(f" {need.reason[0].upper()}{need.reason[1:]}." for need in about.needs)
        if key not in ("model", *without) and about.help:
            rows.append([f"`{key}`{' ↻' * about.may_change}", default, keys.allowed(key), about.help + needs])
    return table(["key", "default", "takes", "meaning"], rows)


class Shared(Population, WeightedOrDirected):
    """The keys that models with agents have in common."""


def inherited(schema):
    """The keys that a model takes over unchanged, which stand once in the manual."""
    shared = {key: field for key, field in Shared.model_fields.items() if key not in ("stop", "network")}
    return [
        key
        for key, field in shared.items()
        if key in schema.about()
        and schema.model_fields[key].default == field.default
        and schema.about()[key] == Shared.about()[key]
    ]


def model_of(panel):
    _, room, name, *_ = panel.__module__.split(".")
    return f"`{name}`" if room == "models" else "any"


def sections():
    panels = all_panels(MODELS.values())
    found = {
        "keys": table(["key", "does"], [[f"`{action.shown}`", action.help] for action in RUN_ACTIONS]),
        "panels": table(["panel", "of", "shows"], [[p.NAME, model_of(p), " ".join(p.__doc__.split())] for p in panels]),
        "common parameters": keys_table(Parameters, ["stop"]),
        "population parameters": keys_table(Shared, [*Parameters.about(), "network"]),
        "scene": keys_table(Scene),
        "group": keys_table(Group),
        "setup": keys_table(Setup),
    }
    for name, model in MODELS.items():
        found[f"{name} parameters"] = keys_table(model.parameters, inherited(model.parameters))
        found[f"{name} measures"] = table(
            ["column", "meaning"], [[f"`{m.name}`", m.help] for m in model.parameters.all_measures]
        )
    return found


def claims_tables(path):
    values = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    text = f"\n{tally(values)}\n"
    for name, lines in itertools.groupby(values, lambda row: row["result"]):
        rows = []
        for _, claim in itertools.groupby(lines, lambda row: (row["reading"], row["claim"])):
            first, *_ = claim = list(claim)
            notes = "; ".join(filter(None, [first["reading"], "" if first["counts_in"] else "not counted"]))
            cells = ("<br>".join(row[column].lstrip("'") for row in claim) for column in ("at", "published", "ours"))
            title = f"{first['claim']} ({notes})" if notes else first["claim"]
            rows.append([title, *cells, "<br>".join(filter(None, [first["verdict"], first["largest_miss"]]))])
        head = ["claim", "at", "published", "ours", "verdict, largest miss"]
        text += f"\n### {published_results()[name].title}\n\n{table(head, rows)}"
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
