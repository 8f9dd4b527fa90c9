"""Reads urns, and draws one as a bar. Under a user's own rule, the weights may be of any size."""

import numpy as np
from numpy.typing import NDArray
from textual.geometry import Region

from tuisig.core.arrays import Reals
from tuisig.core.words import NO_WORD, word_name
from tuisig.models.signaling.snapshot import SignalingSnapshot, Status, Urns
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.stripes import word_stripe

STATUS_MARKS = {Status.SIGNALING: "✓", Status.POOLING: "×", Status.UNSETTLED: "·"}
MOST_LISTED = 4  # states


def chances(weights: Reals) -> Reals:
    """For each urn along the last axis."""
    largest = weights.max(axis=-1, keepdims=True, initial=0)
    scaled = weights / np.where(largest > 0, largest, 1)  # so that the sum cannot overflow
    return np.array(scaled / np.maximum(scaled.sum(axis=-1, keepdims=True), 1))


def sender_urns(urns: Urns) -> Reals:
    """[state, message], with the black balls last."""
    return np.column_stack([urns.sender, urns.black])


def grey(canvas: Canvas, lightness: float) -> Stripe:
    look = canvas.look
    return Stripe("", look.tint(look.dim, lightness), "▒▓"[lightness < 0.5] if look.shaded else "█")


def amount(balls: float) -> str:
    """Fine enough to show what one play adds."""
    if 100 <= balls < 1e7:
        return f"{balls:,.0f}"
    return f"{balls:.{3 if 1 <= balls < 100 else 2}g}".replace("e+", "e")


def sender_bar(
    canvas: Canvas, frame: PopulationFrame, box: Region, urns: Urns, state: int, counts: bool = False
) -> None:
    """Words that are narrower than a cell go together in grey, so that none looks larger than it is."""
    balls = np.append(urns.sender[state], urns.black[state])
    shares = chances(balls)
    is_shown = shares * box.width >= 0.75
    if np.count_nonzero(shares[~is_shown]) == 1:
        is_shown = shares > 0
    stripes = [word_stripe(canvas, frame, word) for word in urns.words[is_shown[:-1]].tolist()]
    if is_shown[-1]:
        stripes.append(word_stripe(canvas, frame, NO_WORD)._replace(name="black"))
    details = [*map(amount, balls[is_shown].tolist()), ""] if counts else []
    shares = np.append(shares[is_shown], 1 - shares[is_shown].sum())
    charts.bar(canvas, box, shares, [*stripes, grey(canvas, 0.6)], details)


def standing(snapshot: SignalingSnapshot, agent: int) -> str:
    """Her status, or what keeps her from signaling."""
    from tuisig.models.signaling.judging import FIRM  # here, because it imports numba

    status = Status(snapshot.status[agent])
    if status == Status.SIGNALING or agent not in snapshot.urns:
        return f"{STATUS_MARKS[status]} {status.name.lower()}"
    urns, language = snapshot.urns[agent], snapshot.languages[agent]
    says = chances(sender_urns(urns))[:, :-1]
    is_firm = says.max(axis=1, initial=0) > FIRM
    if status == Status.POOLING:
        word = np.bincount(language[is_firm]).argmax()
        return f"× pools {_listed(is_firm & (language == word))} on {word_name(int(word))}"
    is_lacking = (says * (chances(urns.receiver) > FIRM).T).sum(axis=1) <= FIRM
    if (is_wordless := is_lacking & ~is_firm).any():
        return "· no firm word yet" if is_wordless.all() else f"· needs word for {_listed(is_wordless)}"
    return f"· misreads her {word_name(int(language[is_lacking.argmax()]))}"


def _listed(is_meant: NDArray[np.bool_]) -> str:
    states = np.flatnonzero(is_meant) + 1
    return ",".join(map(str, states)) if len(states) <= MOST_LISTED else f"{len(states)} states"
