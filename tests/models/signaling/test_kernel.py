"""The signaling kernel, play by play against the slow model."""

import itertools
import math
from collections import Counter

import networkx as nx
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tuisig
from tests.helpers import assert_mean, block_of, final, links_of, signaling
from tests.models.signaling.slow import BLACK, SlowGame, chances
from tuisig.population.membership import NOBODY, leaver


class Surprise:
    """Adds up how far draws were from what their probabilities lead one to expect."""

    def __init__(self):
        self.excess = self.variance = 0.0

    def add(self, probabilities, drawn):
        assert probabilities[drawn] > 0, "a type of weight 0 was drawn"
        # Likelier types, and later ones, score more, so that a bias towards either shows.
        scores = {kind: p + place / len(probabilities) for place, (kind, p) in enumerate(probabilities.items())}
        mean = sum(probabilities[kind] * score for kind, score in scores.items())
        self.excess += scores[drawn] - mean
        self.variance += sum(probabilities[kind] * (score - mean) ** 2 for kind, score in scores.items())

    def check(self):
        assert abs(self.excess) <= 4.5 * math.sqrt(self.variance) + 1e-6


def assert_same_urns(snapshot, slow):
    for urns, (says, hears) in zip(snapshot.urns.values(), slow.judged(), strict=True):
        words = urns.words.tolist()
        assert words == sorted(hears)
        expected = [[urn.get(BLACK, 0), *(urn[word] for word in words)] for urn in says]
        np.testing.assert_allclose(np.column_stack([urns.black, urns.sender]), expected, rtol=1e-7, atol=1e-99)
        expected = np.reshape([list(hears[word].values()) for word in words], urns.receiver.shape)
        np.testing.assert_allclose(urns.receiver, expected, rtol=1e-7, atol=1e-99)


def link_chances(block):
    """From the graph that the user gets, and not from the kernel's arrays."""
    if not block.parameters.edges:
        return dict.fromkeys(links_of(block), 1 / block.parameters.links)
    graph = nx.convert_node_labels_to_integers(block.graph(0)).to_directed()
    weights = {(a, b): weight for a, b, weight in sorted(graph.edges(data="weight", default=1))}
    return {link: weight / sum(weights.values()) for link, weight in weights.items()}


@numba.njit
def who_leaves(key, step, turnover, learners):
    return leaver(key, step, turnover, learners, 0, len(learners))


def follow(experiment, check_every=25):
    """Tells the slow model each of the kernel's plays, and checks the draws, urns, measures and stop."""
    block, p = block_of(experiment), experiment.cases[0].parameters
    slow, surprises, round_start = SlowGame(block.parameters, block.groups[0]), [Surprise() for _ in range(6)], 0
    while not block.finished:
        slow.enter(block.parameters)
        links, step = link_chances(block), block.step
        round_start = max([0, *(change.at for change in p.changes if change.at <= step and "bridges" in change.set)])
        block.advance(1)
        snapshot = block.snapshot(None if block.step % check_every == 0 or block.finished else ())
        play = snapshot.play
        assert (play.sender, play.receiver) in links
        if p.schedule == "rounds":
            assert (play.sender, play.receiver) == [*links][(step - round_start) % len(links)]
        else:
            surprises[4].add(links, (play.sender, play.receiver))
        hears = slow.agents[play.receiver].hears
        assert play.known == (play.heard in hears)
        surprises[0].add(dict(enumerate(slow.prior)), play.state)
        surprises[1].add(chances(slow.agents[play.sender].says[play.state]), BLACK if play.invented else play.said)
        surprises[2].add(chances(hears.get(play.heard) or dict.fromkeys(slow.states, 1)), play.action)
        garbled = slow.p.noise * (1 - 1 / p.messages)
        surprises[3].add({False: 1 - garbled, True: garbled}, play.heard != play.said)
        if play.heard != play.said:
            surprises[5].add(
                {word: 1 / (p.messages - 1) for word in range(p.messages) if word != play.said}, play.heard
            )
        slow.play(play)
        learners = np.array([index for index, agent in enumerate(slow.agents) if agent.learns])
        if (
            slow.p.turnover
            and (agent := who_leaves(block.progress["key"][0], step, slow.p.turnover, learners)) != NOBODY
        ):
            slow.replace(agent)

        interval = p.test_every or (len(links) if p.schedule == "rounds" else min(len(links), 10 * p.agents))
        is_tested = (block.step - round_start) % interval == 0 and all(change.at < block.step for change in p.changes)
        assert snapshot.converged == (is_tested and slow.may_stop(links))
        if snapshot.urns:
            slow.enter(block.parameters)
            assert_same_urns(snapshot, slow)
            assert snapshot.measures == pytest.approx(slow.measures(link_chances(block)), abs=1e-7)
    for surprise in surprises:
        surprise.check()
    return snapshot


