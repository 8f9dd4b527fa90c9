"""Records a tour on a pseudo-terminal as a GIF: python -m tests.gif TOUR FILE"""

import sys
import time
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

import tuisig
from tests.terminal import Terminal
from tuisig.tui.tours.bundled import tours

COLUMNS, ROWS = 100, 30
WIDTH, HEIGHT = 8, 16
FRAME_SECONDS = 0.3
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
# The part of its cell that a block fills, from top to bottom. A font would leave seams.
BLOCKS = {"▀": (0, 8)} | {glyph: (14 - 2 * level, 16) for level, glyph in enumerate("▁▂▃▄▅▆▇█")}


@cache
def cell(glyph, front, back, bold):
    image = Image.new("RGB", (WIDTH, HEIGHT), f"#{back}")
    pen = ImageDraw.Draw(image)
    if glyph in BLOCKS:
        pen.rectangle((0, BLOCKS[glyph][0], WIDTH, BLOCKS[glyph][1] - 1), f"#{front}")
    else:
        font = ImageFont.truetype(FONTS / f"DejaVuSansMono{'-Bold' * bold}.ttf", 14 if glyph in "─│╭╮╰╯" else 13)
        pen.text((WIDTH / 2, 12), glyph, f"#{front}", font, anchor="ms")
    return image


def picture(cells):
    image = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT))
    for place, char in enumerate(cells):
        colours = char.fg.replace("default", "dde3ea"), char.bg.replace("default", "11151c")
        image.paste(cell(char.data, *colours, char.bold), (place % COLUMNS * WIDTH, place // COLUMNS * HEIGHT))
    return image


def record(tour):
    tuisig.simulate(tours()[tour].watch().experiment).advance(1).snapshot()  # compiles
    screens = []
    with Terminal("demo", tour, size=(COLUMNS, ROWS)) as terminal:
        terminal.sees("running")
        due = time.monotonic()
        while terminal.process.poll() is None:
            before = len(terminal.output)
            terminal.pump()
            if time.monotonic() >= due and len(terminal.output) == before:  # between two frames
                screens.append([terminal.screen.buffer[y][x] for y in range(ROWS) for x in range(COLUMNS)])
                due += FRAME_SECONDS
    return screens[:-1]


if __name__ == "__main__":
    pictures = [picture(cells) for cells in record(sys.argv[1])]
    # One palette for all frames, so that each needs to hold only what has changed.
    sample = Image.new("RGB", (COLUMNS * WIDTH, 4 * ROWS * HEIGHT))
    for quarter in range(4):
        sample.paste(pictures[(quarter + 1) * len(pictures) // 4 - 1], (0, quarter * ROWS * HEIGHT))
    palette = sample.quantize(200)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in pictures)
    first.save(sys.argv[2], save_all=True, append_images=rest, duration=round(1000 * FRAME_SECONDS), loop=0)
