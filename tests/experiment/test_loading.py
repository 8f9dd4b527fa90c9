import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuisig
from tests.helpers import elg, signaling
from tuisig.experiment.presets import preset_paths
from tuisig.experiment.saving import experiment_files
from tuisig.experiment.setup import Setup
from tuisig.models import MODELS

CLEAN = "model: signaling\nrule: roth_erev\nnetwork: small_world\nmax_steps: 1000000\nsweep:\n  noise: [0.001, 0.5]\n"


def read(folder, text, **overrides):
    path = folder / "a.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return tuisig.load(path, **overrides)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("1000000", "1e6").replace("0.001", "1e-3"),
        CLEAN.replace("1000000", "1_000_000").replace("0.5", ".5"),
        CLEAN.replace("1000000", '"1000000"'),
        CLEAN.replace("signaling", "Signalling")
        .replace("roth_erev", "Roth-Erev")
        .replace("small_world", "small-world"),
        CLEAN.upper().replace("MAX_STEPS", "max-steps"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(": ", ":\N{NO-BREAK SPACE}"),
        f"---\n# a comment\n{CLEAN}title: 2027-01-02\nnotes: 1.10\ncases:\n",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text).fingerprint == read(tmp_path, CLEAN).fingerprint


BOMB = "model: elg\na: &a [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("- a\n- b", "not a set of KEY: VALUE"),
        ("runs: 3", "model: must be one of signaling, elg"),
        ("modle: elg", "line 1: modle: unknown key. Did you mean model?"),
        ("model: elg\np_mutaton: 0.1", "line 2: p_mutaton: unknown key. Did you mean p_mutation?"),
        ("model: elg\nstates: 3", "line 2: states: belongs to model: signaling"),
        ("model: elg\n\np_mutation: .nan", "line 3: p_mutation: must be a number from 0 to 1; found nan"),
        ("model: elg\np_mutation: 0,01", "line 2: p_mutation: must be a number from 0 to 1; found '0,01'"),
        ("model: elg\nk_learn: true", "line 2: k_learn: must be a whole number from 0 to 1_000; found true"),
        ("model: elg\nruns: 2.5", "line 2: runs: must be a whole number"),
        ("model: elg\nselection: rulette", "Did you mean roulette?"),
        ("model: elg\nagents: 5\nAgents: 6", "line 3: agents: also given on line 2"),
        ("model: elg\nsweep:\n\tagents: [2]", "line 3: not valid YAML: YAML is indented with spaces"),
        ("model: elg\nsweep: {agents: 5}", "line 2: agents: must be KEY: [VALUE"),
        ("model: elg\nsweep:\n  agents: [5, 1]", "line 3: agents: must be a whole number from 2"),
        ("model: elg\nsweep:\n  p_mutation: [0,05, 0,01]", "line 3: p_mutation: did you mean [0.05, 0."),
        ("model: elg\nsweep: {runs: [1, 2]}", "runs: is the same for all cases"),
        (
            "model: elg\ncases: [{agents: 3}]\nsweep: {agents: [4]}",
            "line 2: agents: is set both in a case and in the sweep",
        ),
        ("model: elg\ncases:\n- {name: a}\n- {name: a}", "line 4: name: each case needs a name of its own"),
        ("model: elg\nnetwork: lattice\nsweep: {agents: [9, 10]}", "line 3: agents: a lattice needs a square number"),
        (
            "model: signaling\nprior: [1, 2]\nsweep: {states: [2, 3]}",
            "line 2: prior: needs 3 weights, one per state, and not all 0. (In the case with states: 3.)",
        ),
        ("model: signaling\npayoff: [[1, 0], [0, 1]]", "line 2: payoff: needs 3 rows of 3 numbers"),
        ("model: signaling\nrewire: 0.2", "line 2: rewire: has no effect here: it needs network: small_world"),
        ("model: signaling\nmin_balls: 1", "only beta and gamma reduce a weight"),
        (
            "model: signaling\ninvention: force\nnoise: 0.1",
            "line 3: noise: has no meaning here: it needs fixed messages",
        ),
        (
            "model: signaling\ninvention: force\nrule: roth_erev",
            "line 3: rule: invention: force needs rule: bush_mosteller",
        ),
        ("model: signaling\nnetwork: pair\ncoupling: 1", "in a pair each agent has only one role"),
        ("model: signaling\nnetwork: ring\nagents: 6", "degree: must be even and below agents (6), not 8"),
        ("model: signaling\nnetwork: file", "needs edges: PATH"),
        ("model: signaling\nnetwork: file\nedges: gone.csv", "line 3: edges: "),
        ("model: elg\nk_learn: 0", "0 needs evolve: k_learn"),
        ("model: elg\nevolve: p_mutation", "an evolving gene must start between 1e-06 and 0.1"),
        ("model: elg\nchanges:\n- at: 20000\n  set: {k_learn: 2}", "line 3: at: 20_000 is past max_steps"),
        ("model: elg\nchanges:\n- at: 5\n  set: {agents: 2}", "line 4: agents: cannot change during this run"),
        ("model: elg\nevolve: k_learn\nchanges: [{at: 5, set: {k_learn: 2}}]", "k_learn: cannot change"),
        ("model: elg\nchanges: [{at: 5, set: {bridges: 2}}]", "line 2: bridges: has no effect here"),
        (
            "model: elg\nnetwork: islands\nagents: 4\nchanges: [{at: 5, set: {bridges: 5}}]",
            "at step 5, bridges: at most 4",
        ),
        ("model: elg\ncriteria:\n  high: fitnes >= 3", "line 3: high: fitnes is not one of"),
        ("model: elg\ncriteria:\n  high: fitness => 3", "line 3: high: must be NAME: TEST"),
        ("model: elg\ncriteria:\n  fitness: fitness > 3", "needs a name that no other column has"),
        ("model: signaling\ncompare: force", "line 2: compare: force is not one of"),
        ("model: elg\nrecord_every: 1\nmax_steps: 1e9", "over the limit of 5,000,000 points"),
        ("model: elg\nagents: 1e7\nobjects: 100", "the limit is 16 GB"),
        (
            f"model: elg\nsweep: {{agents: {list(range(2, 402))}, max_steps: {list(range(1, 401))}}}",
            "160,000 cases are over the limit",
        ),
        ("model: elg\n#" + "x" * 10**6, "over the limit of 1 MB"),
        (BOMB, "with aliases expanded"),
        ("model: elg\nnotes: &a [*a]", "with aliases expanded"),
        ("model: elg\ntitle: Mühlenbernd".encode("latin-1"), "line 2: this is not UTF-8 text"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(tuisig.InputError, match=re.escape(message)) as error:
        read(tmp_path, text)
    assert str(error.value).startswith(str(tmp_path / "a.yaml")) and "\n" not in str(error.value)


def test_sources_that_are_no_file(cwd):
    with pytest.raises(tuisig.InputError, match="this is a folder"):
        tuisig.load(cwd)
    with pytest.raises(tuisig.InputError, match="Did you mean elg_noise"):
        tuisig.load("elg_nois")
    assert tuisig.load("presets/elg_noise.yaml").fingerprint == tuisig.load("elg_noise").fingerprint
    (cwd / "presets").mkdir()
    (cwd / "presets/elg_noise.yaml").write_text("model: signaling")
    assert tuisig.load("presets/elg_noise.yaml").cases[0].parameters.model == "signaling"


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 20)
    | st.floats()
    | st.sampled_from(["", "1/n", "force", "file", "ring", "é"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["at", "set", "name", "beta", 1]), inner, max_size=2)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("model", MODELS)