OPPOSED = [[1, 0.5, 0], [0, 2, 0], [1, 0, 0]]
MIXED = {
    "zealots": {"agents": 2, "language": [2, 0, 0], "learns": False},
    "eager": {
        "agents": 2,
        "language": [0, 1, 2],
        "conviction": 0.6,
        "alpha": 3,
        "beta": 0.5,
        "gamma": 0.25,
        "content": 5,
    },
}
QUICK = {"quick": {"agents": 2, "rate": 0.6, "language": [1, 2, 0]}, "deaf": {"agents": 1, "learns": False}}
CLUB = nx.DiGraph([("A", "B", {"weight": 9}), ("B", "C", {"weight": 0.5}), ("C", "A"), ("C", "D", {"weight": 3})])


def fading(weights, values, chosen, payoff, sender, rate=0.3):
    """Lets messages die out, and uses all that a rule is given."""
    values[chosen] += 1
    for i in range(1 if sender else 0, len(weights)):
        weights[i] = max(weights[i] - rate / (1 + values[i]), 0)
    weights[chosen] += max(payoff, 0) * (1.5 if sender else 0.7)


def indifferent(weights):
    """Leaves all messages with as many balls."""
    weights[0] = 2


GAMES = {
    "memory, with ties": {"rule": indifferent, "invention": "force", "memory": 3, "max_steps": 300},
    "loud noise": {"noise": 0.9, "states": 4, "max_steps": 2000},
    "costs": {"costs": [0, 0.4, 1], "rule": "roth_erev", "beta": 0.2, "noise": 0.2, "prior": [3, 2, 1]},
    "costs in a pair": {"costs": [0.1, 0.4, 3], "payoff": OPPOSED, "receiver_payoff": np.eye(3), "network": "pair"},
    "across": {"inhibit": "across", "gamma": 0.5, "beta": 0.2, "messages": 4, "min_balls": 0.1},
    "groups": {"agents": 6, "groups": MIXED, "coupling": 0.5},
    "groups that change": {
        "agents": 6,
        "groups": MIXED,
        "changes": [{"at": 300, "set": {"zealots.learns": True, "eager.beta": 0}}],
    },
    "groups that forget": {"agents": 4, "groups": {"deaf": MIXED["zealots"]}, "rule": "roth_erev", "forgetting": 0.1},
    "one group's own keys": {"groups": {"all": {"alpha": 3, "content": 4}}, "coupling": 1},
    "turnover": {"agents": 6, "groups": MIXED, "turnover": 0.02, "window": 70, "schedule": "rounds"},
    "weighted": {"network": "file", "edges": CLUB, "weighted": True, "costs": [0, 0.1, 0.2]},
    "directed": {"network": "file", "edges": CLUB, "directed": True, "weighted": True, "payoff": OPPOSED},
    "directed invention": {"network": "file", "edges": CLUB, "directed": True, "invention": "force"},
    "rule file": {"rule": fading, "noise": 0.1, "coupling": 0.5, "payoff": OPPOSED, "costs": [0, 0.2, 1.2]},
    "rule file, wide": {"rule": fading, "network": "pair", "states": 9, "messages": 18, "initial_balls": 0.5},
    "rule file, groups": {"rule": "q_learning", "agents": 5, "groups": QUICK, "turnover": 0.01, "temperature": 0.3},
    "rule file, invention": {
        "rule": fading,
        "invention": "force",
        "coupling": 0.5,
        "initial_balls": 2,
        "new_balls": 0.5,
    },
    "rule file, runaway": {"rule": fading, "invention": "force", "network": "pair", "initial_balls": 300, "rate": 0.01},
    "rule file, invention, groups": {"rule": fading, "invention": "force", "agents": 5, "groups": QUICK, "memory": 5},
    "force, groups": {"invention": "force", "agents": 6, "groups": MIXED, "turnover": 0.01, "coupling": 1},
    "roth-erev": {"network": "pair", "rule": "roth_erev", "states": 2, "alpha": 0.7, "initial_balls": 2},
    "roth-erev, punished": {"rule": "roth_erev", "beta": 0.5, "gamma": 0.2, "min_balls": 0.1},
    "emptied urns": {"rule": "roth_erev", "beta": 3, "states": 4, "messages": 2},
    "bush-mosteller": {"schedule": "rounds", "agents": 4, "states": 5, "window": 7},
    "inhibition": {"gamma": "1/n", "beta": 1, "states": 8, "window": 64},
    "wide": {"network": "pair", "states": 17, "messages": 9, "window": 200},
    "wide roth-erev": {"network": "pair", "rule": "roth_erev", "states": 3, "messages": 21, "alpha": 5},
    "wide, punished": {"states": 9, "beta": 1, "gamma": 0.4, "content": 5, "coupling": 0.5},
    "prior and noise": {"prior": [5, 0, 2], "noise": 0.3, "coupling": 1},
    "payoffs": {"payoff": OPPOSED, "receiver_payoff": np.eye(3), "beta": 0.3, "gamma": 0.1},
    "payoffs, unpunished": {"payoff": OPPOSED, "gamma": 0.1, "rule": "roth_erev"},
    "forgetting": {"rule": "roth_erev", "forgetting": 0.2, "coupling": 2},
    "forgetting everything": {"rule": "roth_erev", "forgetting": 1},
    "lattice": {"network": "lattice", "agents": 9, "degree": 4, "schedule": "rounds"},
    "scale-free": {"network": "scale_free", "agents": 8, "degree": 4, "noise": 0.1},
    "changes": {"changes": [{"at": 300, "set": {"beta": 1, "gamma": "1/n"}}, {"at": 600, "set": {"prior": [1, 2, 3]}}]},
    "force": {"invention": "force", "schedule": "rounds"},
    "force, pair": {"invention": "force", "network": "pair", "states": 4, "new_balls": 2},
    "force, sender revives": {"invention": "force", "revive": "sender", "agents": 5, "coupling": 1},
    "force, runaway": {"invention": "force", "states": 9, "gamma": 0.02, "content": 60, "max_steps": 1600},
    "force, unpunished": {"invention": "force", "beta": 0, "prior": [3, 2, 1]},
    "force, emptied urns": {"invention": "force", "beta": 30, "gamma": 0},
    "memory": {"invention": "force", "memory": 4, "agents": 4},
    "memory of one": {"invention": "force", "memory": 1, "network": "pair"},
    "skyrms": {"invention": "skyrms", "coupling": 1},
    "contact": {
        "invention": "force",
        "network": "islands",
        "agents": 7,
        "schedule": "rounds",
        "changes": [{"at": 205, "set": {"bridges": 5}}],
    },
}


