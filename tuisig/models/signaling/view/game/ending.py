"""Draws the end of a game: the language, the partner's urns, and the score among those of simulated pairs."""

import numpy as np
from textual.geometry import Region

from tuisig.analysis.wording import number, short
from tuisig.core.arrays import Integers, Reals
from tuisig.models.signaling.view.game.match import PAIRS, Game
from tuisig.models.signaling.view.game.things import Sign, thing, word
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.boxes import boxed
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.prose import write_prose

LANGUAGE_WIDTH = 30


def draw_ending(canvas: Canvas, game: Game, scores: Integers | None) -> None:
    look, p = canvas.look, game.parameters
    y = write_prose(canvas, 0, verdict(game, scores), look.warm + BOLD)
    y = write_prose(canvas, y, _explanation(game), look.text, rows=3 if canvas.height >= 20 else 0)
    rows = max(p.states, p.messages)
    pitch = max(1, min(4, (canvas.height - y - 2) // 2 // rows + (canvas.height >= 20 and rows <= 3)))
    height = 2 + rows * pitch - (pitch > 1)
    with boxed(canvas, Region(0, y, LANGUAGE_WIDTH, height), "the language you made", padding=1) as inside:
        _draw_language(inside, game, pitch)
    region = Region(LANGUAGE_WIDTH, y, canvas.width - LANGUAGE_WIDTH, height)
    _draw_urns(canvas, region, game, pitch)
    region = Region(0, y + height, canvas.width, canvas.height - y - height)
    with boxed(canvas, region, f"scores of {PAIRS:,} pairs of such learners", padding=1) as inside:
        if scores is None:
            inside.text(0, 0, "They are still playing.", look.dim)
        else:
            _draw_scores(inside, game, scores)


def verdict(game: Game, scores: Integers | None) -> str:
    text = f"You scored {game.score} of {len(game.plays)}"
    if scores is None:
        return f"{text}."
    worse, better = (scores < game.score).sum(), (scores > game.score).sum()
    return f"{text}. Of {len(scores):,} simulated pairs, {worse:,} did worse and {better:,} better."


def _explanation(game: Game) -> str:
    urn, ball = ("word", "guess") if game.is_sender else ("thing", "word")
    p, learning = game.parameters, "After each play, its rule could change the balls in that urn."
    if p.rule == "roth_erev" and not (p.beta or p.gamma or p.forgetting):
        learning = f"Each success added {number(p.alpha)} more of the ball that it had drawn."
    return (
        f"Your partner never thought about meaning. It has an urn of balls for each {urn}, and drew a ball at random "
        f"to pick its {ball}. {learning} That is all it does."
    )


def _draw_language(canvas: Canvas, game: Game, pitch: int) -> None:
    """For each thing, the likeliest word and the likeliest guess after that word."""
    look, (sending, receiving) = canvas.look, game.habits()
    for state in range(game.parameters.states):
        message = _favourite(sending[state])
        action = None if message is None else _favourite(receiving[message])
        y = state * pitch
        _write_sign(canvas, 0, y, thing(canvas, state))
        for x, sign_of, index in (10, word, message), (17, thing, action):
            canvas.text(x - 2, y, "→", look.dim)
            _write_sign(canvas, x, y, None if index is None else sign_of(canvas, index))
        canvas.text(25, y, "✓" if action == state else "✗", look.good + BOLD if action == state else look.bad)


def _favourite(weights: Reals) -> int | None:
    best = np.flatnonzero(weights == weights.max())
    return int(best[0]) if len(best) == 1 else None


def _write_sign(canvas: Canvas, x: int, y: int, sign: Sign | None) -> None:
    if sign is None:
        canvas.text(x + 1, y, "?", canvas.look.dim)
    else:
        canvas.chip(x, y, f" {sign.name} ", sign.colour)


def _draw_urns(canvas: Canvas, region: Region, game: Game, pitch: int) -> None:
    """Ball by ball if they are whole and fit, and otherwise to scale."""
    look, urns = canvas.look, game.partner.weights
    urn_sign, ball_sign = (word, thing) if game.is_sender else (thing, word)
    left, across = 8, region.width - 4 - 8 - 10
    room = across * max(1, pitch - 1)
    is_counted = urns.sum(axis=1).max() <= room and (urns == urns.round()).all()
    legend = "each ● is a ball" if is_counted else "to scale"
    with boxed(canvas, region, "your partner's urns", legend, padding=1) as inside:
        for index, urn in enumerate(urns):
            y = index * pitch
            _write_sign(inside, 0, y, urn_sign(canvas, index))
            ends = urn.cumsum() if is_counted else (urn.cumsum() / urn.sum() * room).round()
            for place, ball in enumerate(np.searchsorted(ends, np.arange(ends[-1]), side="right").tolist()):
                sign = ball_sign(canvas, ball)
                glyph = "●" if look.coloured else sign.name[0]
                inside.text(left + place % across, y + place // across, glyph, sign.colour)
            if (best := _favourite(urn)) is not None:
                sign = ball_sign(canvas, best)
                inside.right(inside.width, y, f"{sign.name} {urn[best] / urn.sum():.0%}", sign.colour)


def _draw_scores(canvas: Canvas, game: Game, scores: Integers) -> None:
    """A histogram over all possible scores, with the person's own picked out."""
    look, plays, rows = canvas.look, len(game.plays), canvas.height - 1
    if rows < 1:
        return
    per_bar = -(-(plays + 1) // canvas.width)
    counts = np.bincount(scores // per_bar, minlength=plays // per_bar + 1)
    edges = np.arange(len(counts) + 1) * canvas.width // len(counts)

    def column(score: float) -> int:
        bar = round(score) // per_bar
        return int(edges[bar] + edges[bar + 1] - 1) // 2

    charts.area(canvas, Region(0, 0, canvas.width, rows), (counts / counts.max()).repeat(np.diff(edges)), look.accent)
    canvas.text(0, rows, "─" * canvas.width, look.faint)
    canvas.text(0, rows, "0 ", look.dim)
    canvas.right(canvas.width, rows, f" {short(plays)}", look.dim)
    luck = plays / game.parameters.states
    canvas.text(column(luck) - 1, rows, f" ↑ by luck: {luck:.0f} ", look.dim)
    x, label = column(game.score), f" you: {game.score} "
    for y in range(rows):
        canvas.text(x, y, "┃", look.warm + BOLD)
    start = x + 1 if x + len(label) < canvas.width else x - len(label)
    canvas.text(start, 0, label, look.background + BOLD, look.warm)
