"""What the panels say is true of the run."""

import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Region

import tuisig
from tests.tui.driving import watch_of
from tests.tui.painting import LOOKS, Painted, frame_at, session_at
from tuisig.batch.strides import series_steps
from tuisig.core.words import word_name
from tuisig.models.signaling.snapshot import Status, Urns
from tuisig.models.signaling.view.balls import sender_bar, standing
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BACK, FRONT, GLYPH, Canvas
from tuisig.tui.drawing.matrix import draw_matrix, numbered
from tuisig.tui.drawing.timeline import Timeline
from tuisig.tui.engine.colours import COLOURS, promoted
from tuisig.tui.engine.session import Session
from tuisig.tui.narration import narrate
from tuisig.tui.panels.stripes import language_stripe, word_stripe
from tuisig.tui.view import View, view_of

ROTH_EREV = {"model": "signaling", "rule": "roth_erev", "agents": 3}


def test_views_are_laid_out_without_numba():
    code = (
        "import sys, tuisig, tuisig.tui.widgets.dashboard; from tuisig.models import MODELS;"
        "from tuisig.tui.view import view_of;"
        "[view_of(tuisig.load({'model': name}).cases[0]).layout() for name in MODELS];"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_model_with_no_view_is_shown_by_its_measures():
    frame = frame_at(500, "invention")
    frame = replace(frame, view=View(frame.view.parameters))
    assert all(measure.name in Painted(frame, "Measures").text for measure in frame.watch.case.measures)
    assert Painted(frame, "Trends").lines[0].startswith("expected succe")
    assert narrate(frame) == f"Expected success is {frame.snapshot.measures['expected_success']:.2g}."


def test_a_model_with_agents_and_no_view_gets_a_map_a_census_and_languages():
    watch = watch_of("elg_lattice")
    session = Session(replace(watch, case=replace(watch.case, model=replace(watch.case.model, view=""))))
    session.advance(30_000)
    frame = session.frame(0, closely=True)
    painted = {kind.NAME: Painted(frame, kind.NAME) for kind in frame.view.panels}
    assert list(painted) == ["Map", "Languages", "Trends", "Census"]
    assert f" {frame.census.speakers[0]} █" in painted["Languages"].text and "◆" in painted["Map"].text


def test_before_is_one_step_earlier_however_the_run_got_there():
    session = session_at(0, "elg_noise", max_steps=10**6)
    for step in 1, 2, 150_000, 150_001, 149_990, 7:
        if step < session.step:
            session.fall_back(step)
        while session.step < step:
            session.advance(min(step - session.step, 20_000))
        before = session.frame(0, closely=True).before
        expected = tuisig.simulate(session.watch.experiment).advance(step - 1).snapshot(before.agents.tolist())
        assert before.step == step - 1 and np.array_equal(before.association, expected.association)


def test_a_play_is_told_with_the_balls_that_it_added():
    session, outcomes = session_at(0, ROTH_EREV), set()
    wins = {}
    for _ in range(40):
        session.step_and_log()
        frame = session.frame(0, closely=True)
        play, text = frame.snapshot.play, Painted(frame, "Plays", (76, 3)).text
        is_won = play.state == play.action
        draws = ("says", play.sender, play.state, play.said), ("acts", play.receiver, play.heard, play.action)
        held = [1 + wins.get(draw, 0) for draw in draws]
        assert re.findall(r"(\d+) → (\d+) balls", text) == [(str(n), str(n + is_won)) for n in held]
        assert ("both draws get likelier" if is_won else "the odds stay the same") in text
        assert f"{'ABC'[play.sender]} sees state {play.state + 1}, draws  {word_name(play.said)}" in text
        wins |= {draw: wins.get(draw, 0) + is_won for draw in draws}
        outcomes.add(is_won)
    assert outcomes == {True, False}


def test_a_lesson_is_told_with_the_students_words_before_and_after():
    frame = frame_at(30, "elg_noise")
    lesson, lines = frame.snapshot.lesson, Painted(frame, "Lessons", (76, 3)).lines
    rows = frame.before.languages[lesson.teachers[0]], frame.before.languages[lesson.student]
    for line, words in zip(lines, [*rows, frame.snapshot.languages[lesson.student]], strict=True):
        assert " ".join(map(word_name, words.tolist())) in line


def test_urns_follow_the_play_from_a_step_until_an_agent_is_chosen():
    session = session_at(10, ROTH_EREV)
    assert "agent A" in Painted(session.frame(0, closely=True), "Urns").title
    session.step_and_log()
    frame = session.frame(0, closely=True)
    assert (
        f"{'ABC'[frame.snapshot.play.sender]} speaks to {'ABC'[frame.snapshot.play.receiver]}"
        in Painted(frame, "Urns").title
    )
    assert "agent B" in Painted(session.frame(1, closely=True), "Urns").title


@pytest.mark.parametrize(
    ("sender", "receiver", "status", "says"),
    [
        ([[1, 1], [1, 1]], [[1, 1], [1, 1]], Status.UNSETTLED, "· no firm word yet"),
        ([[99, 1], [1, 2]], [[99, 1], [1, 99]], Status.UNSETTLED, "· needs word for 2"),
        ([[99, 1], [1, 99]], [[99, 1], [1, 1]], Status.UNSETTLED, "· misreads her mi"),
        ([[1, 99], [1, 99]], [[1, 1], [1, 1]], Status.POOLING, "× pools 1,2 on mi"),
    ],
)
@pytest.mark.parametrize("size", [1e-300, 1, 1.8e306])
def test_an_agents_row_says_what_she_lacks_with_weights_of_any_size(sender, receiver, status, says, size):
    frame = frame_at(1, "roth_erev", states=2)
    urns = Urns(np.arange(2), np.zeros(2), size * np.array(sender), size * np.array(receiver))
    snapshot = replace(frame.snapshot, urns={0: urns}, status=np.array([status]), languages=urns.sender.argmax(1)[None])
    assert standing(snapshot, 0) == says
    for name in "Urns", "Plays":
        assert not re.search("nan|inf", Painted(replace(frame, snapshot=snapshot), name).text)


@given(st.lists(st.lists(st.integers(0, 20), unique=True), max_size=10))
def test_leaders_have_a_colour_each_and_keep_it(rounds):
    colours = {}
    for leaders in rounds:
        before, colours = colours, promoted(colours, leaders)
        assert len(set(colours.values())) == len(colours) <= COLOURS
        assert all(colours[key] == before.get(key, colours[key]) for key in leaders[:COLOURS])


def test_no_two_rows_of_languages_share_a_letter():
    session = session_at(1500, "elg_noise", case=2)
    for _ in range(30):
        session.advance(43)
        letters = [
            line[2] for line in Painted(session.frame(0), "Languages", (40, 5)).lines if re.match(". [a-h]  ", line)
        ]
        assert len(set(letters)) == len(letters) > 0


@pytest.mark.parametrize(("preset", "step"), [("contact", 1500), ("contact", 9000), ("dialects", 200_000)])
def test_a_colour_means_one_word_or_one_language(preset, step):
    frame, canvas = frame_at(step, preset), Canvas(1, 1, LOOKS[0])
    colours = [word_stripe(canvas, frame, word).colour for word in frame.snapshot.words.tolist()]
    colours += [language_stripe(canvas, frame, language).colour for language in frame.language_colours]
    assert len(set(colours)) == len(colours) > 3


def test_no_word_looks_larger_in_an_urn_than_it_is():
    frame = frame_at(400, {"model": "signaling", "invention": "force", "states": 8, "agents": 5})
    urns = frame.snapshot.urns[0]
    for state in range(8):
        canvas = Canvas(12, 1, LOOKS[0])
        sender_bar(canvas, frame, Region(0, 0, 12, 1), urns, state)
        shown = np.where(canvas.cells[GLYPH] == ord("█"), canvas.cells[FRONT], canvas.cells[BACK])
        for word, balls in zip(urns.words.tolist(), urns.sender[state], strict=True):
            assert (shown == word_stripe(canvas, frame, word).colour).sum() <= 12 * balls / 10 + 1
    assert (Painted(frame, "Languages", (38, 6)).canvas.cells[BACK] == LOOKS[0].background).all()


def test_what_is_cut_says_so():
    assert "first 11 of 64 states" in Painted(frame_at(9, ROTH_EREV, states=64), "Languages", (38, 6)).legend
    assert "+6 more agents" in Painted(frame_at(9, "memory"), "Languages", (38, 6)).text
    assert "+2 more" in Painted(frame_at(9, "memory"), "Trends", (38, 5)).legend
    assert "3 of 6 shown" in Painted(frame_at(9, "elg_noise"), "Matrices", (44, 7)).legend


@given(st.integers(1, 99), st.integers(1, 99), st.integers(12, 80), st.integers(3, 30), st.sampled_from(LOOKS))
def test_matrices_always_have_labels(rows, columns, width, height, look):
    canvas = Canvas(width, height, look)
    draw_matrix(canvas, Region(0, 0, width, height), np.zeros((rows, columns)), numbered(rows), ["k"] * columns)
    lines = [canvas.strip(y).text for y in range(height)]
    labels = [line[:2].strip(" ·") for line in lines[1:]]
    assert "k" in lines[0] and "1" in labels and str(rows) in labels


@given(st.integers(0, 10_000), st.integers(25, 90), st.booleans())
def test_a_mark_never_spoils_a_number_on_the_axis(mark, width, is_log):
    canvas = Canvas(width, 1, LOOKS[0])
    Timeline(10_000, [mark], is_log).draw_axis(canvas, 0, 0, width)
    labels = re.findall(r"[^─ ▲]+", canvas.strip(0).text)
    assert "▲" in canvas.strip(0).text and "10k" in labels
    assert set(labels) <= {"0", "10", "100", "1k", "2.5k", "5k", "7.5k", "10k"}


def test_a_leader_stays_in_sight_in_16_colours():
    canvas, stripes = Canvas(10, 4, LOOKS[2]), [charts.Stripe("", 0x55FF55), charts.Stripe("", 0xAAAAAA, "▒")]
    charts.stream(canvas, Region(0, 0, 10, 4), np.array([[0.1] * 10, [0.9] * 10]), stripes, leader=0)
    assert canvas.strip(3).text == "█" * 10


def test_caption_and_trends_give_one_number():
    session = session_at(0, "elg_noise", case=2)
    for _ in range(20):
        session.advance(211)
        frame = session.frame(0)
        assert f" {Painted(frame, 'Trends').lines[1].split()[0]} of 5" in narrate(frame)


def test_the_history_has_a_batchs_early_points_at_full_speed():
    frame = frame_at(10**5, {"model": "signaling", "invention": "force", "states": 8, "max_steps": 10**6})
    assert [point.step for point in frame.points] == series_steps(10**5, None).tolist()
    low, high = Timeline(100).extremes(np.array([0.0, 1, 2, 100]), np.array([0.0, 9, 1, 1]), 10)
    assert (low[0], high[0], high[1]) == (0, 9, 1)


@pytest.mark.parametrize(
    ("keys", "optimum"),
    [({}, 1), ({"messages": 2}, 2 / 3), ({"noise": 0.3}, 0.8), ({"messages": 1, "prior": [2, 1, 1]}, 0.5)],
)
def test_the_optimum_is_what_learning_tends_to(keys, optimum):
    frame = frame_at(10**5, {"model": "signaling", "network": "pair", "max_steps": 10**5, "gamma": 0.1} | keys)
    assert frame.view.trends(frame.snapshot)[0].references == pytest.approx({"chance": 1 / 3, "optimum": optimum})
    assert max(point.measures["expected_success"] for point in frame.points) == pytest.approx(optimum, abs=0.02)


def test_unsettled_agents_lean_and_a_run_that_was_too_short_says_so():
    frame = frame_at(300_000, "dialects", agents=10_000)
    is_one_to_one = [len(set(words)) == 3 for words in frame.snapshot.languages.tolist()]
    assert (frame.leanings.rank >= 0).tolist() == is_one_to_one and len(frame.language_colours) == 6
    assert len(np.unique(Painted(frame, "Map").canvas.cells[BACK])) >= 7
    assert "too soon" in narrate(frame) and "30 times each" in narrate(frame)
    assert "too soon" not in narrate(frame_at(300_000, "dialects"))


def test_the_map_draws_links_where_they_can_be_told_apart_and_marks_hubs():
    frame = frame_at(0, "own_network")
    assert sorted(frame.prepared.degrees[frame.prepared.hubs].tolist()) == [10, 12, 16, 17]
    roomy, tight = Painted(frame, "Map", (76, 18)), Painted(frame, "Map", (28, 6))
    assert len(re.findall(r"\(.\)", roomy.text)) == 4 and len(re.findall("[·◆]", roomy.text)) == 34
    assert re.search("[\u2801-\u28ff]", roomy.text) and not re.search("[\u2801-\u28ff]", tight.text)


def test_rival_groups_get_a_census_and_an_ending_that_counts_those_who_lean():
    frame = frame_at(200_000, "minority", **{"rebels.share": 0.36})
    assert "Census" in [panel.NAME for panel in frame.view.panels]
    speakers = frame.census.speakers[0]
    assert frame.snapshot.converged and speakers < 25  # a stop that fired did not cut the run short
    assert f"{speakers} of 50 agents. The other {50 - speakers} lean towards it." in narrate(frame)


def test_the_map_and_languages_show_who_is_in_which_group():
    groups = {"old": {"agents": 7, "language": [0, 1, 2], "learns": False}, "new": {"language": [1, 2, 0]}}
    frame = frame_at(0, {"model": "signaling", "network": "lattice", "agents": 36, "groups": groups})
    on_map, listed = Painted(frame, "Map", (60, 18)), Painted(frame, "Languages", (60, 8))
    marked = [divmod(place, 61) for place, glyph in enumerate(on_map.text) if glyph == "■"]
    members = set(np.flatnonzero(frame.snapshot.groups == 0).tolist())
    assert {y // 3 * 6 + x // 10 for y, x in marked} | (members & {frame.agent}) == members
    assert "■ old" in on_map.legend and "■ old" in listed.legend
    assert re.search(r"ku +mi +zo +7 ■ 7", listed.text) and listed.text.count("■") == 1


@pytest.mark.parametrize(("model", "panel"), [("signaling", "Plays"), ("elg", "Lessons")])
def test_a_newcomer_is_not_taken_for_one_who_has_learnt(model, panel):
    def told(turnover):
        session, texts = session_at(0, {"model": model, "agents": 3, "turnover": turnover}), []
        for _ in range(60):
            session.step_and_log()
            texts.append(Painted(session.frame(0, closely=True), panel, (76, 3)).text)
        return sum("newcomer" in text for text in texts)

    assert told(0.5) > told(1e-9) == 0


def test_a_rules_own_keys_come_first_for_nudging():
    keys = view_of(tuisig.load({"model": "signaling", "rule": "q_learning"}).cases[0]).main_keys
    assert keys[:2] == ["rate", "temperature"] and keys[-1] == "turnover"