@pytest.mark.parametrize("keys", GAMES.values(), ids=GAMES)
def test_follows_the_slow_model(keys):
    follow(signaling(**{"max_steps": 1000} | keys))


@pytest.mark.parametrize("stop", ["success", "settled", "perfect"])
@pytest.mark.parametrize(
    "keys",
    [
        {"network": "pair", "window": 70},
        {"invention": "force", "schedule": "rounds"},
        {"agents": 4, "test_every": 7},
        {"agents": 12, "coupling": 1, "changes": [{"at": 900, "set": {"alpha": 2}}]},
    ],
)
def test_stops_when_the_slow_model_would(stop, keys):
    assert follow(signaling(states=2, beta=1, gamma=0.5, stop=stop, max_steps=20_000, **keys), 500).converged


def after_first(outcome, **keys):
    """The used urns after the first play of the first run in which that play ends so, with the drawn type first."""
    experiment = signaling(network="pair", **keys)
    for run in range(100):
        block = block_of(experiment, range(run, run + 1))
        block.advance(1)
        snapshot = block.snapshot()
        play, urns = snapshot.play, snapshot.urns[0]
        if (play.state == play.action) == outcome:
            hers = np.roll(urns.sender[play.state], -play.said).tolist()
            return hers, np.roll(urns.receiver[play.heard], -play.action).tolist(), urns
    raise AssertionError("no run began so")


