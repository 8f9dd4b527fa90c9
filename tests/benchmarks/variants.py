"""Every variant against its plain model, at odd sizes, through `tuisig.run`: python -m tests.benchmarks.variants"""

import time

import numpy as np

import tuisig
from tests.benchmarks.timing import head, row

RUNS = 37
CHANGES = [{"at": 10_000 * turn, "set": {"bridges": turn}} for turn in range(1, 5)]
NETWORKS = {
    "ring": {"network": "ring", "agents": 49},
    "lattice": {"network": "lattice", "agents": 49},
    "small world": {"network": "small_world", "agents": 49},
    "scale-free": {"network": "scale_free", "agents": 49},
    "islands, changes": {"network": "islands", "agents": 49, "changes": CHANGES},
}
FAMILIES = {
    "fixed messages, 7 agents, n = 5": (
        {"model": "signaling", "agents": 7, "states": 5, "max_steps": 10**6},
        {
            "Roth-Erev": {"rule": "roth_erev"},
            "punishment, inhibition, floor": {"beta": 1, "gamma": "1/n", "min_balls": 0.01},
            "prior": {"prior": [1, 2, 3, 4, 5]},
            "payoffs": {"payoff": np.eye(5) + np.eye(5, k=1) / 2},
            "noise": {"noise": 0.1},
            "forgetting": {"rule": "roth_erev", "forgetting": 0.01},
            "coupling": {"coupling": 1},
            "window of 5,000": {"window": 5000},
            "stop tested, pair": {"network": "pair", "agents": None, "messages": 4, "stop": "perfect"},
            "m = 9": {"messages": 9},
            "n = 9": {"states": 9},
            "n = 17": {"states": 17},
            **NETWORKS,
        },
    ),
    "invention, 7 agents, n = 3": (
        {"model": "signaling", "agents": 7, "invention": "force", "max_steps": 100_000},
        {
            "coupling": {"coupling": 1},
            "memory": {"memory": 4},
            "skyrms": {"invention": "skyrms"},
            "n = 5": {"states": 5},
            **NETWORKS,
        },
    ),
    "ELG, 49 agents, 5 x 7": (
        {"model": "elg", "agents": 49, "signals": 7, "k_learn": 2, "p_mutation": 0.002, "max_steps": 100_000},
        {
            **{selection: {"selection": selection} for selection in ("uniform", "tournament", "rank")},
            "speaker payoff": {"payoff": "speaker"},
            "generations": {"update": "generation", "max_steps": 2000},
            "three genes": {"evolve": ["k_learn", "teachers", "p_mutation"]},
            "9 x 17": {"objects": 9, "signals": 17},
            **NETWORKS,
            "lattice, tournament": NETWORKS["lattice"] | {"selection": "tournament"},
            "lattice, stop tested": NETWORKS["lattice"] | {"stop": "fitness", "target": 5},
        },
    ),
}


def nanoseconds(keys):
    keys = {key: value for key, value in keys.items() if value is not None}
    tuisig.simulate(keys).advance(1).snapshot()
    started = time.process_time()
    steps = tuisig.run(keys | {"runs": RUNS, "record_runs": 0}, jobs=1).runs["steps"].sum()
    return 1e9 * (time.process_time() - started) / steps / (keys["agents"] if keys.get("update") else 1)


if __name__ == "__main__":
    for family, (plain, variants) in FAMILIES.items():
        head(family, "ns per play or lesson", "times the plain model")
        nanoseconds(plain)
        row("plain", f"{(base := nanoseconds(plain)):.1f}", 1)
        for name, keys in variants.items():
            row(name, f"{(cost := nanoseconds(plain | keys)):.1f}", f"{cost / base:.1f}")
