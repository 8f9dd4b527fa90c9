"""Recordings show what the screen would, and are the same each time."""

import io
import json
from pathlib import Path

import numpy as np
import pyte
import pytest
from PIL import Image, ImageSequence

from tuisig.commands.record import record
from tuisig.errors import InputError
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.look import look_for
from tuisig.tui.record.formats import write_gif
from tuisig.tui.record.glyphs import HEIGHT, LEVELS, WIDTH, ink_of
from tuisig.tui.record.pixels import image_of

TOUR = """\
model: signaling
sweep: {beta: [0, 1]}
tour:
  - {caption: Größe 言葉 first, to: 300, seconds: 0.5, wait: true}
  - {caption: Second, to: 900, seconds: 0.4, versus: beta=1}
  - {caption: Third, seconds: 2}
"""


def recorded(out, size="80x24", scene=None):
    Path("tour.yaml").write_text(TOUR, encoding="utf-8")
    record("tour.yaml", Path(out), size, scene, light=False, trust=False)
    return Path(out)


def pixels(image):
    return np.asarray(image.convert("RGB"), int)


def test_a_gif_lasts_as_long_as_its_tour_and_its_changes_add_up_to_the_last_frame(cwd):
    assert recorded("one.gif").read_bytes() == recorded("two.GIF").read_bytes()
    with Image.open("one.gif") as gif, Image.open(recorded("last.png")) as still:
        assert gif.size == (80 * WIDTH, 24 * HEIGHT) and gif.info["loop"] == 0
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 2900
        gif.seek(gif.n_frames - 1)
        assert (pixels(gif) == pixels(still)).all()


def test_a_busy_screen_gets_fewer_frames_and_no_larger_file():
    def noise():
        random = np.random.default_rng(1)
        for _ in range(100):
            canvas = Canvas(30, 10, look_for(True, 2**24, False))
            canvas.block(0, 0, random.integers(ord("a"), ord("z"), (4, 30)), canvas.look.text)
            yield canvas

    file = io.BytesIO()
    write_gif(file, noise())
    assert file.tell() < 3e6 * (30 * 10 * 10) / (100 * 30 * 30) + 10_000  # two frames may overshoot
    with Image.open(file) as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        assert 10 < len(durations) < 100 and sum(durations) == 10_000
        gif.seek(gif.n_frames - 1)
        assert (pixels(gif) == pixels(image_of([*noise()][-1].cells))).all()


def test_an_asciicast_plays_on_a_terminal(cwd):
    header, *events = map(json.loads, recorded("tour.cast").read_text(encoding="utf-8").splitlines())
    assert header == {"version": 2, "width": 80, "height": 24}
    screen, seen = pyte.Screen(80, 24), {}
    for seconds, _, text in events:
        pyte.Stream(screen).feed(text)
        seen[seconds] = "\n".join(screen.display)
    assert list(seen) == [tenths / 10 for tenths in (*range(10), 29)]
    assert "Größe 言葉 first" in seen[0] and "play 300" in seen[0.4]
    assert all(text in seen[2.9] for text in ("Third", "play 900", "beta=0", "beta=1"))
    assert seen[2.9].endswith("╯")


def test_one_scene_alone(cwd):
    text = recorded("scene.cast", scene=2).read_text(encoding="utf-8")
    assert "Second" in text and "first" not in text and "Third" not in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "tour.mp4"}, "must end in .gif, .cast, .png"),
        ({"out": "nowhere/tour.gif"}, "there is no folder nowhere"),
        ({"size": "1920x1080"}, "from 60x18 to 300x100"),
        ({"size": "big"}, "COLUMNSxROWS"),
        ({"scene": 4}, "scenes are 1 to 3"),
    ],
)
def test_bad_options_write_nothing(cwd, options, message):
    with pytest.raises(InputError, match=message):
        recorded(**{"out": "tour.gif"} | options)
    assert [path.name for path in cwd.iterdir()] == ["tour.yaml"]


def test_shapes_leave_no_seams():
    full = LEVELS - 1
    for one, other in "▀▄", "▌▐", "▚▞", "▇▔":
        assert (ink_of(one, False) + ink_of(other, False) == full).all()
    for corner in "╭╰┌├":
        assert (ink_of(corner, False)[:, -1] > 1).tolist() == (ink_of("─", False)[:, 0] == full).tolist()
    for corner in "╭╮┐┬":
        assert (ink_of(corner, False)[-1] == ink_of("│", False)[0]).all()
    top_left, bottom_right = np.argwhere(ink_of("⠁", False)), np.argwhere(ink_of("⢀", False))
    assert (top_left < (HEIGHT / 4, WIDTH / 2)).all() and (bottom_right >= (HEIGHT * 3 / 4, WIDTH / 2)).all()


def test_past_the_palette_rare_colours_take_the_nearest():
    canvas = Canvas(100, 30, look_for(True, 2**24, False))
    blues = np.arange(600).reshape(6, 100)
    colours = blues // 256 << 8 | blues % 256
    canvas.block(0, 0, np.full(colours.shape, ord("█")), colours)
    found = pixels(image_of(canvas.cells))[::HEIGHT, ::WIDTH]
    assert abs(found[:6, :, 2] - colours % 256).max() <= 2
    assert (found[6:] @ [1 << 16, 1 << 8, 1] == canvas.look.background).all()
