"""A rule of the user's, from its file to its mistakes."""

import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import tuisig
from tests.helpers import signaling
from tuisig.experiment.loading import reload

REWARD = '"""Adds balls."""\n\n\ndef learn(weights, chosen, payoff, step_size=2, Boost=0.5):\n'
REWARD += "    weights[chosen] += payoff * (step_size + Boost)\n"
SCALE = 3


def write(code=REWARD, keys=""):
    Path("mine.py").write_bytes(code if isinstance(code, bytes) else code.encode())
    Path("study.yaml").write_text(f"model: signaling\nnetwork: pair\nmax_steps: 300\nrule: mine.py\n{keys}")
    return tuisig.load("study.yaml", trust=True)


def balls(experiment, case=0):
    snapshot = tuisig.simulate(experiment, case).advance().snapshot()
    return (snapshot.urns[0].sender.sum() - 9) / round(snapshot.measures["success_rate"] * snapshot.step)


def test_keyword_defaults_are_keys_like_any_other(cwd):
    experiment = write(keys="sweep:\n  step_size: [2, 0.25]\n")
    assert [balls(experiment, case) for case in (0, 1)] == pytest.approx([2.5, 0.75])
    assert balls(tuisig.load(experiment, step_size=1, boost=0)) == pytest.approx(1)
    assert 0 < balls(write(keys="changes: [{at: 150, set: {step_size: 0, boost: 0}}]")) < 2
    with pytest.raises(tuisig.InputError, match="line 5: alpha: has no effect here"):
        write(keys="alpha: 2")
    with pytest.raises(tuisig.InputError, match=r"stepsize: unknown key\. Did you mean step_size"):
        write(keys="stepsize: 2")


def test_a_key_that_the_rule_never_reads_cannot_be_swept(cwd):
    forgetful = REWARD.replace(" + Boost", "")
    assert balls(write(forgetful)) == pytest.approx(2)
    with pytest.raises(tuisig.InputError, match="boost: has no effect here: the rule's learn never uses it"):
        write(forgetful, "sweep: {boost: [1, 2]}")


def test_a_key_that_counts_turns_takes_no_fraction(cwd):
    repeated = "def learn(weights, chosen, payoff, times=2):\n"
    repeated += "    for _ in range(times):\n        weights[chosen] += payoff\n"
    assert balls(write(repeated, "times: 3")) == pytest.approx(3)
    with pytest.raises(tuisig.InputError, match="times: must be a whole number"):
        write(repeated, "times: 2.5")


def test_an_edited_rule_is_told_why_its_folder_refuses_it(cwd):
    tuisig.run(write(), "out", report=False)
    with pytest.raises(tuisig.InputError, match="An edit to a rule"):
        tuisig.run(write(REWARD.replace("+ Boost", "* Boost")), "out")


def test_rules_with_different_keys_share_a_sweep():
    experiment = signaling(sweep={"rule": ["roth_erev", "q_learning", "win_stay"]}, alpha=2, temperature=0.3)
    assert [sorted(case.given.keys() - {"model", "rule"}) for case in experiment.cases] == [
        ["alpha"],
        ["temperature"],
        [],
    ]
    assert tuisig.load(experiment, rule="win_stay").dropped == ("temperature", "alpha")


def test_the_code_is_part_of_a_runs_identity_but_its_layout_is_not(cwd):
    first = write().cases[0]
    saved_otherwise = b"\xef\xbb\xbf# a note\r\n" + REWARD.replace("Adds", "It adds").replace("\n", "\r\n").encode()
    assert write(saved_otherwise).cases[0].identity == first.identity
    edited = write(REWARD.replace("+ Boost", "* Boost")).cases[0]
    assert edited.identity != first.identity and edited.stream == first.stream


def test_reload_reads_the_edited_file_with_the_same_consent(cwd):
    experiment = write()
    Path("mine.py").write_text(REWARD.replace("step_size=2", "step_size=5"))
    assert balls(experiment) == pytest.approx(2.5) and balls(reload(experiment)) == pytest.approx(5.5)


def test_code_that_a_file_names_runs_only_with_consent(cwd):
    write("open('ran', 'w').close()\n" + REWARD)
    for use in tuisig.simulate, tuisig.run:
        with pytest.raises(tuisig.InputError, match=r"mine\.py.*--trust"):
            use("study.yaml")
    assert not Path("ran").exists()
    tuisig.run(signaling(rule="mine.py", max_steps=5), out="out", report=False)
    Path("ran").unlink()
    stored = tuisig.read("out")
    assert len(stored.runs["run"]) == 1 and Path("out/mine.py").exists() and not Path("ran").exists()
    with pytest.raises(tuisig.InputError, match="--trust"):
        tuisig.simulate(stored.experiment)


@pytest.mark.parametrize("key", ["rule", "measures"])
def test_a_file_with_only_a_suffix_for_its_name_needs_consent_too(cwd, key):
    Path(".py").write_text("open('ran', 'w').close()\ndef learn(weights): return None\n")
    Path("study.yaml").write_text(f"model: signaling\n{key}: .py\n")
    with pytest.raises(tuisig.InputError, match="--trust"):
        tuisig.run("study.yaml")
    assert not Path("ran").exists()


def _doubled(amount):
    return 2 * amount