@given(st.data())
def test_any_input_is_taken_or_refused_with_a_message(model, data):
    for key in [*MODELS[model].parameters.about(), *Setup.about()]:
        try:
            assert tuisig.load({"model": model, key: data.draw(values)}).fingerprint
        except tuisig.InputError as error:
            assert str(error).startswith("experiment: ")


def test_overrides_beat_cases_which_beat_the_top_level():
    source = {
        "model": "elg",
        "agents": 5,
        "k_learn": 2,
        "cases": [{"name": "a", "agents": 6, "k_learn": 3}, {"name": "b"}],
    }
    experiment = tuisig.load(
        source | {"sweep": {"objects": [2, 3], "teachers": [1, 2]}}, k_learn=np.int64(9), teachers=4
    )
    found = [(c.label, c.parameters.agents, c.parameters.k_learn, c.parameters.teachers) for c in experiment.cases]
    assert found == [
        ("a, objects=2", 6, 9, 4),
        ("a, objects=3", 6, 9, 4),
        ("b, objects=2", 5, 9, 4),
        ("b, objects=3", 5, 9, 4),
    ]
    assert experiment.case("b, objects=2").index == 2


def test_a_key_needs_only_one_case_that_uses_it():
    plain, other = signaling(content=5, sweep={"rule": ["roth_erev", "bush_mosteller"]}).cases
    assert other.parameters.content == 5
    assert plain.stream == signaling(rule="roth_erev").cases[0].stream


