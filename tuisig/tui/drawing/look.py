"""Colours and glyphs, for every kind of terminal."""

import colorsys
from dataclasses import dataclass
from functools import cache

import numpy as np
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

# After Okabe and Ito, and Paul Tol: safe for colour-blind people, and light enough for dark text.
WORDS = (0x56B4E9, 0xE69F00, 0x2FBF8F, 0xCC79A7, 0xF0E442, 0xEE7050, 0x9D8CFF, 0xE8E0D0)
# Deep and saturated, for languages beside bright words, or words beside bright languages.
DEEP = (0x2458D6, 0xC2185B, 0x1B7F3B, 0x7B35C9, 0xA84A08, 0x08788A, 0x77770A, 0xA82A9E)
# Just the values that a terminal of 16 colours has.
BASIC_WORDS = (0x00AAAA, 0xFFFF55, 0x55FF55, 0xFF55FF, 0xFF5555, 0x55FFFF, 0xAA5500, 0x00AA00)
BASIC_DEEP = (0xAA00AA, 0x5555FF, 0xAA0000, 0xFFFFFF) * 2  # all that are left; letters tell the rest apart
RAMP_LEVELS = 12
SHADES = "·░▒▓█"
PATTERNS = "█▒▓░▚▞"
_STAND_INS = {
    "#": "█▆▇■",
    "%": "▓",
    "+": "▒╭╮╰╯┌┐└┘",
    ":": "░",
    "/": "▚↗↙",
    "\\": "▞↖↘",
    "=": "▄▅━",
    "_": "▁▂",
    "-": "▃▀─–▔",
    "|": "│┃▏▕▊▎▌▐▉▋▍",
    ".": "·",
    "x": "×✗",
    "v": "✓↓▼",
    ">": "→▶▸≥",
    "<": "←",
    "^": "↑▲",
    "@": "◆",
    "o": "●",
    "~": "…±",
}
PLAIN_GLYPHS = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
PLAIN_GLYPHS |= {0x2800 + dots: "*" if dots.bit_count() > 1 else "." for dots in range(1, 256)}  # braille


@dataclass(frozen=True)
class Look:
    dark: bool
    background: int
    text: int
    dim: int
    faint: int  # tracks and grids
    accent: int
    good: int
    bad: int
    warm: int
    ramp: tuple[int, ...]  # from the background to the brightest
    words: tuple[int, ...]
    shaded: bool  # amounts are shown by glyphs, since colours are few or blocks are not to be had
    coloured: bool
    ink: int = 0x000000  # text on a block, where there are no colours

    def word(self, index: int) -> int:
        return self.words[index % len(self.words)]

    def deep(self, index: int) -> int:
        """A second palette, which shares no colour with `words`."""
        if not self.coloured:
            return self.text
        return (BASIC_DEEP if self.words == BASIC_WORDS else DEEP)[index % len(DEEP)]

    def muted(self, key: int) -> int:
        """One of very many quiet colours, for what has none of its own."""
        return self.faint if self.shaded else _muted(key % 1000, self.dark)

    def ink_on(self, colour: int) -> int:
        if not self.coloured:
            return self.ink
        red, green, blue = colour.to_bytes(3)
        return 0x000000 if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else 0xFFFFFF

    def pattern(self, index: int) -> str:
        return "█" if self.coloured else PATTERNS[index % len(PATTERNS)]

    def tint(self, colour: int, share: float) -> int:
        return colour if self.shaded else _blend(self.background, colour, share)

    def theme(self) -> Theme:
        def css(colour: int) -> str:
            return f"#{colour:06x}"

        names = {"foreground": self.text, "primary": self.accent, "accent": self.accent, "secondary": self.dim}
        names |= {"success": self.good, "error": self.bad, "warning": self.warm}
        names |= dict.fromkeys(("background", "surface", "panel"), self.background)
        variables = {"dim": self.dim, "faint": self.faint, "block-cursor-background": self.accent}
        variables |= {"block-cursor-foreground": self.background, "scrollbar": self.dim}
        return Theme(
            "dark" if self.dark else "light",
            dark=self.dark,
            variables={name: css(colour) for name, colour in variables.items()},
            **{name: css(colour) for name, colour in names.items()},  # type: ignore[arg-type]
        )


@cache
def _muted(key: int, dark: bool) -> int:
    hue = key * 0.381966 % 1  # the golden angle keeps near keys far apart
    lightness = (0.27 if dark else 0.76) + 0.035 * (key % 3)
    return int.from_bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, 0.26))


def _blend(one: int, other: int, share: float) -> int:
    channels = ((one >> shift & 255, other >> shift & 255, shift) for shift in (0, 8, 16))
    return sum(round(a + (b - a) * share) << shift for a, b, shift in channels)


def _ramp(*stops: int) -> tuple[int, ...]:
    places = np.linspace(0, len(stops) - 1.0001, RAMP_LEVELS)
    return tuple(_blend(stops[int(place)], stops[int(place) + 1], place % 1) for place in places)


@cache
def look_for(dark: bool, colours: int, plain: bool) -> Look:
    """`colours` is how many the terminal has: 0 under NO_COLOR."""
    paper, ink = (0x000000, 0xFFFFFF) if dark else (0xFFFFFF, 0x000000)
    if colours == 0:
        grey = 0x999999 if dark else 0x666666
        return Look(dark, paper, ink, grey, grey, ink, ink, ink, ink, (ink,), (ink,), True, False, paper)
    if colours <= 16:  # with no dark grey on black, which some palettes make invisible
        dim, faint, blue, red, warm = (
            (0xAAAAAA, 0xAAAAAA, 0x55FFFF, 0xFF5555, 0xFFFF55)
            if dark
            else (0x555555, 0xAAAAAA, 0x0000AA, 0xAA0000, 0xAA5500)
        )
        return Look(dark, paper, ink, dim, faint, blue, blue, red, warm, (blue,), BASIC_WORDS, True, True)
    if dark:
        # Among 256 colours, a tinted near-black turns navy.
        paper, empty, faint = (0x11151C, 0x1C2330, 0x39424F) if colours > 256 else (0x121212, 0x262626, 0x444444)
        ramp = _ramp(empty, 0x27508A, 0x2F9DB0, 0xF3EFA6)
        return Look(
            dark, paper, 0xDDE3EA, 0x8B96A5, faint, 0x56B4E9, 0x44BB99, 0xEE8866, 0xE69F00, ramp, WORDS, plain, True
        )
    ramp = _ramp(0xECEFF3, 0x9CCBE8, 0x2F7FB8, 0x0B2F5B)
    words = tuple(_blend(colour, 0, 0.1) for colour in WORDS)
    return Look(
        dark, 0xFCFCFA, 0x1C2128, 0x5C6672, 0xC5CBD3, 0x0072B2, 0x007A5A, 0xC04A00, 0xA86A00, ramp, words, plain, True
    )


class PlainGlyphs(LineFilter):
    """Turns all that is drawn into ASCII, borders and scroll bars too."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(PLAIN_GLYPHS), style) for text, style, _ in segments]
