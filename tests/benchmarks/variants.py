"""Every variant against its plain model, at odd sizes, through `tuisig.run`: python -m tests.benchmarks.variants"""

import sys
import time

import networkx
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
GRAPH = networkx.gnm_random_graph(49, 196, seed=1)
networkx.set_edge_attributes(GRAPH, {link: 1 + sum(link) % 7 for link in GRAPH.edges}, "weight")
ON_FILE = {"network": "file", "edges": GRAPH}


def differing(language, **more):
    return {
        "a starting language": {"groups": {"founders": {"share": 0.3, "language": language}}},
        "a tenth never learn": {"groups": {"zealots": {"share": 0.1, "learns": False, "language": language}}},
        "turnover 0.001": {"turnover": 0.001},
        **more,
    }


def heaviest(snapshot):
    return max(urns.sender.max() for urns in snapshot.urns.values())


ONE_WAY = {"weighted": {"weighted": True}, "directed": {"directed": True, "edges": GRAPH.to_directed()}}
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
            "costs": {"costs": [0, 0.1, 0.2, 0.3, 0.4]},
            "inhibit: across": {"gamma": "1/n", "inhibit": "across"},
            "rule: hybrid": {"rule": "hybrid"},
            "a test as the stop, every 1,000": {"stop": "expected_success > 1", "test_every": 1000},
            "a measure of one's own, 37 runs recorded": {"measures": [heaviest], "record_runs": RUNS},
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
            "rule: hybrid": {"rule": "hybrid"},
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
    "agents who differ: fixed messages, n = 5": (
        {"model": "signaling", "states": 5, "max_steps": 10**6, **ON_FILE},
        differing([*range(5)], **{"a group's own alpha": {"groups": {"eager": {"share": 0.3, "alpha": 2}}}}, **ONE_WAY),
    ),
    "agents who differ: invention, n = 3": (
        {"model": "signaling", "invention": "force", "coupling": 1, "max_steps": 200_000, **ON_FILE},
        differing([*range(3)], **ONE_WAY),
    ),
    "agents who differ: ELG, k = 4, p = 0.001": (
        {"model": "elg", "k_learn": 4, "p_mutation": 0.001, "max_steps": 200_000},
        differing([*range(5)]),
    ),
    "agents who differ: naming game": (
        {"model": "naming", "max_steps": 2 * 10**6, **ON_FILE},
        differing([0], **ONE_WAY),
    ),
}


def nanoseconds(keys):
    keys = {key: value for key, value in keys.items() if value is not None}
    tuisig.simulate(keys).advance(1).snapshot()
    started = time.process_time()
    steps = tuisig.run({"runs": RUNS, "record_runs": 0} | keys, jobs=1).runs["steps"].sum()
    return 1e9 * (time.process_time() - started) / steps / (keys["agents"] if keys.get("update") else 1)


if __name__ == "__main__":
    for family, (plain, variants) in FAMILIES.items():
        if not all(word in family for word in sys.argv[1:]):
            continue
        head(family, "ns per play or lesson", "times the plain model")
        nanoseconds(plain)
        row("plain", f"{(base := nanoseconds(plain)):.1f}", 1)
        for name, keys in variants.items():
            row(name, f"{(cost := nanoseconds(plain | keys)):.1f}", f"{cost / base:.1f}")
