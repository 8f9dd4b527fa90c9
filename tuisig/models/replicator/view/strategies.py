"""The shares of the senders' and receivers' strategies over time."""

from functools import cache, lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.core.words import word_name
from tuisig.models.replicator.parameters import MOST_TYPES
from tuisig.models.replicator.snapshot import ReplicatorSnapshot
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.drawing.look import Look
from tuisig.tui.engine.frame import Frame, Point, Shares
from tuisig.tui.panels.streams import StreamPanel

MOST_KEPT = 40
POOLS = MOST_TYPES  # added to the key of a strategy that pools, which stacks those on top
TINTS = (0.85, 0.47, 0.72, 0.35, 0.6)  # tell neighbouring bands apart


class Role(NamedTuple):
    """Senders or receivers. A strategy takes one option for each decision."""

    decisions: int
    options: int
    is_sender: bool

    def choices(self, strategies: Integers) -> Integers:
        """[strategy, decision]"""
        return strategies[:, None] // self.options ** np.arange(self.decisions)[::-1] % self.options

    def pools(self, strategies: Integers) -> Integers:
        """Whether each uses fewer options than it could."""
        used = 1 + np.count_nonzero(np.diff(np.sort(self.choices(strategies))), axis=1)
        return np.array(used < min(self.decisions, self.options), np.int64)


def roles_of(snapshot: ReplicatorSnapshot) -> tuple[Role, Role]:
    p = snapshot.parameters
    return Role(p.states, p.messages, is_sender=True), Role(p.messages, p.states, is_sender=False)


def leading_shares(snapshot: ReplicatorSnapshot) -> tuple[Shares, ...]:
    """Of senders and receivers. The behavioural form has no whole strategies, so there a key is a cell of P or Q."""
    p, sides = snapshot.parameters, snapshot.shares
    if p.form == "behavioural":
        return tuple(_leaders(side.ravel() / len(side)) for side in (snapshot.speaking, snapshot.hearing))
    if p.form == "one_population":
        pairs = sides[0].reshape(p.messages**p.states, -1)
        sides = pairs.sum(axis=1), pairs.sum(axis=0)
    leaders = zip(roles_of(snapshot), map(_leaders, sides), strict=True)
    return tuple(shares._replace(keys=shares.keys + POOLS * role.pools(shares.keys)) for role, shares in leaders)


def _leaders(shares: Reals) -> Shares:
    keys = np.argpartition(-shares, min(MOST_KEPT, len(shares) - 1))[:MOST_KEPT].copy()
    return Shares(keys, shares[keys], 1)


@cache
def _names(count: int, are_words: bool) -> list[str]:
    return [word_name(index) if are_words else str(index + 1) for index in range(count)]


@lru_cache(maxsize=1024)
def _strategy_stripe(role: Role, key: int, look: Look) -> Stripe:
    pools, strategy = divmod(key, POOLS)
    options, choices = _names(role.options, role.is_sender), role.choices(np.array([strategy]))[0].tolist()
    shade = sum((decision + 1) * choice for decision, choice in enumerate(choices)) % len(TINTS)
    colour = look.tint(look.warm if pools else look.accent, TINTS[shade])
    return Stripe(" ".join(options[choice] for choice in choices), colour, "█▓▒"[shade % 3] if look.shaded else "█")


def _cell_stripe(role: Role, key: int, look: Look) -> Stripe:
    decision, option = divmod(key, role.options)
    name = f"{_names(role.decisions, not role.is_sender)[decision]}→{_names(role.options, role.is_sender)[option]}"
    word, tint = (option, TINTS[decision % 2 * 2]) if role.is_sender else (decision, TINTS[option % len(TINTS)])
    return Stripe(name, look.tint(look.word(word), tint), look.pattern(key))


class StrategiesPanel(StreamPanel):
    SIDE: ClassVar[int]

    def shares(self, point: Point) -> Shares:
        shares: Shares = point.kept.shares[self.SIDE]
        return shares

    def stripes(self, canvas: Canvas, frame: Frame, peaks: dict[int, float]) -> dict[int, Stripe]:
        snapshot = frame.snapshot
        assert isinstance(snapshot, ReplicatorSnapshot)
        stripe = _cell_stripe if snapshot.parameters.form == "behavioural" else _strategy_stripe
        return {key: stripe(roles_of(snapshot)[self.SIDE], key, canvas.look) for key in peaks}

    def labels(self, frame: Frame) -> tuple[str, str]:
        snapshot = frame.snapshot
        assert isinstance(snapshot, ReplicatorSnapshot)
        role = roles_of(snapshot)[self.SIDE]
        if snapshot.parameters.form == "behavioural":
            return "state→word" if role.is_sender else "word→state", self.time_legend(frame)
        decisions = " ".join(_names(role.decisions, not role.is_sender))
        return f"{'words' if role.is_sender else 'states'} for {decisions}", self.time_legend(frame)


class SendersPanel(StrategiesPanel):
    """Each band is a senders' strategy, named by its word for each state, and its thickness is its share. Blue ones
    keep the states apart, and the orange ones above them pool some. Grey is strategies too rare to show.

    In the behavioural form, each state has an equal part of the height, which its words share.
    """

    NAME = "Senders"
    SIDE = 0


class ReceiversPanel(StrategiesPanel):
    """As for the senders, with each strategy named by the state that it takes each word for."""

    NAME = "Receivers"
    SIDE = 1
