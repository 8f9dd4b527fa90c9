"""Shares of words, or of languages, over time."""

from collections.abc import Hashable
from typing import ClassVar, cast

import numpy as np
from textual.geometry import Region

from tuisig.core.words import word_name
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import Language, PopulationFrame
from tuisig.tui.panels.base import Panel, time_span
from tuisig.tui.panels.stripes import language_stripe, word_stripe

MOST_STRIPES = 48


class StreamPanel(Panel):
    UNSPOKEN: ClassVar[str]

    def stripe(self, canvas: Canvas, frame: PopulationFrame, key: Hashable) -> Stripe | None:
        raise NotImplementedError

    def paint(self, canvas: Canvas, frame: PopulationFrame) -> None:
        end, marks = time_span(frame)
        points, places = frame.points, charts.columns([point.step for point in frame.points], end, canvas.width)
        peaks: dict[Hashable, float] = {}
        for point in points[:: len(points) // 24 + 1] + points[-1:]:
            peaks |= {key: share for key, share in point.kept.leaders.items() if share > peaks.get(key, 0)}
        leaders = set(sorted(peaks, key=peaks.__getitem__)[-MOST_STRIPES:])
        keys = sorted(cast(set[int], leaders))  # words by age, or languages alike side by side
        stripes = {key: stripe for key in keys if (stripe := self.stripe(canvas, frame, key))}
        rows: dict[Hashable, int] = {key: row for row, key in enumerate(stripes)}
        shares = np.zeros((len(rows) + 2, len(points)))
        for column, point in enumerate(points):
            shares[[rows.get(key, -2) for key in point.kept.leaders], column] = list(point.kept.leaders.values())
        spoken = np.array([point.kept.spoken for point in points])
        shares[-2:] = spoken - shares[:-2].sum(axis=0), 1 - spoken
        # Each column is the mean of the points since its neighbours, and the last is now.
        starts, ends = np.append(0, places[:-1]), np.append(places[1:], places[-1]) + 1
        starts[-1] = places[-1]
        sums = np.hstack([np.zeros((len(shares), 1)), shares.cumsum(axis=1)])
        shares = (sums[:, ends] - sums[:, starts]) / (ends - starts)
        look = canvas.look
        rest = [Stripe("others", look.faint, "▒"), Stripe(self.UNSPOKEN, look.tint(look.faint, 0.45), "░")]
        if canvas.height > 1:
            box = Region(0, 0, canvas.width, canvas.height - 1)
            charts.stream(canvas, box, shares, [*stripes.values(), *rest])
        charts.time_axis(canvas, 0, canvas.height - 1, canvas.width, end, marks)


class WordsPanel(StreamPanel):
    """Each band is a word, and its thickness is how often the population says it.

    Time runs from left to right, so a band that starts is a word being born, and one that ends is a word dying out.
    Words that never caught on are faded. The dark band on top is black balls, and grey is words too rare to show. ▲
    marks a change of parameters.
    """

    NAME = "Words"
    UNSPOKEN = "black balls"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        return "share of use", ""

    def stripe(self, canvas: Canvas, frame: PopulationFrame, key: Hashable) -> Stripe:
        return word_stripe(canvas, frame, cast(int, key))


class CensusPanel(StreamPanel):
    """Each band is a language, and its thickness is its share of the population.

    Time runs from left to right. A language here is the likeliest word for each thing, and goes by the letter that it
    has in the Languages panel. Grey is all languages with few speakers, and the dark band is agents with none. ▲
    marks a change of parameters.
    """

    NAME = "Census"
    UNSPOKEN = "no language"

    def labels(self, frame: PopulationFrame) -> tuple[str, str]:
        return "share of speakers", ""

    def stripe(self, canvas: Canvas, frame: PopulationFrame, key: Hashable) -> Stripe | None:
        if key not in frame.language_colours:
            return None
        language = cast(Language, key)
        stripe, words = language_stripe(canvas, frame, language), " ".join(map(word_name, language))
        is_leader = [language] == frame.census.languages[:1] and 2 * len(words) < canvas.width
        return stripe._replace(name=f"{stripe.name}: {words}") if is_leader else stripe
