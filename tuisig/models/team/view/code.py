"""The code that has emerged."""

from typing import Any

import numpy as np
from textual.geometry import Region

from tuisig.analysis.wording import percent
from tuisig.models.team.snapshot import TeamSnapshot
from tuisig.models.team.view.words import write_path, write_words
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.panels.base import Panel, fitting

SCORE_WIDTH = 7


class CodePanel(Panel):
    """For each state, the likeliest words, the action that they lead to, and the exact chance that a play in that
    state succeeds. Below, if there is room, are the states that each word stands for. A word that stands for several
    says only part of what the receiver needs.
    """

    NAME = "Code"

    def labels(self, frame: Any) -> tuple[str, str]:
        return "likeliest words", "state → action, success"

    def paint(self, canvas: Canvas, frame: Any) -> None:
        snapshot: TeamSnapshot = frame.snapshot
        p = snapshot.parameters
        speakers = len(p.players) - 1
        pitch = 2 if canvas.height >= 2 * p.states + speakers else 1
        count = fitting(p.states, canvas.height)
        for state in range(count):
            _write_state(canvas, snapshot, state, state * pitch)
        if count < p.states:
            canvas.text(0, count, f"+{p.states - count:,} more states", canvas.look.dim)
        bottom = pitch * (p.states - 1) + 1
        lines_left = canvas.height - bottom
        if lines_left >= speakers:
            top = bottom + 1 if lines_left > speakers else bottom
            pitch = 2 if lines_left >= 2 * speakers else 1
            for player in range(speakers):
                _write_meanings(canvas, snapshot, player, top + player * pitch)


def _write_state(canvas: Canvas, snapshot: TeamSnapshot, state: int, y: int) -> None:
    look, p = canvas.look, snapshot.parameters
    digits, path, success = len(str(p.states)), snapshot.code[state].tolist(), float(snapshot.success[state])
    canvas.right(digits, y, str(state + 1), look.text + BOLD)
    x = write_path(canvas, p, digits, y, path, canvas.width - 2 * digits - SCORE_WIDTH)
    canvas.text(x, y, str(path[-1] + 1), (look.good if path[-1] == state else look.bad) + BOLD)
    canvas.right(canvas.width, y, percent(success))
    left, right = x + digits + 2, canvas.width - SCORE_WIDTH
    if right - left >= 4:
        parts = [charts.Stripe("", look.good, "━"), charts.Stripe("", look.faint, "─")]
        charts.bar(canvas, Region(left, y, right - left, 1), np.array([success, 1 - success]), parts)


def _write_meanings(canvas: Canvas, snapshot: TeamSnapshot, player: int, y: int) -> None:
    p, choices = snapshot.parameters, snapshot.code[:, player]
    canvas.text(0, y, p.players[player].name, canvas.look.dim)
    x = max(len(speaker.name) for speaker in p.players) + 2
    for message in np.unique(choices).tolist():
        *others, last = (str(state + 1) for state in np.flatnonzero(choices == message))
        states = f"{', '.join(others)} or {last}" if others else last
        x = write_words(canvas, x, y, [p.word(player, message)], padding=1)
        x = canvas.text(x, y, f" = {states}  ")
