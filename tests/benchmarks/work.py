"""The rows of the table against C."""

from pathlib import Path

PAIR = {"model": "signaling", "network": "pair"}
ROTH_EREV = PAIR | {"rule": "roth_erev", "max_steps": 10**6}
GROUP = {"model": "signaling", "schedule": "rounds", "max_steps": 60_000}
TABLE_1 = GROUP | {"invention": "force", "stop": "success", "max_steps": 500_000}
TO_OPTIMUM = {"p_mutation": 0.001, "stop": "fitness", "max_steps": 500_000}
SIMULATIONS = {
    "1, k = 1": ({}, 20_000),
    "1, k = 4": ({"k_learn": 4}, 12_000),
    "1, k = 10": ({"k_learn": 10}, 8000),
    "2, p = 0.05": ({"k_learn": 4, "p_mutation": 0.05}, 2500),
    "2, p = 0.01": ({"k_learn": 4, "p_mutation": 0.01}, 4000),
    "2, p = 0.001": ({"k_learn": 4, "p_mutation": 0.001}, 6000),
    "2, p = 0.0001": ({"k_learn": 4, "p_mutation": 0.0001}, 10_000),
    "3, k = 1": (TO_OPTIMUM, 1500),
    "3, k = 4": (TO_OPTIMUM | {"k_learn": 4}, 800),
    "4": (TO_OPTIMUM | {"teachers": 4}, 60),
    "5": (TO_OPTIMUM | {"k_learn": 0, "evolve": "k_learn"}, 800),
}

# Name, goal, keys, and runs: enough for some seconds.
BATCHES = [
    *((f"Roth-Erev pair, n = {n}", 4, ROTH_EREV | {"states": n}, 800) for n in (2, 3, 5, 8)),
    *(
        (f"Bush-Mosteller{', inhibition' * bool(gamma)}, {who}, n = {n}", 3, keys | {"states": n, "gamma": gamma}, 6000)
        for who, keys, n in (("pair", GROUP | PAIR, 2), ("3 agents", GROUP, 3), ("5 agents", GROUP | {"agents": 5}, 8))
        for gamma in (0, "1/n")
    ),
    ("10^5 runs of 10^4 plays", 2, PAIR, 100_000),
    *(
        (f"invention, {agents} agents, n = {n}", 2.5, TABLE_1 | {"agents": agents, "states": n}, runs)
        for agents, n, runs in ((3, 2, 40_000), (3, 3, 25_000), (3, 5, 5000), (5, 2, 20_000), (5, 4, 2500))
    ),
    ("invention, runaway, n = 8", 2.5, TABLE_1 | {"states": 8}, 40),
    *(
        (
            f"ELG {name}, {sampling}",
            4 if sampling == "bernoulli" else 3,
            {"model": "elg", "sampling": sampling, **keys},
            runs * (8 if (name, sampling) == ("4", "multinomial") else 1),
        )
        for sampling in ("bernoulli", "multinomial")
        for name, (keys, runs) in SIMULATIONS.items()
    ),
    ("ELG, 10,000 agents, 10 x 10", 4, {"model": "elg", "agents": 10_000, "objects": 10, "max_steps": 10**6}, 10),
    ("Roth-Erev pair, n = 32", 1.5, ROTH_EREV | {"states": 32}, 200),
    ("Bush-Mosteller pair, n = 32", 1.5, PAIR | {"states": 32, "max_steps": 10**6}, 150),
]
LONG = {"model": "signaling", "max_steps": 2 * 10**7}
ALONE = [
    ("alone: Roth-Erev pair, n = 2", ROTH_EREV | LONG | {"states": 2}),
    ("alone: 3 agents, n = 2, inhibition", LONG | {"states": 2, "gamma": "1/n"}),
    ("alone: pair, n = 32, inhibition", LONG | PAIR | {"states": 32, "gamma": "1/n"}),
    ("alone: invention, 3 agents", LONG | {"invention": "force"}),
    ("alone: invention, lattice of 100", LONG | {"invention": "force", "network": "lattice", "agents": 100}),
    ("alone: lattice of 10,000", LONG | {"network": "lattice", "agents": 10_000, "beta": 1, "gamma": "1/n"}),
]
ROWS = [*BATCHES, *((name, 1, keys, 1) for name, keys in ALONE)]

