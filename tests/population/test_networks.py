import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import signaling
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
