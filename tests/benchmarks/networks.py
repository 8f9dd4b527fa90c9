"""Large networks: python -m tests.benchmarks.networks"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.timing import batch, cost_of, head, row

LINE_FORMS = {
    "numbers": ("# made up", "{}\t{}"),
    "names and weights": ("source,target,weight", "agent {},agent {},{}"),
    "networkx": ("", "{} {} {{'weight': {}}}"),
}


def write_links(path, links, form):
    header, line = LINE_FORMS[form]
    numbers = np.random.default_rng(1).integers(1, [links // 5, links // 5, 10], (links, 3)).tolist()
    path.write_text("\n".join([header, *(line.format(*link) for link in numbers)]))


def start():
    head("a naming game of a million agents, to its first step", "s (goal 5)", "MB (goal 1,000)")
    for network in "complete", "lattice", "small_world", "scale_free":
        keys = {"model": "naming", "network": network, "max_steps": 1, "record_runs": 0}
        batch(keys, "--no-report")  # compiles
        cost = batch(keys | {"agents": 10**6}, "--no-report")[0]
        row(network, f"{cost.wall:.1f}", f"{cost.megabytes:,.0f}")


def files(folder):
    head("loading a million links", "s (goal 5)", "MB (goal 1,000)")
    for form in LINE_FORMS:
        write_links(folder / "large.txt", 10**6, form)
        keys = {"model": "naming", "network": "file", "edges": str(folder / "large.txt"), "weighted": form != "numbers"}
        script = f"import tuisig; loaded = tuisig.load({keys}); loaded.warnings, loaded.cases[0].identity"
        cost = cost_of([sys.executable, "-c", script])
        row(form, f"{cost.wall:.1f}", f"{cost.megabytes:,.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        start()
        files(Path(folder))