@pytest.mark.parametrize(
    ("outcome", "keys", "expected"),
    [
        (True, {"rule": "roth_erev"}, [2, 1, 1]),
        (False, {"rule": "roth_erev"}, [1, 1, 1]),
        (False, {"rule": "roth_erev", "gamma": 0.5}, [1, 1, 1]),
        (True, {"rule": "roth_erev", "gamma": 2, "min_balls": 0.25}, [2, 0.25, 0.25]),
        (False, {"rule": "roth_erev", "beta": 1, "gamma": 0.5}, [0, 1.5, 1.5]),
        (True, {"rule": "roth_erev", "forgetting": 0.25}, [1.75, 0.75, 0.75]),
        (True, {"content": 9}, [3.6, 2.7, 2.7]),
        (True, {"content": 9, "gamma": 1}, [4.5, 2.25, 2.25]),
        (False, {"content": 9, "beta": 1, "gamma": 1}, [1.8, 3.6, 3.6]),
    ],
)
def test_an_update_worked_out_on_paper(outcome, keys, expected):
    hers, his, _ = after_first(outcome, **keys)
    assert hers == pytest.approx(expected)
    assert his == pytest.approx(expected)


def test_a_first_word_worked_out_on_paper():
    # Adopting makes each urn 100/11 black and 10/11 new. The used one then gets +1 and -1/2, and is scaled by 10/10.5.
    hers, his, urns = after_first(True, invention="force", states=2)
    assert hers == pytest.approx([20 / 11])
    assert sorted(urns.black) == pytest.approx([90 / 11, 100 / 11])
    assert his == pytest.approx([40 / 7, 30 / 7])


amounts = st.sampled_from([0, 0.1, 1 / 3, 1, 25])


@given(
    st.integers(1, 11),
    st.sampled_from(["none", "force"]),
    amounts,
    amounts,
    amounts,
    st.integers(1, 3000),
    st.integers(0, 99),
)
def test_urns_keep_their_invariants(states, invention, alpha, beta, gamma, steps, seed):
    block = block_of(
        signaling(states=states, invention=invention, alpha=alpha, beta=beta, gamma=gamma, content=7, seed=seed)
    )
    block.advance(steps)
    before = block.snapshot()
    for urns in before.urns.values():
        assert (urns.sender >= 0).all() and (urns.receiver >= 0).all() and (urns.black >= 0).all()
        assert urns.sender.sum(axis=1) + urns.black == pytest.approx([7] * states)
        assert urns.receiver.sum(axis=1) == pytest.approx([7] * len(urns.words))
        assert invention == "none" or gamma == 0 or urns.sender.any(axis=0).all(), "an extinct message is still known"
    block.advance(1)
    play = block.snapshot(()).play
    urns = before.urns[play.sender]
    assert (urns.black[play.state] if play.invented else urns.sender[play.state, urns.words == play.said]) > 0


def test_a_random_schedule_is_uniform_over_links():
    block = block_of(signaling(network="scale_free", agents=7, degree=4))
    counts = Counter()
    for _ in range(4000):
        block.advance(1)
        counts[block.snapshot(()).play[:2]] += 1
    expected = 4000 / len(links_of(block))
    assert sorted(counts) == links_of(block)
    assert all(abs(count - expected) < 4.5 * math.sqrt(expected) for count in counts.values())


