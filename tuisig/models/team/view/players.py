"""Every player's urns, in a row from the state to the action."""

from typing import Any

from textual.geometry import Region

from tuisig.analysis.wording import number
from tuisig.core.arrays import Reals
from tuisig.core.words import word_name
from tuisig.models.team.parameters import Team
from tuisig.models.team.snapshot import TeamSnapshot
from tuisig.models.team.view.words import stripe, write_words
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.panels.base import Panel, fitting

GAP = 3  # between players
LEAST_WIDTH = 12  # of a player
HEAD = 2  # lines above the urns


class PlayersPanel(Panel):
    """A play runs from left to right. Each player has an urn for each thing that she may see or hear, and draws a
    ball from it: the wider a word, the likelier she is to say it. The receiver's urns give his chance of each action.

    ▸ marks the urns of the last play, and the bottom line says what each player drew. When paused, it also has her
    balls of that kind before and after the play.
    """

    NAME = "Players"

    def labels(self, frame: Any) -> tuple[str, str]:
        return "from state to action", "▸ urns of the last play" if frame.snapshot.play else ""

    def paint(self, canvas: Canvas, frame: Any) -> None:
        p: Team = frame.snapshot.parameters
        shown = _players_that_fit(p, canvas.width)
        self.note = f"{len(shown)} of {len(p.players)} players" if len(shown) < len(p.players) else ""
        labels = [_label_width(p, player) for player in shown]
        room = (canvas.width - GAP * (len(shown) - 1) - sum(labels)) // len(shown)
        if room < 1:
            canvas.text(0, 0, "No room for these urns.", canvas.look.dim)
            return
        has_draws = canvas.height > HEAD + min(max(player.urns for player in p.players), 4)
        x = 0
        for player, label in zip(shown, labels, strict=True):
            box = Region(x, 0, label + room, canvas.height - 1 if has_draws else canvas.height)
            canvas.text(x, 0, p.players[player].name, canvas.look.text + BOLD, room=box.width)
            _paint_urns(canvas, frame.snapshot, player, box, label)
            if has_draws:
                _write_draw(canvas, frame, player, box)
            if player != shown[-1]:
                link = "…" if player + 1 not in shown else "+" if player + 1 < p.senders else "→"
                canvas.text(box.right + 1, 0, link, canvas.look.dim)
            x = box.right + GAP


def _players_that_fit(p: Team, width: int) -> list[int]:
    """The first ones, and the receiver."""
    receiver = len(p.players) - 1
    shown = list(range(receiver + 1))
    while len(shown) > 2 and sum(max(LEAST_WIDTH, _label_width(p, i) + 6) + GAP for i in shown) - GAP > width:
        del shown[-2]
    return shown


def _label_width(p: Team, player: int) -> int:
    """With the pointer before it and a space after it."""
    if player < p.senders:
        return len(str(p.states)) + 2
    last_urn = p.players[player].urns - 1
    words = p.words_heard(player, last_urn)
    padding = 2 if len(words) == 1 else 0
    return sum(len(word_name(word)) for word in words) + padding + 2


def _paint_urns(canvas: Canvas, snapshot: TeamSnapshot, player: int, box: Region, label: int) -> None:
    look, p, weights = canvas.look, snapshot.parameters, snapshot.urns[player]
    lines = max(box.height - HEAD, 1)
    count = fitting(len(weights), lines)
    pitch = 1 if count < len(weights) else min((lines + 1) // count, 4)
    tall = max(1, pitch - 1)
    x, width = box.x + label, box.width - label
    canvas.text(box.x, 1, "sees" if player < p.senders else "hears", look.dim, room=box.width)
    chances = weights[:count] / weights[:count].sum(axis=1, keepdims=True)
    for urn in range(count):
        bar = Region(x, HEAD + urn * pitch, width, tall)
        y = bar.y + (tall - 1) // 2
        if snapshot.play and snapshot.play.urns[player] == urn:
            canvas.text(box.x, y, "▸", look.accent + BOLD)
        if player < p.senders:
            canvas.right(x - 1, y, str(urn + 1))
        else:
            words = p.words_heard(player, urn)
            write_words(canvas, box.x + 1, y, words, padding=1 if len(words) == 1 else 0)
        if player < len(p.players) - 1:
            charts.bar(canvas, bar, chances[urn], [stripe(canvas, p.word(player, k)) for k in range(p.messages)])
        else:
            _paint_actions(canvas, bar, chances[urn], is_first=urn == 0)
    if count < len(weights):
        canvas.text(box.x, HEAD + count, f"+{len(weights) - count:,} more", look.dim, room=box.width)


def _paint_actions(canvas: Canvas, box: Region, chances: Reals, is_first: bool) -> None:
    """One of the receiver's urns. The first has the actions' numbers above it."""
    actions = len(chances)
    cell = box.width // actions
    charts.heat(canvas, Region(box.x, box.y, cell * actions or box.width, box.height), chances[None])
    if is_first and cell > len(str(actions)):
        for action in range(actions):
            canvas.text(box.x + action * cell + cell // 2, box.y - 1, str(action + 1), canvas.look.dim)
    elif is_first:
        canvas.right(box.x + (cell * actions or box.width), box.y - 1, f"1–{actions}", canvas.look.dim)


def _write_draw(canvas: Canvas, frame: Any, player: int, box: Region) -> None:
    """On the line below her box."""
    snapshot: TeamSnapshot = frame.snapshot
    look, p, play, y = canvas.look, snapshot.parameters, snapshot.play, box.bottom
    if play is None:
        return
    urn, choice = play.urns[player], play.choices[player]
    if player < len(p.players) - 1:
        x = write_words(canvas, canvas.text(box.x, y, "says ", look.dim), y, [p.word(player, choice)])
    else:
        mark, colour = ("✓", look.good) if play.succeeded else ("✗", look.bad)
        x = canvas.text(canvas.text(box.x, y, "picks ", look.dim), y, f"{choice + 1} {mark}", colour + BOLD)
    if frame.before:
        before, after = frame.before.urns[player][urn, choice], snapshot.urns[player][urn, choice]
        is_roomy = box.width >= 30
        change = f"{number(before)} → {number(after)} balls" if is_roomy else f"{after - before:+.2g}"
        canvas.text(x + 1, y, change, look.dim, room=box.right - x)
