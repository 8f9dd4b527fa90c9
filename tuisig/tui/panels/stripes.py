"""The names and colours of agents, words and languages.

Whichever the stream chart follows, words or languages, gets the bright colours, and the other the deep ones.
"""

from tuisig.core.words import NO_WORD, word_name
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import Language, PopulationFrame
from tuisig.tui.engine.colours import COLOURS

LETTERS = "abcdefgh"  # a language goes by the letter of its colour, so that colour is never the only cue


def agent_name(frame: PopulationFrame, agent: int) -> str:
    return frame.snapshot.parameters.agent_name(agent)


def word_stripe(canvas: Canvas, frame: PopulationFrame, word: int) -> Stripe:
    look = canvas.look
    if word == NO_WORD:
        return Stripe("", look.dim, "░")
    if (index := frame.word_colours.get(word)) is not None:
        return Stripe(word_name(word), look.word(index), look.pattern(index))
    if word < COLOURS and not frame.view.follows_words:
        return Stripe(word_name(word), look.deep(word), look.pattern(word))
    return Stripe(word_name(word), look.muted(word), "▓▒"[word % 2] if look.shaded else "█")


def language_stripe(canvas: Canvas, frame: PopulationFrame, language: Language) -> Stripe:
    """Languages with few speakers share one grey."""
    look, index = canvas.look, frame.language_colours.get(language)
    if index is None and language and frame.view.word_is_language and not look.shaded:
        return Stripe("+", look.muted(language[0]))
    if index is None:
        return Stripe("+", look.tint(look.dim, 0.7), "▒")
    is_deep = frame.view.follows_words and not frame.view.word_is_language
    return Stripe(LETTERS[index], look.deep(index) if is_deep else look.word(index), look.pattern(index))


def leaning_stripe(canvas: Canvas, frame: PopulationFrame, language: Language) -> Stripe:
    """For agents who lean towards a language: its colour, fainter."""
    look, stripe = canvas.look, language_stripe(canvas, frame, language)
    if language not in frame.language_colours:
        return Stripe("·", look.tint(look.faint, 0.7), "░")
    return Stripe(stripe.name, look.tint(stripe.colour, 0.42), "░" if look.shaded else "█")


def write_word(canvas: Canvas, frame: PopulationFrame, x: int, y: int, word: int) -> int:
    if word == NO_WORD:
        return canvas.text(x, y, " ? ", canvas.look.dim)
    stripe = word_stripe(canvas, frame, word)
    return canvas.chip(x, y, f" {stripe.name} ", stripe.colour)
