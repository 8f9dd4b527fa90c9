"""Shares of words, or of languages, over time."""

from collections.abc import Hashable
from typing import cast

import numpy as np
from textual.geometry import Region

from tuisig.engines.words import word_name
from tuisig.tui import charts
from tuisig.tui.canvas import Canvas
from tuisig.tui.charts import Stripe
from tuisig.tui.frame import Frame
from tuisig.tui.history import Language
from tuisig.tui.panels.base import Panel, language_stripe, time_span, word_stripe

MOST_STRIPES = 48


class StreamPanel(Panel):
    def stripe(self, canvas: Canvas, frame: Frame, key: Hashable) -> Stripe | None:
        raise NotImplementedError

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        end, marks = time_span(frame)
        shown, places = np.unique(charts.columns([point.step for point in frame.points], end, canvas.width), return_inverse=True)
        points = [frame.points[i] for i in shown]
        peaks: dict[Hashable, float] = {}
        for point in points[:: len(points) // 24 + 1] + points[-1:]:
            peaks |= {key: share for key, share in point.shares.items() if share > peaks.get(key, 0)}
        leaders = set(sorted(peaks, key=peaks.__getitem__)[-MOST_STRIPES:])
        keys = sorted(leaders, key=cast(type, lambda key: key))
        stripes = {key: stripe for key in keys if (stripe := self.stripe(canvas, frame, key))}
        shares = np.array([[point.shares.get(key, 0) for key in stripes] for point in points]).T
        spoken = np.array([point.rest + sum(point.shares.values()) for point in points])
        shares = np.vstack([shares, spoken - shares.sum(axis=0), 1 - spoken])
        look = canvas.look
        rest = [Stripe("others", look.faint, "▒"), Stripe("black balls", look.tint(look.faint, 0.45), "░")]
        if canvas.height > 1:
            box = Region(0, 0, canvas.width, canvas.height - 1)
            charts.stream(canvas, box, shares[:, places], [*stripes.values(), *rest])
        charts.time_axis(canvas, 0, canvas.height - 1, canvas.width, end, marks)


class WordsPanel(StreamPanel):
    """Each band is a word, and its thickness is how often the population says it.

    Time runs from left to right, so a band that starts is a word being born, and one that ends is a word dying out.
    The dark band on top is black balls, and grey is words too rare to show. ▲ marks a change of parameters.
    """

    NAME = "Words"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "share of use", ""

    def stripe(self, canvas: Canvas, frame: Frame, key: Hashable) -> Stripe:
        return word_stripe(canvas, frame, cast(int, key))


class CensusPanel(StreamPanel):
    """Each band is a language, and its thickness is its share of the population.

    Time runs from left to right. A language here is each object's likeliest signal, and goes by the letter that it has
    in the Languages panel. Grey is all languages with few speakers. ▲ marks a change of parameters.
    """

    NAME = "Census"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "share of speakers", ""

    def stripe(self, canvas: Canvas, frame: Frame, key: Hashable) -> Stripe | None:
        if key not in frame.language_colours:
            return None
        language = cast(Language, key)
        stripe, words = language_stripe(canvas, frame, language), " ".join(map(word_name, language))
        is_leader = language == frame.census.languages[0] and 2 * len(words) < canvas.width
        return stripe._replace(name=f"{stripe.name}: {words}") if is_leader else stripe