# What most users ask for. Every run is recorded, and C records nothing, so these have no goal.
ROWS += [
    ("100 runs: Roth-Erev pair, n = 3", None, ROTH_EREV, 100),
    ("100 runs: Bush-Mosteller, 3 agents, n = 3", None, GROUP, 100),
    ("100 runs: invention, 3 agents, n = 3", None, TABLE_1, 100),
    ("100 runs: ELG 2, p = 0.01", None, {"model": "elg", **SIMULATIONS["2, p = 0.01"][0]}, 100),
    ("100 runs: ELG 3, k = 4", None, {"model": "elg", **SIMULATIONS["3, k = 4"][0]}, 100),
]

OWN_ROTH_EREV = str(Path(__file__).with_name("own_roth_erev.py"))
ROWS += [
    (f"own rule: Roth-Erev, n = {n}", 1.5, ROTH_EREV | {"rule": OWN_ROTH_EREV, "states": n}, 256) for n in (2, 3, 5, 8)
]
ROWS += [
    (f"own rule: q_learning, n = {n}", 1.5, PAIR | {"rule": "q_learning", "states": n, "max_steps": 20_000}, 8000)
    for n in (2, 3, 5, 8)
]

CONTINUOUS = {"time": "continuous", "max_steps": 3000}
BEHAVIOURAL = {"form": "behavioural"}
for name, keys, runs, steps in [
    ("two populations, n = 2", {"states": 2, "max_steps": 2000}, 100_000, 10**7),
    ("two populations, n = 3", {}, 80_000, 10**7),
    ("two populations, n = 3, continuous", CONTINUOUS, 15_000, None),
    ("two populations, n = 4", {"states": 4}, 10_000, None),
    ("one population, n = 3", {"form": "one_population"}, 5000, 10**6),
    ("behavioural, n = 3", BEHAVIOURAL, 150_000, 10**7),
    ("behavioural, n = 32", BEHAVIOURAL | {"states": 32}, 2500, None),
]:
    keys = {"model": "replicator", "max_steps": 1000, **keys}
    ROWS.append((f"replicator: {name}", 4, keys, runs))
    if steps:
        ROWS.append((f"alone: replicator, {name}", 1, keys | {"max_steps": steps}, 1))

CONSENSUS = {"model": "naming", "stop": "consensus", "max_steps": 10**8}
LATTICE = {"network": "lattice", "degree": 4}
ZEALOTS = {"zealots": {"language": [1], "learns": False, "agents": 120}, "others": {"language": [0]}}
TEAM = {"model": "team", "max_steps": 10**6}
CHAIN = TEAM | {"states": 2, "senders": 1, "relays": 1}
ROWS += [
    ("naming: 100 agents", 2, CONSENSUS | {"agents": 100}, 100_000),
    ("naming: 1,000 agents", 2, CONSENSUS | {"agents": 1000}, 6000),
    ("naming: 10,000 agents", 2, CONSENSUS | {"agents": 10_000}, 200),
    ("naming: lattice of 256", 2, CONSENSUS | LATTICE | {"agents": 256}, 5000),
    ("naming: 1,000 agents, 12% zealots", 2, CONSENSUS | {"agents": 1000, "groups": ZEALOTS}, 8000),
    ("alone: naming, 50,000 agents", 1, CONSENSUS | {"agents": 50_000}, 1),
    ("team: two senders", 2, TEAM, 256),
    ("team: three senders, n = 8", 2, TEAM | {"states": 8, "senders": 3}, 192),
    ("team: two senders, n = 25", 2, TEAM | {"states": 25, "messages": 5}, 128),
    ("team: a chain with one relay", 2, CHAIN, 256),
    ("alone: team, two senders", 1, TEAM | {"max_steps": 2 * 10**7}, 1),
    ("alone: team, a chain with one relay", 1, CHAIN | {"max_steps": 2 * 10**7}, 1),
]


def for_baseline(keys):
    """Which C program does this work, and with which keys."""
    keys = dict(keys)
    if keys.get("rule") == OWN_ROTH_EREV:
        keys["rule"] = "roth_erev"
    if "groups" in keys:
        keys["committed"] = keys.pop("groups")["zealots"]["agents"]
    is_first = keys["model"] in ("signaling", "elg") and keys.get("rule") != "q_learning"
    return "baseline" if is_first else "baseline_more", keys