def test_all_that_chance_decides_in_a_play_is_independent():
    block = block_of(signaling(alpha=0, noise=0.5), range(6000))
    block.advance(1)
    plays = block.progress
    counts = Counter(plays[["sender", "state", "said", "heard", "action"]].tolist())
    cells = list(itertools.product(range(3), repeat=5))
    expected = [6000 / 81 * (2 / 3 if said == heard else 1 / 6) for _, _, said, heard, _ in cells]
    assert stats.chisquare([counts[cell] for cell in cells], expected).pvalue > 1e-4


@pytest.mark.parametrize(("conviction", "share"), [(0.899, 0), (0.901, 1)])
def test_a_choice_is_firm_above_nine_in_ten(conviction, share):
    groups = {"clear": {"agents": 1, "language": [0, 1, 2]}, "vague": {"language": [0, 0, 1]}}
    experiment = signaling(groups={name: keys | {"conviction": conviction} for name, keys in groups.items()})
    measures = tuisig.simulate(experiment).snapshot().measures
    assert (measures["learners"], measures["pooling"]) == (share, 2 * share)


def test_a_score_just_at_the_target_does_not_stop_a_run():
    assert (
        follow(signaling(network="pair", stop="success", window=4, target=0.5, seed=3), 500).measures["utility"] > 0.5
    )


def test_weights_far_below_rounding_error_are_kept():
    block = block_of(signaling(network="pair", states=2, content=2))
    block.advance(300)
    assert 0 < block.snapshot().urns[0].sender[:, 1].min() < 1e-18


@pytest.mark.parametrize(
    ("keys", "ceiling"), [({"states": 5, "messages": 2}, 2 / 5), ({"noise": 0.3}, 1 - 0.3 + 0.3 / 3)]
)
def test_success_reaches_its_exact_ceiling_and_never_passes_it(keys, ceiling):
    assert final(signaling(network="pair", **keys), 100)["expected_success"].max() == pytest.approx(ceiling, abs=1e-9)


@pytest.mark.parametrize(
    "neutral",
    [{"prior": [2, 2, 2]}, {"payoff": np.eye(3)}, {"noise": 1e-12}, {"coupling": 1e-12}, {"forgetting": 1e-12}],
    ids=str,
)
def test_a_variant_at_its_neutral_value_is_the_plain_model(neutral):
    plain = final(signaling(rule="roth_erev", max_steps=1500), 2000)["expected_success"]
    assert_mean(
        final(signaling(rule="roth_erev", max_steps=1500, **neutral), 2000)["expected_success"],
        plain.mean(),
        plain.std() / 44,
    )


@pytest.mark.parametrize("keys", [{"min_balls": 1e-307}, {"gamma": 1e-310}], ids=str)
def test_an_urn_that_all_but_vanishes_is_scaled_back(keys):
    hers, his, _ = after_first(False, beta=30, **keys)
    assert hers == his == pytest.approx([0, 10, 10])
    block = block_of(signaling(beta=30, **keys))
    block.advance(5000)
    for urns in block.snapshot().urns.values():
        assert urns.sender.sum(axis=1) == pytest.approx([20] * 3) and urns.receiver.sum(axis=1) == pytest.approx(
            [20] * 3
        )


@pytest.mark.parametrize(("states", "failures"), [(2, 0.0), (3, 0.021), (4, 0.079), (8, 0.395)])
def test_failure_rates_with_inhibition_across_urns(states, failures):
    runs = final(signaling(network="pair", states=states, gamma="1/n", inhibit="across"), 1000)
    assert_mean(1 - runs["perfect"], failures, max(math.sqrt(failures * (1 - failures) / 12_000), 0.0005))


@pytest.mark.parametrize(
    "keys",
    [{"states": 20, "agents": 40, "max_steps": 400_000}, {"states": 256, "network": "pair", "max_steps": 300_000}],
    ids=str,
)
def test_the_memory_that_invention_takes_is_foreseen(keys):
    block = block_of(signaling(invention="force", **keys))
    block.advance(10**6)
    assert block.parameters.grown_bytes / 12 < block.arrays.balls.nbytes < 1.5 * block.parameters.grown_bytes
