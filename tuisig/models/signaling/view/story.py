"""One play from start to end."""

from typing import NamedTuple

import numpy as np
from textual.geometry import Region

from tuisig.core.arrays import Reals
from tuisig.core.words import NO_WORD, word_name
from tuisig.models.signaling.snapshot import Play, SignalingSnapshot, Urns
from tuisig.models.signaling.view.balls import amount, chances, grey, sender_bar, sender_urns
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.drawing.phrases import Phrase, phrase_width, write_phrase
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.stripes import agent_name, word_stripe

SIDE_BY_SIDE = 110  # columns that give each player half
LABEL_WIDTH = 7
LEAST_BAR = 12
COUNT_WIDTH = 11


class Draw(NamedTuple):
    """One type of ball in one urn."""

    balls: float = 0
    chance: float = 0
    has_urn: bool = False

    @classmethod
    def of(cls, urn: Reals | None, slot: int | None) -> "Draw":
        if urn is None or slot is None:
            return cls(has_urn=urn is not None)
        return cls(float(urn[slot]), float(chances(urn)[slot]), True)


def players(frame: PopulationFrame, play: Play, starts_sentence: bool = True) -> tuple[str, str]:
    if frame.snapshot.parameters.network == "pair":
        return ("She", "He") if starts_sentence else ("she", "he")
    return agent_name(frame, play.sender), agent_name(frame, play.receiver)


