"""Who is in which group, and who is replaced."""

from collections import Counter

import numba
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tuisig
from tests.helpers import block_of, signaling
from tuisig.experiment.saving import experiment_files
from tuisig.population.membership import NOBODY, leaver


def test_groups_take_their_places_in_each_runs_own_network():
    groups = {
        "some": {"share": 0.125},
        "stars": {"agents": 3, "place": "hubs"},
        "named": {"place": ["T", "B"]},
        "early": {"agents": 2, "place": "first"},
    }
    block = block_of(signaling(network="scale_free", agents=20, degree=2, groups=groups), range(300))
    for run, members in enumerate(block.groups):
        degrees = np.array([degree for _, degree in block.graph(run).degree])
        assert np.bincount(members).tolist() == [3, 3, 2, 2, 10]
        assert members[[1, 19, 0, 2]].tolist() == [2, 2, 3, 3]
        assert degrees[members == 1].min() >= degrees[np.isin(members, [0, 4])].max()


def test_a_share_that_rounds_to_nobody_is_noted():
    def notes(*shares):
        return signaling(agents=20, groups={"few": {}}, sweep={"few.share": list(shares)}).warnings

    assert notes(0.01, 0.1) == ["In some cases few.share rounds to no agent."] and not notes(0, 0.03)


def test_a_random_place_is_uniform():
    groups = block_of(signaling(agents=10, groups={"some": {"agents": 3}}), range(2000)).groups
    assert stats.chisquare((groups == 0).sum(axis=0)).pvalue > 1e-4


def test_one_learner_leaves_at_the_given_rate():
    draw = numba.njit(lambda step: leaver(7, step, 0.3, np.array([9, 4, 5, 6]), 1, 3))
    counts = Counter(map(draw, range(20_000)))
    assert stats.chisquare([counts[agent] for agent in (NOBODY, 4, 5, 6)], [14_000, 2000, 2000, 2000]).pvalue > 1e-4


@pytest.mark.parametrize("keys", [{}, {"invention": "force"}, {"rule": "q_learning"}], ids=str)
def test_two_groups_that_never_learn_understand_only_their_own(keys):
    fixed = {"learns": False, "conviction": 1}
    groups = {"a": {"agents": 3, "language": ["ku", "mi", "zo"], **fixed}, "b": {"language": [1, 2, 0], **fixed}}
    measures = tuisig.simulate(signaling(agents=8, groups=groups, **keys)).advance(500).snapshot().measures
    assert measures["expected_success"] == pytest.approx((3 * 2 + 5 * 4) / (8 * 7))
    assert (measures["spread_a"], measures["spread_b"], measures["languages"]) == (3 / 8, 5 / 8, 2)


def test_a_dotted_key_sets_sweeps_and_changes_one_groups_value(cwd):
    changes = [{"at": 50, "set": {"zealots.learns": True, "zealots.alpha": 4}}]
    groups = {"zealots": {"language": [0, 1, 2], "learns": False}, "rest": {"language": [1, 2, 0]}}
    experiment = signaling(
        agents=20, groups=groups, sweep={"zealots.share": [0.1, 0.5]}, changes=changes, max_steps=300
    )
    assert [case.parameters.group_sizes for case in experiment.cases] == [(2, 18), (10, 10)]
    simulation = tuisig.simulate(experiment, 1)
    zealots = np.flatnonzero(simulation.snapshot().groups == 0).tolist()
    urns = [
        [urn.sender.tolist() for urn in simulation.advance(steps).snapshot(zealots).urns.values()]
        for steps in (0, 50, 250)
    ]
    assert urns[0] == urns[1] != urns[2]
    (cwd / "saved.yaml").write_bytes(experiment_files(experiment)["experiment.yaml"])
    assert [case.identity for case in tuisig.load("saved.yaml").cases] == [case.identity for case in experiment.cases]


def test_the_table_of_agents_joins_with_snapshots_and_the_network():
    experiment = tuisig.load("own_network", runs=1, max_steps=5000, groups={"leaders": {"agents": 2, "place": "hubs"}})
    results, simulation = tuisig.run(experiment), tuisig.simulate(experiment).advance()
    agents, snapshot = pd.DataFrame(results.languages).set_index("agent"), simulation.snapshot()
    assert list(agents.index) == snapshot.names == list(simulation.network)
    assert agents.degree.to_dict() == dict(simulation.network.degree) == dict(results.network(0, 0).degree)
    assert sorted(agents.degree[agents.group == "leaders"]) == [16, 17]
    assert agents.status.tolist() == [("unsettled", "signaling", "pooling")[status] for status in snapshot.status]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("groups:\n  a: {share: 2}", "line 4: share: must be a number from 0 to 1"),
        ("groups:\n  a: {agents: 7}\n  b: {agents: 7}", "the groups have 14 agents in all, but there are 10"),
        ("groups:\n  a: {}\n  b: {}", "only one group can take the rest"),
        ("groups:\n  a: {agents: 2, share: 0.1}", "has both agents and share"),
        ("groups:\n  a: {agents: 2, place: hubs}", "no hubs on network: complete"),
        ("groups:\n  a: {place: [A, Zed]}", "there is no agent Zed"),
        ("groups:\n  a: {language: [0, 1]}", "line 4: language: needs 3 words"),
        ("groups:\n  a: {language: [0, 1, 3]}", "the messages are 0 to 2"),
        ("groups:\n  a: {language: [ku, mi, xx]}", "language: must be a list of words"),
        ("groups:\n  a: {conviction: 0.5}", "conviction: has no effect here: the group has no language"),
        ("groups:\n  a: {lerns: false}", r"lerns: unknown key. Did you mean learns\? A group here can set"),
        ("groups:\n  a: {}\nsweep: {share: [0.1, 0.2]}", "share: belongs to a group.*NAME.share"),
        ("groups:\n  a: {}\nsweep: {groups.a.share: [0.1, 0.2]}", "write it as a.share"),
        ("groups:\n  a: {alpha: -1}", "line 4: alpha: must be a number from 0"),
        ("groups:\n  a: {alpha: 2, learns: false}", "alpha: has no effect here: the group never learns"),
        ("rule: roth_erev\ngroups:\n  a: {content: 5}", "content: has no effect here"),
        ("groups:\n  a: {}\nb.share: 0.1", "line 5: b.share: there is no group b"),
        ("groups:\n  a: {learns: false}\nturnover: 0.1", "only agents who learn are replaced"),
    ],
)
def test_a_mistake_is_named_with_its_place(cwd, text, message):
    (cwd / "a.yaml").write_text(f"model: signaling\nagents: 10\n{text}")
    with pytest.raises(tuisig.InputError, match=message):
        tuisig.load("a.yaml")
