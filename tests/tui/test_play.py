"""A person and a learner."""

import csv
from pathlib import Path

import numpy as np
import pytest

import tuisig
from tests.helpers import assert_same_mean
from tests.tui.driving import Viewer, synchronous
from tuisig.commands.play import play
from tuisig.errors import InputError
from tuisig.models.signaling.view.game.ending import draw_ending, verdict
from tuisig.models.signaling.view.game.match import Game, default_game, simulated_scores
from tuisig.models.signaling.view.game.screen import PlayScreen
from tuisig.models.signaling.view.game.table import draw_play
from tuisig.rules.plain import Learner
from tuisig.tui.app import LiveApp
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.look import look_for


def case_of(**overrides):
    return tuisig.load(default_game(overrides), **overrides).cases[0]


def steady_game(is_sender, **overrides):
    """The person keeps to one language."""
    game = Game(case_of(**overrides).parameters, is_sender, np.random.default_rng(1))
    while not game.is_over:
        game.choose((game.prompt + 1) % game.choices)
    return game


def drawn(draw, *arguments, size=(80, 22)):
    canvas = Canvas(*size, look_for(True, 2**24, False))
    draw(canvas, *arguments)
    return "\n".join(canvas.strip(y).text for y in range(canvas.height))


@pytest.mark.parametrize("is_sender", [True, False])
def test_a_learner_in_the_persons_seat_scores_as_the_simulated_pairs_do(is_sender):
    case, random, scores = case_of(states=2, messages=3, prior=[3, 1], max_steps=20), np.random.default_rng(1), []
    for _ in range(100):
        game = Game(case.parameters, is_sender, random)
        stand_in = Learner(case.parameters, *game.partner.weights.shape[::-1], sender=is_sender)
        while not game.is_over:
            urn = game.prompt
            choice = random.choice(game.choices, p=stand_in.weights[urn] / stand_in.weights[urn].sum())
            game.choose(choice)
            stand_in.learn(urn, choice, float(game.plays[-1].success), 0)
        scores.append(game.score)
    assert_same_mean(scores, simulated_scores(case))


@pytest.mark.parametrize("is_sender", [True, False])
def test_the_ending_shows_every_ball_and_the_language(is_sender):
    game = steady_game(is_sender, max_steps=30)
    text = drawn(draw_ending, game, np.array([5, 30]))
    assert text.count("●") == 1 + 9 + 3 * game.score  # with the legend's
    word = "mi" if is_sender else "zo"
    assert f" star   →  {word}  →  star" in text and text.count("✓") == 3


def test_the_ending_says_why_it_has_no_scores_yet():
    assert "still playing" in drawn(draw_ending, steady_game(True), None)


def test_the_verdict_counts_ties_apart():
    game = steady_game(True)
    scores = np.array([0, 1, game.score, 40])
    assert verdict(game, scores).endswith("Of 4 simulated pairs, 2 did worse and 1 better.")


@pytest.mark.parametrize("rule", ["bush_mosteller", "q_learning", "lock_in", "win_stay", "hybrid"])
def test_any_rule_learns_from_a_steady_sender(rule):
    game = steady_game(True, rule=rule, max_steps=200)
    assert game.partner.weights.argmax(axis=1).tolist() == [2, 0, 1]


@pytest.mark.parametrize("size", [(60, 16), (80, 22), (120, 34)])
@pytest.mark.parametrize("states", [2, 6])
def test_nothing_is_lost_at_any_size(size, states):
    game = steady_game(False, states=states)
    last = ["fish", "moon"][states == 6]
    table = drawn(draw_play, game, False, size=size)
    assert f"─ {states} " in table and "…" not in table
    ending = drawn(draw_ending, game, np.array([5, 30]), size=size)
    assert last in ending and f"you: {game.score}" in ending


@pytest.mark.parametrize(
    ("source", "overrides", "message"),
    [
        (None, {"states": 7}, "room for 2 to 6"),
        (None, {"noise": 0.1}, "noise: `tuisig play` is the plain game"),
        (None, {"max_steps": 10**6}, "Try --plays 40"),
        ("roth_erev", {"max_steps": 40}, "Fix states with --set"),
        ("elg_standard", {}, "has a game for signaling; found elg"),
        ("pooling", {}, "Set network: pair"),
    ],
)
def test_other_games_are_refused(source, overrides, message):
    with pytest.raises(InputError, match=message):
        play(source, overrides, None, trust=False, plain=False)


@synchronous
async def test_a_game_by_keys_hides_the_urns_until_the_end_and_saves_the_plays(cwd, monkeypatch):
    monkeypatch.setattr("tuisig.models.signaling.view.game.screen.REVEAL_SECONDS", 1000)
    screen = PlayScreen(case_of(max_steps=3), np.random.default_rng(1))
    async with LiveApp(screen).run_test(size=(80, 24)) as pilot:
        viewer = Viewer(pilot)
        await viewer.press("3", "2")
        for key in "123":
            await viewer.sees("mean? Press 1 to 3")
            assert "urn" not in viewer.text and "?  " in viewer.text
            await viewer.press("4", "s", key)
            await viewer.sees("nderstood")
            await viewer.press("1")  # only hurries on
        await viewer.sees("Of 1,000 simulated pairs")
        assert "your partner's urns" in viewer.text
        await viewer.press("s", "s", "w")
        await viewer.sees("you are the sender")
    rows = list(csv.DictReader(Path("plays-1.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["action"] for row in rows] == ["star", "fish", "tree"]
    assert all(row["role"] == "receiver" and int(row["success"]) == (row["state"] == row["action"]) for row in rows)
    assert sorted(path.name for path in cwd.iterdir()) == ["plays-1.csv", "plays-2.csv"]