def test_a_function_is_kept_as_a_file_with_what_it_uses():
    offset = 0.5

    def reward(weights: np.ndarray, chosen, payoff, rate=1 / 4, *, scale=SCALE):
        weights[chosen] += payoff * (_doubled(rate) * scale * SCALE / 3 + math.floor(offset) + np.abs(offset))

    experiment = pickle.loads(pickle.dumps(signaling(network="pair", rule=reward, max_steps=200)))
    assert balls(experiment) == pytest.approx(2)
    assert balls(tuisig.load(experiment, rate=1)) == pytest.approx(6.5)
    with pytest.raises(tuisig.InputError, match="Write it with def"):
        signaling(rule=lambda weights: None)


def test_roll_is_uniform_and_new_for_each_call():
    def learn(weights, roll):
        weights[0] = roll

    simulation = tuisig.simulate(signaling(network="pair", states=1, rule=learn))
    urns = [simulation.advance(1).snapshot().urns[0] for _ in range(500)]
    rolls = [float(weights[0, 0]) for urn in urns for weights in (urn.sender, urn.receiver)]
    assert len(set(rolls)) == 1000 and stats.kstest(rolls, "uniform").pvalue > 1e-4


HEAD = "import math\n\ndef learn(weights, values, chosen, payoff):\n    weights[chosen] += payoff\n"
WHEN = r" \(case 0, run 0, play \d+\)"
MISTAKES = {
    "syntax": (HEAD + "    if payoff\n", "line 5: not valid Python"),
    "no function": ("def teach(weights): pass", "it has no function learn"),
    "unknown argument": ("def learn(weights,\n  choice): pass", "line 2: unknown argument choice.*Did you mean chosen"),
    "default": ("def learn(weights, kind='a'): pass", "line 1: the default of kind must be a plain number"),
    "taken name": ("def learn(weights, noise=0.1): pass", "line 1: tuisig already uses the name noise"),
    "new array": (HEAD + "    weights = weights / 2\n", r"line 5: this makes a new array.*weights\[:\]"),
    "returned": (HEAD + "    return weights / 2\n", "line 5: what learn returns is not used"),
    "dropped": (HEAD + "    weights[chosen] == 1\n", "line 5: this works out a value and drops it"),
    "copy": (HEAD + "    for w in weights:\n        w *= 0.9\n", r"line 6: w is a copy.*weights\[i\]"),
    "values alone": (HEAD.replace("weights[", "values["), "line 3: learn never changes weights"),
    "no import": (HEAD + "    weights[0] = np.exp(1)\n", "line 5: np is not defined. Add import numpy as np"),
    "no argument": (HEAD + "    weights[0] += roll\n", "line 5: roll is not defined. Add it to the function's"),
    "numpy's chance": (
        "import numpy as np\n" + HEAD + "    weights[0] += np.random.rand()\n",
        "line 6: np.random .* roll",
    ),
    "python's chance": ("from random import random\n" + HEAD, "line 1: random.random .* roll"),
    "clock": ("import time\n" + HEAD, "line 1: A rule stands alone"),
    "global": (HEAD + "    global calls\n", "line 5: state outside the urn"),
    "outer array": (
        "import numpy as np\nSEEN = np.zeros(1)\n" + HEAD + "    SEEN[0] += 1\n",
        "line 7: .*Keep state in values",
    ),
    "at import": ("RATE = 1 / 0\n" + HEAD, "line 1: ZeroDivisionError"),
    "typo": (HEAD + "    weights[0] += rat\n", "line 5: numba cannot compile this: rat is not defined"),
    "types": (
        HEAD + "    weights[payoff] = 1\n",
        r"line 5: numba cannot compile this: setitem does not take \(array, float64",
    ),
    "attribute": (HEAD + "    weights.append(1)\n", "line 5: numba cannot compile this: Unknown attribute 'append'"),
    "index": (HEAD + "    if payoff:\n        weights[chosen + 3] = 1\n", f"line 6: IndexError: .*{WHEN}"),
    "raised": (
        HEAD + "    if weights[chosen] > 5:\n        raise ValueError('too many')\n",
        f"line 6: ValueError: too many{WHEN}",
    ),
    "zero": (HEAD + "    weights[0] += 1 / values[0]\n", f"line 5: .*divi.*{WHEN}"),
    "negative": (
        HEAD + "    weights[chosen] -= 0.75\n    values[0] = 1\n",
        f"line 5: this leaves a weight of -0.\\d+{WHEN}",
    ),
    "overflow": (HEAD + "    weights[chosen] = math.exp(weights[chosen])\n", f"line 5: OverflowError.*{WHEN}"),
    "not a number": (HEAD + "    weights[1] = math.nan\n", f"line 5: this leaves a weight of nan{WHEN}"),
    "endless": (HEAD + "    while payoff >= 0:\n        payoff += 1\n", f"line 5: .*still going.*{WHEN}"),
}


@pytest.mark.parametrize(("code", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gets_one_message_with_its_line(cwd, code, message):
    with pytest.raises(tuisig.InputError) as raised:
        tuisig.run(write(code))
    assert re.search(rf"mine\.py(, |: ){message}", str(raised.value)), raised.value
    assert len(str(raised.value).splitlines()) <= 2


def test_a_mistake_names_the_run_that_made_it(cwd):
    experiment = write(HEAD + "    if weights[chosen] > 95:\n        weights[chosen] = -1\n", "runs: 40")
    with pytest.raises(tuisig.InputError) as raised:
        tuisig.run(experiment)
    run, play = map(int, re.search(r"run (\d+), play (\d+)", str(raised.value)).groups())
    simulation = tuisig.simulate(experiment, run=run).advance(play - 1)
    with pytest.raises(tuisig.InputError, match=f"run {run}, play {play}"):
        simulation.advance(1)
