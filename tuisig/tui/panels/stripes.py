"""The names and colours of agents, words and languages."""

from tuisig.core.words import NO_WORD, word_name
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import COLOURS, Language, PopulationFrame

LETTERS = "abcdefgh"  # a language goes by the letter of its colour, so that colour is never the only cue


def agent_name(frame: PopulationFrame, agent: int) -> str:
    return frame.snapshot.parameters.agent_name(agent)


def word_stripe(canvas: Canvas, frame: PopulationFrame, word: int) -> Stripe:
    if word == NO_WORD:
        return Stripe("", canvas.look.dim, "░")
    look, index = canvas.look, frame.word_colours.get(word, word % COLOURS)
    is_faded = "force" in frame.snapshot.measures and word not in frame.word_colours
    return Stripe(
        word_name(word), look.tint(look.word(index), 0.5) if is_faded else look.word(index), look.pattern(index)
    )


def language_stripe(canvas: Canvas, frame: PopulationFrame, language: Language) -> Stripe:
    """Languages with few speakers share one grey."""
    colour = frame.language_colours.get(language)
    if colour is None:
        return Stripe("+", canvas.look.dim, "▒")
    return Stripe(LETTERS[colour], canvas.look.word(colour), canvas.look.pattern(colour))


def write_word(canvas: Canvas, frame: PopulationFrame, x: int, y: int, word: int) -> int:
    if word == NO_WORD:
        return canvas.text(x, y, " ? ", canvas.look.dim)
    stripe = word_stripe(canvas, frame, word)
    return canvas.chip(x, y, f" {stripe.name} ", stripe.colour)