class Story:
    """All that it says of learning is read from the urns before and after, so it holds under any rule."""

    def __init__(self, canvas: Canvas, frame: PopulationFrame, play: Play) -> None:
        before, after = frame.before, frame.snapshot
        assert isinstance(before, SignalingSnapshot) and isinstance(after, SignalingSnapshot)
        self.canvas, self.frame, self.play = canvas, frame, play
        involved = frame.view.involved(play)
        self.hers = before.urns[involved[0]], after.urns[involved[0]]
        self._his_lexicon = before.urns[involved[-1]], after.urns[involved[-1]]
        self.his = [_receiver_urn(urns, play.heard) for urns in self._his_lexicon]
        slots = [-1 if play.said == NO_WORD else _slot(urns, play.said) for urns in self.hers]
        self.said = [Draw.of(sender_urns(urns)[play.state], slot) for urns, slot in zip(self.hers, slots, strict=True)]
        self.done = [Draw.of(urn, play.action) for urn in self.his]

    def tell(self) -> int:
        """Returns the lines that it took."""
        width, height = self.canvas.width, self.canvas.height
        if height >= 4 and width >= SIDE_BY_SIDE:
            boxes = [Region(x, 0, width // 2 - 2, 3) for x in (0, width // 2 + 2)]
        elif height >= 7:
            boxes = [Region(0, y, width, 3) for y in (0, 4 if height >= 9 else 3)]
        else:
            boxes = [Region(0, y, width, 1) for y in (0, 1)]
        wordings = self._sending(), self._receiving()
        bars_from = max(phrase_width(phrases[1]) for phrases in wordings) + 1
        counts = _count(*self.said), _count(*self.done)
        room = width - bars_from - max(COUNT_WIDTH, *map(len, counts)) - len("  balls")  # for a bar within the line
        for box, phrases, count, draw_urn in zip(boxes, wordings, counts, (self._her_urn, self._his_urn), strict=True):
            aside = f" ({count})" if count else ""
            if box.height > 1:
                counted = [[*phrase, f": {count} balls" if count else ""] for phrase in phrases]
                write_phrase(self.canvas, box.x, box.y, *counted, [*phrases[-1], aside], room=box.width)
                for moment, label in enumerate(("before", "after")):
                    self.canvas.text(box.x, box.y + 1 + moment, label, self.canvas.look.dim)
                    draw_urn(Region(box.x + LABEL_WIDTH, box.y + 1 + moment, box.width - LABEL_WIDTH, 1), moment)
            elif room >= LEAST_BAR:
                write_phrase(self.canvas, 0, box.y, phrases[1])
                draw_urn(Region(bars_from, box.y, room, 1), 0)
                self.canvas.right(width, box.y, f"{count} balls" if count else "")
            else:
                write_phrase(self.canvas, 0, box.y, *([*phrase, aside] for phrase in phrases))
        y = boxes[1].bottom + (height >= 9)
        self._write_outcome(y)
        return y + 1

    def _word(self, word: int) -> Stripe:
        return word_stripe(self.canvas, self.frame, word)

    def _sending(self) -> list[Phrase]:
        """Longest first."""
        play, she, state = self.play, players(self.frame, self.play)[0], self.play.state + 1
        if not play.invented:
            word = self._word(play.said)
            return [
                [f"{she} sees state {state}, and from her urn for it draws ", word],
                [f"{she} sees state {state}, draws ", word],
                [f"{she} sees {state}, draws ", word],
            ]
        new: Phrase = ["a word"] if play.said == NO_WORD else [self._word(play.said)]
        return [
            [f"{she} sees state {state}, draws a black ball, and so invents ", *new],
            [f"{she} sees {state}, draws black: invents ", *new],
            [f"{she} sees {state}, invents ", *new],
        ]

    def _receiving(self) -> list[Phrase]:
        play, he, action = self.play, players(self.frame, self.play)[1], self.play.action + 1
        if not play.known:
            return [
                [f"{he} does not know the word, and guesses action {action}"],
                [f"{he} does not know it, guesses {action}"],
                [f"{he} guesses {action}"],
            ]
        hears: Phrase = [f"{he} {'hears' if play.heard == play.said else 'mishears'} ", self._word(play.heard)]
        return [
            [*hears, f", and from his urn for it draws action {action}"],
            [*hears, f", draws action {action}"],
            [*hears, f", draws {action}"],
        ]

    def _her_urn(self, box: Region, moment: int) -> None:
        sender_bar(self.canvas, self.frame, box, self.hers[moment], self.play.state, counts=True)

    def _his_urn(self, box: Region, moment: int) -> None:
        look, urn = self.canvas.look, self.his[moment]
        if urn is None:
            self.canvas.text(box.x, box.y, "no urn for it", look.dim, room=box.width)
            return
        stripes = [grey(self.canvas, 0.35 + 0.25 * (action % 2)) for action in range(len(urn))]
        stripes[self.play.action] = Stripe("", look.tint(look.text, 0.8))
        noun = "action " if box.width >= 16 * len(urn) else ""
        for action in range(len(urn)) if box.width >= 3 * len(urn) else [self.play.action]:
            stripes[action] = stripes[action]._replace(name=f"{noun}{action + 1}")
        charts.bar(self.canvas, box, chances(urn), stripes, [*map(amount, urn.tolist())])

    def _write_outcome(self, y: int) -> None:
        look, play, effect = self.canvas.look, self.play, self._effect()
        is_won = play.state == play.action
        x = self.canvas.text(0, y, "✓ Right" if is_won else "✗ Wrong", (look.good if is_won else look.bad) + BOLD)
        why = f"action {play.action + 1} {'fits' if is_won else 'does not fit'} state {play.state + 1}"
        write_phrase(self.canvas, x, y, [f": {why}, and {effect}."], [f": {effect}."])

    def _effect(self) -> str:
        play, (she, he) = self.play, players(self.frame, self.play, starts_sentence=False)
        for name, (before, after) in zip((she, he), (self.hers, self._his_lexicon), strict=True):
            if self.frame.snapshot.parameters.turnover and _is_blank(after) and not _is_blank(before):
                return f"a newcomer then replaces {name}"
        if not play.known and self.done[1].has_urn:
            return "both keep the new word" if play.invented else f"{he} adopts the word"
        if play.said == NO_WORD:
            return "the word is dropped"
        if _slot(self.hers[1], play.said) is None:
            return f"{she} forgets {word_name(play.said)}"
        hers, his = (np.sign(round(after.chance - before.chance, 12)) for before, after in (self.said, self.done))
        if hers == his:
            return {1: "both draws get likelier", 0: "the odds stay the same", -1: "both draws get less likely"}[hers]
        moves = {1: "rises", 0: "stays", -1: "falls"}
        return f"her chance {moves[hers]}, his {moves[his]}"


def _is_blank(urns: Urns) -> bool:
    if urns.black.any():
        return len(urns.words) == 0
    return bool((urns.sender == urns.sender[:, :1]).all() and (urns.receiver == urns.receiver[:, :1]).all())


def _slot(urns: Urns, word: int) -> int | None:
    slots = np.flatnonzero(urns.words == word)
    return int(slots[0]) if len(slots) else None


def _receiver_urn(urns: Urns, word: int) -> Reals | None:
    slot = _slot(urns, word)
    return None if slot is None else urns.receiver[slot]


def _count(before: Draw, after: Draw) -> str:
    """With more digits where a small change would not show."""
    if not (before.has_urn or after.has_urn):
        return ""
    old, new = amount(before.balls), amount(after.balls)
    if old == new and f"{before.balls:.5g}" != f"{after.balls:.5g}":
        old, new = f"{before.balls:.5g}", f"{after.balls:.5g}"
    return f"{old} → {new}"
