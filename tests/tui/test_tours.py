"""Tours: their mistakes, their captions, and their keys."""

from pathlib import Path

import pytest

import tuisig
from tests.tui.driving import Viewer, synchronous
from tuisig.errors import InputError
from tuisig.experiment.saving import experiment_files
from tuisig.tui.app import LiveApp
from tuisig.tui.screens.run import RunScreen
from tuisig.tui.tours.bundled import FOLDER, open_tour, tour_paths
from tuisig.tui.tours.screen import TourScreen

HEAD = """\
model: signaling
max_steps: 5000
cases: [{name: gentle}, {name: strict, beta: 1, gamma: 1, stop: perfect}]
tour:
"""


def tour_of(*scenes):
    """Its first scene is on line 5."""
    Path("mine.yaml").write_text(HEAD + "".join(f"  - {{{scene}}}\n" for scene in scenes), encoding="utf-8")
    tour = open_tour("mine.yaml")
    tour.rehearse()
    return tour


@pytest.mark.parametrize("name", tour_paths())
def test_bundled_captions_are_true(name):
    tour = open_tour(name)
    tour.rehearse()
    assert sum(bool(cue.scene.shows) for cue in tour.cues) >= 2
    assert all(cue.end == cue.scene.to for cue in tour.cues if isinstance(cue.scene.to, int))


def test_every_bundled_file_is_played():
    assert set(FOLDER.iterdir()) == set(tour_paths().values())


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ("captoin: Hello", "captoin: a scene has no such key. Its keys are caption, to,"),
        ("to: soon", "to: must be a step such as 20_000, or end; found 'soon'"),
        ("to: 50", "to: an earlier scene ends at 100"),
        ("to: 6000", r"to: 6_000 is past max_steps \(5_000\)"),
        ("seconds: 0", "seconds: must be a number above 0"),
        (f"caption: {'long ' * 100}", "caption: must be text of at most 300"),
        ("zoom: true", "zoom: needs a panel"),
        ("panel: map", "panel: there is no panel map here; there are 1 urns"),
        ("agent: D", "agent: there is no agent D; the agents are A to C"),
        ("case: strcit", "case: There is no case 'strcit'.* Did you mean strict?"),
        ("versus: gentle", "versus: gentle is the case on screen"),
        ("shows: lots", "shows: must be a test such as"),
        ("shows: prefect == 1", "shows: prefect is not measured here. Did you mean perfect?"),
        ("shows: versus.perfect == 1", "shows: versus.perfect is not measured here"),
        ("shows: steps > 100", "shows: steps > 100 is not true at the scene's end, where steps is 100"),
    ],
)
def test_a_mistake_names_its_line(cwd, scene, message):
    with pytest.raises(InputError, match=f"^mine.yaml, line 6: {message}"):
        tour_of("to: 100", scene)


@pytest.mark.parametrize(
    ("name", "message"), [(2, "a case's number. Write states=2 or states=4"), (3, "3 is a value. Write states=3")]
)
def test_a_swept_value_is_not_taken_for_a_cases_number(cwd, name, message):
    text = f"model: signaling\nsweep: {{states: [2, 3, 4]}}\ntour: [{{case: {name}}}]\n"
    Path("mine.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"line 3: case: .*{message}"):
        open_tour("mine.yaml")


def test_scenes_carry_on_from_each_other(cwd):
    tour = tour_of(
        "to: 100, agent: b, panel: 1",
        "caption: 1984",
        "to: 200, versus: strict, shows: versus.beta > beta",
        "to: 300, panel: Trends",
        "versus: null",
        "to: 50, run: 2, versus: 1",
        "to: end, case: strict, shows: perfect == 1",
    )
    stop = tuisig.simulate("mine.yaml", case=1, run=2).advance().step
    assert stop < 5000
    assert [([(w.case.index, w.run) for w in cue.watches], cue.start, cue.end) for cue in tour.cues] == [
        ([(0, 0)], 0, 100),
        ([(0, 0)], 100, 100),
        ([(0, 0), (1, 0)], 100, 200),
        ([(0, 0), (1, 0)], 200, 300),
        ([(0, 0)], 300, 300),
        ([(0, 2), (1, 2)], 0, 50),
        ([(1, 2)], 0, stop),
    ]
    assert {cue.agent for cue in tour.cues} == {1}
    assert [cue.panel for cue in tour.cues[:4]] == ["Urns", "", "", "Trends"]
    assert tour.cues[1].scene.caption == "1984"


def test_a_tour_survives_saving_and_changes_no_run(cwd):
    experiment = tour_of('caption: "Look: #1, [ku]", to: 4000, versus: strict', "versus: null, wait: true").experiment
    Path("saved.yaml").write_bytes(experiment_files(experiment)["experiment.yaml"])
    assert tuisig.load("saved.yaml").setup.tour == experiment.setup.tour
    assert tuisig.load(experiment, tour=[]).fingerprint == experiment.fingerprint
    assert tuisig.load(experiment, max_steps=10).setup.tour  # a batch may be shorter than the tour


def test_code_needs_consent(cwd):
    Path("rule.py").write_text("def learn(weights, chosen, payoff):\n    weights[chosen] += payoff\n")
    Path("own.yaml").write_text("model: signaling\nrule: rule.py\ntour: [{to: 10}]\n")
    with pytest.raises(InputError, match="--trust"):
        open_tour("own.yaml")
    assert len(open_tour("own.yaml", trust=True)) == 1


def test_a_preset_with_no_tour_has_one_scene():
    tour = open_tour("pooling_cure")
    tour.rehearse()
    assert [(cue.start, cue.end) for cue in tour.cues] == [(0, 6000)]


@synchronous
async def test_tours_play_by_themselves_and_exit(cwd):
    tours = [tour_of("to: 20, seconds: 0.1", f"to: {end}, seconds: 0.1, versus: strict") for end in (300, 500)]
    screen = TourScreen(tours)
    app = LiveApp(screen)
    await app.run_async(headless=True)
    assert app.return_code == 0 and screen.error is None
    assert screen.frames[0].snapshot.measures == tuisig.simulate("mine.yaml").advance(500).snapshot().measures


@synchronous
async def test_keys_wait_pause_and_move_between_scenes(cwd):
    screen = TourScreen(
        [
            tour_of(
                'caption: "[b]One[/b]", to: 100, seconds: 0.1, wait: true',
                "caption: Two, to: 4000, seconds: 600",
                "caption: Three, panel: trends, zoom: true, wait: true",
            )
        ]
    )
    async with LiveApp(screen).run_test(size=(80, 24)) as pilot:
        viewer = Viewer(pilot)
        await viewer.sees("waiting")
        assert "[b]One[/b]" in viewer.text and "play 100" in viewer.text
        await viewer.press("space")
        await viewer.sees("Two")
        await viewer.press("space")
        await viewer.sees("paused")
        await viewer.press("right")
        await viewer.sees("Three")
        assert "play 4,000" in viewer.text and "Urns" not in viewer.text
        await viewer.press("left", "left")
        await viewer.sees("waiting")
        await viewer.sees("play 100")
        await viewer.press("e")
        await viewer.until(lambda: isinstance(pilot.app.screen, RunScreen) and pilot.app.screen.step == 100)
        await viewer.press("escape")
        await viewer.sees("[b]One[/b]")
