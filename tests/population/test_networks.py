import hashlib

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuisig
from tests.helpers import elg, signaling
from tuisig.population.networks import build_links


def graph_of(run=0, **keys):
    case = signaling(**keys).cases[0]
    links = build_links(case.parameters, case.stream, range(run, run + 1))
    pairs = list(zip(links.senders[0].tolist(), links.receivers[0].tolist(), strict=True))
    assert pairs == sorted(set(pairs)) == sorted((b, a) for a, b in pairs)
    assert len(pairs) == case.parameters.links
    assert (np.diff(links.starts[0]) == np.bincount(links.senders[0])).all()
    return nx.Graph(pairs)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"network": "ring", "agents": 11, "degree": 6}, nx.circulant_graph(11, [1, 2, 3])),
        ({"network": "lattice", "agents": 25, "degree": 4}, nx.grid_2d_graph(5, 5, periodic=True)),
        ({"network": "lattice", "agents": 16}, nx.strong_product(nx.cycle_graph(4), nx.cycle_graph(4))),
        ({"network": "lattice", "agents": 9}, nx.complete_graph(9)),
        ({"network": "small_world", "agents": 12, "degree": 4, "rewire": 0}, nx.circulant_graph(12, [1, 2])),
    ],
)
def test_regular_networks_are_those_of_networkx(keys, expected):
    assert nx.is_isomorphic(graph_of(**keys), expected)


@pytest.mark.parametrize("network", ["small_world", "scale_free"])
def test_each_run_draws_its_own_connected_network(network):
    one, again, other = (graph_of(run, network=network) for run in (0, 0, 1))
    assert nx.is_connected(one) and one.edges == again.edges != other.edges


@given(st.integers(4, 15), st.data())
def test_bridges_are_distinct_and_spread_evenly(agents, data):
    here, there = agents - agents // 2, agents // 2
    bridges = data.draw(st.integers(0, here * there))
    graph = graph_of(network="islands", agents=agents, bridges=bridges)
    for island in range(here), range(here, agents):
        assert nx.density(graph.subgraph(island)) == 1
        ends = [graph.degree[agent] - len(island) + 1 for agent in island]
        assert sum(ends) == bridges and max(ends) - min(ends) <= 1


@pytest.mark.parametrize(
    ("keys", "digest"),
    [
        ({"network": "small_world", "agents": 600, "degree": 2, "rewire": 0.5}, "ec599792271c47f1"),
        ({"network": "small_world", "agents": 12, "degree": 10, "rewire": 1}, "e15ab09a774beb66"),
        ({"network": "small_world", "agents": 256, "degree": 30, "rewire": 0.2}, "54b9dbd00d7e8245"),
        ({"network": "scale_free", "agents": 2000, "degree": 6}, "f41fd91039a9afdf"),
        ({"network": "scale_free", "agents": 700, "degree": 44}, "7ae0f72c47948166"),
        ({"network": "scale_free", "agents": 400, "degree": 180}, "52a525a40c2f48b7"),
    ],
)
def test_random_networks_are_those_of_the_first_release(keys, digest):
    case = elg(**keys).cases[0]
    links = build_links(case.parameters, case.stream, range(3))
    assert hashlib.sha256(links.senders.tobytes() + links.receivers.tobytes()).hexdigest()[:16] == digest


def test_a_large_sparse_small_world_is_connected_or_refused_at_once():
    keys = {"network": "small_world", "degree": 2, "rewire": 0.5}
    assert nx.is_connected(graph_of(agents=20_000, **keys))
    assert signaling(agents=200_000, **keys).cases
    with pytest.raises(tuisig.InputError, match="almost never connected"):
        signaling(agents=5_000_000, **keys)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_a_weighted_graph_comes_back_as_it_went_in(kind):
    graph = kind()
    graph.add_weighted_edges_from([("Di", "Bo", 0.5), ("Al", "Bo", 2), ("Bo", "Cy", 3), ("Cy", "Al", 1e-3)])
    keys = {"model": "naming", "network": "file", "edges": graph, "weighted": True, "directed": graph.is_directed()}
    returned = tuisig.simulate(keys).network
    assert type(returned) is kind and nx.to_dict_of_dicts(returned) == nx.to_dict_of_dicts(graph)
    table = tuisig.run(keys | {"runs": 1}).languages
    assert dict(zip(table["agent"], table["degree"], strict=True)) == dict(graph.degree)