def test_defaults_follow_other_keys():
    p = signaling(invention="force", states=4).cases[0].parameters
    assert (p.content, p.beta, p.gamma, p.agents) == (10, 1, 0.25, 3)
    assert signaling(invention="skyrms", network="ring").cases[0].parameters.rule == "roth_erev"
    assert elg(objects=7, signals=4).cases[0].parameters.target == 3.98


def test_the_stream_depends_on_dynamics_and_seed_alone():
    def stream(**keys):
        return elg(**keys).cases[0].stream

    others = {"runs": 9, "max_steps": 7, "stop": "fitness", "target": 3, "record_runs": 0, "k_learn": 1, "title": "x"}
    assert stream() == stream(**others, changes=[{"at": 3, "set": {"k_learn": 2}}])
    assert len({stream(), stream(seed=2), stream(k_learn=2), stream(payoff="speaker")}) == 4


def test_a_bipartite_network_is_pointed_out():
    assert "bipartite" in signaling(network="lattice", degree=4).warnings[0]
    assert not signaling(network="lattice", degree=4, coupling=1).warnings
    assert not signaling(network="lattice", degree=4, agents=81).warnings


@pytest.mark.parametrize("name", preset_paths())
def test_every_preset_is_explained_and_survives_being_written_out(tmp_path, name):
    experiment = tuisig.load(name)
    assert experiment.setup.title and experiment.notes
    for file, data in experiment_files(experiment).items():
        (tmp_path / file).write_bytes(data)
    again = tuisig.load(tmp_path / "experiment.yaml")
    assert (again.fingerprint, again.notes, again.criteria) == (
        experiment.fingerprint,
        experiment.notes,
        experiment.criteria,
    )


def test_an_override_drops_the_keys_that_it_puts_out_of_use_but_no_mistake():
    experiment = tuisig.load("small_worlds", network="complete")
    assert len(experiment.cases) == 1 and "degree and rewire" in experiment.warnings[0]
    for source, overrides in ({"model": "elg", "rewire": 0.3}, {"runs": 2}), ("elg_noise", {"rewire": 0.3}):
        with pytest.raises(tuisig.InputError, match="rewire: has no effect"):
            tuisig.load(source, **overrides)


def test_cases_that_differ_or_agree_by_surprise_are_pointed_out():
    experiment = signaling(sweep={"network": ["complete", "small_world"], "rewire": [0.1, 0.3]}, compare="utility")
    assert [case.parameters.agents for case in experiment.cases] == [100] * 4
    assert experiment.copies == {1: 0} and len(experiment.warnings) == 1
    assert 1 not in tuisig.run(experiment).tests["case"]
