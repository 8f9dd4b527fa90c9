"""The naming game against baseline_more.c, and large networks: python -m tests.benchmarks.networks [--tiny] [WORD...]

Words pick tables: speed, variants, start and files. With --tiny it only shows that all of it runs.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.speed import alone_nanoseconds, baseline_nanoseconds, batch_nanoseconds
from tests.benchmarks.timing import batch, cost_of, head, row

CONSENSUS = {"model": "naming", "stop": "consensus", "max_steps": 10**8}
LATTICE = {"network": "lattice", "degree": 4}
ZEALOTS = {"zealots": {"language": [1], "learns": False, "share": 0.12}, "others": {"language": [0]}}
# Name, goal, keys, and runs: enough for some seconds.
SPEEDS = [
    ("100 agents", 2, CONSENSUS | {"agents": 100}, 300_000),
    ("1,000 agents", 2, CONSENSUS | {"agents": 1000}, 20_000),
    ("10,000 agents", 2, CONSENSUS | {"agents": 10_000}, 500),
    ("lattice of 256", 2, CONSENSUS | LATTICE | {"agents": 256}, 15_000),
    ("1,000 agents, 12% zealots", 2, CONSENSUS | {"agents": 1000, "groups": ZEALOTS}, 20_000),
    ("alone: 50,000 agents", 1, CONSENSUS | {"agents": 50_000}, 1),
    ("alone: lattice of 10,000", 1, CONSENSUS | LATTICE | {"agents": 10_000}, 1),
]
LINE_FORMS = {
    "numbers": ("# made up", "{}\t{}"),
    "names and weights": ("source,target,weight", "agent {},agent {},{}"),
    "networkx": ("", "{} {} {{'weight': {}}}"),
}


def write_links(path, links, form):
    header, line = LINE_FORMS[form]
    numbers = np.random.default_rng(1).integers(1, [links // 5, links // 5, 10], (links, 3)).tolist()
    path.write_text("\n".join([header, *(line.format(*link) for link in numbers)]))


def speed(folder, scale):
    program, source = folder / "baseline", Path(__file__).with_name("baseline_more.c")
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program, "-lm"], check=True)
    head("naming game", "runs", "tuisig, ns", "C, ns", "ratio", "goal")
    for name, goal, keys, runs in SPEEDS if scale == 1 else SPEEDS[4:5]:
        ours = alone_nanoseconds(keys) if runs == 1 else batch_nanoseconds(keys, int(runs * scale))
        plain = {key: value for key, value in keys.items() if key != "groups"}
        theirs = baseline_nanoseconds(program, plain | ({"committed": 120} if "groups" in keys else {}))
        row(name, f"{runs:,}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", goal)


def variants(folder, scale):
    write_links(folder / "links.csv", 5000, "names and weights")
    plain = {"model": "naming", "network": "file", "edges": str(folder / "links.csv"), "max_steps": int(10**8 * scale)}
    head("naming game on 5,000 links", "ns", "times the plain game (goal 1.5)")
    base = alone_nanoseconds(plain)
    for keys in {}, {"weighted": True}, {"directed": True}, {"turnover": 0.001}, {"groups": ZEALOTS}:
        ours = alone_nanoseconds(plain | keys)
        row(", ".join(keys) or "plain", f"{ours:.1f}", f"{ours / base:.2f}")


def start(folder, scale):
    head("a naming game of a million agents, to its first step", "s (goal 5)", "MB (goal 1,000)")
    for network in "complete", "lattice", "small_world", "scale_free":
        keys = {"model": "naming", "network": network, "max_steps": 1, "record_runs": 0}
        batch(keys, "--no-report")  # compiles
        cost = batch(keys | {"agents": int(10**6 * scale)}, "--no-report")[0]
        row(network, f"{cost.wall:.1f}", f"{cost.megabytes:,.0f}")


def files(folder, scale):
    head("loading a million links", "s (goal 5)", "MB (goal 1,000)")
    for form in LINE_FORMS:
        write_links(folder / "large.txt", int(10**6 * scale), form)
        keys = {"model": "naming", "network": "file", "edges": str(folder / "large.txt"), "weighted": form != "numbers"}
        script = f"import tuisig; loaded = tuisig.load({keys}); loaded.warnings, loaded.cases[0].identity"
        cost = cost_of([sys.executable, "-c", script])
        row(form, f"{cost.wall:.1f}", f"{cost.megabytes:,.0f}")


if __name__ == "__main__":
    words = [word for word in sys.argv[1:] if word != "--tiny"]
    with tempfile.TemporaryDirectory() as folder:
        for table in speed, variants, start, files:
            if not words or table.__name__ in words:
                table(Path(folder), 0.01 if "--tiny" in sys.argv else 1)
