"""What all panels share."""

from typing import ClassVar

from textual.content import Content
from textual.message import Message

from tuisig.core.words import NO_WORD, word_name
from tuisig.tui.drawing.canvas import Canvas, Drawn
from tuisig.tui.drawing.charts import Stripe, round_up
from tuisig.tui.engine.frame import Frame
from tuisig.tui.engine.history import COLOURS, Language

LETTERS = "abcdefgh"  # a language goes by the letter of its colour, so that colour is never the only cue


class Panel(Drawn, can_focus=True):
    """Its docstring is its help."""

    NAME: ClassVar[str]

    class AgentChosen(Message):
        def __init__(self, agent: int) -> None:
            super().__init__()
            self.agent = agent

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.frame: Frame | None = None
        self._labels = ("", "")

    def show(self, frame: Frame | None) -> None:
        self.frame = frame
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        detail, legend = self.labels(self.frame) if self.frame else ("", "")
        labels = " · ".join(filter(None, [f"{self.number} {self.NAME}", detail])), legend
        if labels != self._labels:
            self._labels = labels
            self.border_title, self.border_subtitle = Content(labels[0]), Content(legend) if legend else None
        if self.frame:
            self.paint(canvas, self.frame)

    def labels(self, frame: Frame) -> tuple[str, str]:
        """What follows the name on the top border, and the legend on the bottom one."""
        return "", ""

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        raise NotImplementedError


def agent_name(frame: Frame, agent: int) -> str:
    return frame.snapshot.parameters.agent_name(agent)


def word_stripe(canvas: Canvas, frame: Frame, word: int) -> Stripe:
    if word == NO_WORD:
        return Stripe("", canvas.look.dim, "░")
    look, index = canvas.look, frame.word_colours.get(word, word % COLOURS)
    is_faded = "force" in frame.snapshot.measures and word not in frame.word_colours
    return Stripe(
        word_name(word), look.tint(look.word(index), 0.5) if is_faded else look.word(index), look.pattern(index)
    )


def language_stripe(canvas: Canvas, frame: Frame, language: Language) -> Stripe:
    """Languages with few speakers share one grey."""
    colour = frame.language_colours.get(language)
    if colour is None:
        return Stripe("+", canvas.look.dim, "▒")
    return Stripe(LETTERS[colour], canvas.look.word(colour), canvas.look.pattern(colour))


def write_word(canvas: Canvas, frame: Frame, x: int, y: int, word: int) -> int:
    if word == NO_WORD:
        return canvas.text(x, y, " ? ", canvas.look.dim)
    stripe = word_stripe(canvas, frame, word)
    return canvas.chip(x, y, f" {stripe.name} ", stripe.colour)


def time_span(frame: Frame) -> tuple[float, list[int]]:
    """Where the time axis ends, and the steps of changes."""
    p, snapshot = frame.watch.case.parameters, frame.snapshot
    end = snapshot.step if snapshot.finished else min(round_up(max(snapshot.step, 40)), p.max_steps)
    return end, [change.at for change in p.changes]
