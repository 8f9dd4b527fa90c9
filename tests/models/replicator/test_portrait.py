import numpy as np
import pytest

import tuisig
from tests.models.replicator.test_dynamics import replicator
from tuisig.models.replicator.planes import plane_of
from tuisig.models.replicator.portrait import ON_THE_WAY, POOLING, Portrait, portrait_of
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.look import look_for
from tuisig.tui.engine.session import Session
from tuisig.tui.engine.watch import Watch
from tuisig.tui.narration import narrate

POOLED = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 0]]), np.array([[1, 0, 0], [0, 0.1, 0.9], [0, 1, 0]])


def parameters(**keys):
    return replicator(**keys).cases[0].parameters


def test_the_planes_put_signaling_systems_in_corners_and_pooling_inside():
    square = plane_of(parameters(states=2)).corners
    assert {name: place.tolist() for name, place in square.items()} == {"ku mi": [1, 1], "mi ku": [-1, -1]}
    hexagon = plane_of(parameters())
    corners = np.array([complex(*place) for place in hexagon.corners.values()])
    assert len(set(corners.round(6))) == 6
    np.testing.assert_allclose(corners**6, 1, atol=1e-12)
    assert np.hypot(*hexagon.locate(*POOLED)) < 2 / 3


def test_other_games_have_the_success_with_the_best_partner():
    plane = plane_of(parameters(states=3, messages=2, prior=[5, 3, 2]))
    speaking, hearing = np.array([[1, 0], [0, 1], [0, 1]]), np.array([[0.5, 0.5, 0], [0, 0, 1]])
    assert plane.locate(speaking, hearing) == pytest.approx([0.5 + 0.3, 0.5 * 0.5 + 0.3 * 0.5 + 0.2])


def test_the_endings_are_those_of_the_batch_and_horn_s_rule_has_the_largest_basin():
    results = tuisig.run(tuisig.load("horn", runs=512, record_runs=2))
    for case in results.experiment.cases:
        portrait, runs = portrait_of(case.parameters, case.seed), results.outcomes(case)
        names = np.array(portrait.ending_names)[portrait.endings]
        assert np.array_equal(names == "ku mi", runs["horn"]) and np.array_equal(names == "mi ku", runs["opposite"])
        assert runs["horn"].sum() > 1.3 * runs["opposite"].sum()
        assert set(portrait.endings[portrait.sample(2)]) == set(portrait.endings)
    assert len(results.figure("portrait").axes) == 3


def test_the_flow_is_the_mean_direction_where_paths_agree():
    rightwards = np.column_stack([np.linspace(-0.9, -0.1, 9), np.full(9, 0.5)])
    upwards = np.column_stack([np.full(9, 0.5), np.linspace(-0.9, -0.1, 9)])
    paths = np.array([rightwards, rightwards, upwards, upwards[::-1], upwards, upwards[::-1]])
    places, directions = Portrait(plane_of(parameters(states=2)), 8, paths, np.zeros(6, int)).flow(2, 2)
    np.testing.assert_allclose([places, directions], [[[-0.5, 0.5]], [[1, 0]]])


def test_a_path_that_is_cut_short_is_not_called_pooling():
    early, late = (portrait_of(parameters(max_steps=steps)).ending_shares for steps in (12, 1000))
    assert early[POOLING] < late[POOLING] and early[ON_THE_WAY] > 0.5 and late[ON_THE_WAY] == 0


def test_the_work_is_bounded():
    assert portrait_of(parameters(max_steps=10**12)).steps < 10**5
    assert portrait_of(parameters(states=1024, form="behavioural")).steps == 0


def test_the_table_has_the_commonest_choices():
    experiment = replicator(states=3, messages=2, max_steps=5, runs=10)
    table, snapshot = tuisig.run(experiment).strategies, tuisig.simulate(experiment, run=9).advance().snapshot()
    last = {name: column[-5:].tolist() for name, column in table.items()}
    assert (last["role"], last["given"]) == (["sender"] * 3 + ["receiver"] * 2, ["1", "2", "3", "ku", "mi"])
    words, states = snapshot.speaking.argmax(axis=1), snapshot.hearing.argmax(axis=1)
    assert last["choice"] == [*(("ku", "mi")[word] for word in words), *map(str, states + 1)]
    assert last["share"] == [*snapshot.speaking.max(axis=1), *snapshot.hearing.max(axis=1)]


def last_frame(experiment):
    session = Session(Watch.opening(experiment))
    session.advance(session.watch.case.parameters.max_steps)
    return session.frame(0)


def painted(frame, width, height, colours=2**24):
    texts = {}
    for kind in frame.view.panels:
        canvas = Canvas(width, height, look_for(True, colours, False))
        kind(1).paint(canvas, frame)
        texts[kind.NAME] = "\n".join(canvas.strip(y).text for y in range(height))
    return texts


@pytest.mark.parametrize("form", ["two_populations", "one_population"])
def test_the_panels_name_the_system_that_has_evolved(form):
    frame = last_frame(replicator(form=form, max_steps=300))
    said = frame.snapshot.speaking.argmax(axis=1)
    words, texts = " ".join(("ku", "mi", "zo")[word] for word in said), painted(frame, 70, 20)
    assert f"evolved: {words}." in narrate(frame)
    assert words in texts["Senders"]
    assert " ".join(map(str, said.argsort() + 1)) in texts["Receivers"]
    lines = texts["Portrait"].splitlines()
    marker, name = (
        next((y, line.index(text)) for y, line in enumerate(lines) if text in line) for text in ("●", words)
    )
    assert abs(marker[0] - name[0]) == 1 and abs(marker[1] - name[1]) < len(words)


def test_the_caption_names_the_states_that_pool():
    assert "States 2 and 3 share the word mi." in narrate(last_frame(tuisig.load("replicator_basins")))
    assert "No word has come to mean state 2." in narrate(last_frame(tuisig.load("replicator_basins", watch_case=2)))


@pytest.mark.parametrize(
    "keys",
    [
        {"states": 1},
        {"states": 2, "costs": [0, 1]},
        {"states": 100, "messages": 1},
        {"states": 4, "messages": 2, "form": "one_population"},
        {"states": 12, "form": "behavioural", "time": "continuous"},
    ],
)
def test_any_game_can_be_drawn_at_any_size(keys):
    frame = last_frame(replicator(max_steps=8, **keys))
    for width, height, colours in (1, 1, 0), (28, 5, 16), (30, 40, 0), (120, 6, 256):
        texts = painted(frame, width, height, colours)
        assert ("●" in texts["Portrait"]) == (width > 1)


def test_the_report_s_portrait_has_the_parameters_after_the_last_change():
    figure = tuisig.run(tuisig.load("replicator_mutation", runs=1)).figure("portrait")
    mutation, none = ([text.get_text() for text in axes.get_legend().get_texts()] for axes in figure.axes)
    assert "pooling 0%" in mutation and "pooling 0%" not in none
