"""Shares of words, of languages or of anything else, over time."""

from typing import Any, ClassVar

import numpy as np
from textual.geometry import Region

from tuisig.core.arrays import Integers, Reals
from tuisig.core.words import word_name
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.drawing.charts import Stripe
from tuisig.tui.engine.census import Language, PopulationFrame, language_keys
from tuisig.tui.engine.frame import Frame, Point, Shares
from tuisig.tui.panels.stripes import language_stripe, leaning_stripe, word_stripe
from tuisig.tui.panels.timed import TimePanel

MOST_STRIPES = 48
LEAST_PAST_SHARE = 0.1  # that a language with no colour must once have had, to get a band


class StreamPanel(TimePanel):
    """Bands stacked in the order of their keys. A subclass has a `NAME`, a docstring and `stripes`."""

    UNSPOKEN: ClassVar[str] = ""  # what the rest is, beyond `Shares.spoken`

    def shares(self, point: Point) -> Shares:
        shares: Shares = point.kept
        return shares

    def stripes(self, canvas: Canvas, frame: Any, peaks: dict[int, float]) -> dict[int, Stripe]:
        """Given keys and the largest share that each has had. Those that it leaves out go with the others."""
        raise NotImplementedError

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "", self.time_legend(frame)

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        look, timeline = canvas.look, self.draw_time(canvas, frame, 0, canvas.width)
        history = [self.shares(point) for point in frame.points]
        keys, rows = np.unique(np.concatenate([shares.keys for shares in history]), return_inverse=True)
        values = np.concatenate([shares.leaders for shares in history])
        peaks = np.zeros(len(keys))
        np.maximum.at(peaks, rows, values)
        present = rows[len(rows) - len(history[-1].keys) :]
        largest = np.union1d(np.argsort(peaks)[-MOST_STRIPES:], present)
        stripes = self.stripes(canvas, frame, dict(zip(keys[largest].tolist(), peaks[largest].tolist(), strict=True)))

        is_shown = np.isin(keys, list(stripes))
        bands = np.where(is_shown, is_shown.cumsum() - 1, len(stripes))
        points = np.repeat(np.arange(len(history)), [len(shares.keys) for shares in history])
        table = np.zeros((len(stripes) + 2, len(history)))
        table[bands[rows], points] = values
        spoken = np.array([shares.spoken for shares in history])
        table[-2:] = spoken - table[:-2].sum(axis=0), 1 - spoken

        rest = [Stripe("others", look.faint, "▒"), Stripe(self.UNSPOKEN, look.tint(look.faint, 0.45), "░")]
        if canvas.height > 1:
            charts.stream(
                canvas,
                Region(0, 0, canvas.width, canvas.height - 1),
                _by_column(table, timeline.columns([point.step for point in frame.points], canvas.width)),
                [*(stripes[key] for key in sorted(stripes)), *rest],
                leader=int(table[:-2, -1].argmax()) if stripes else None,
            )


def _by_column(table: Reals, shown: Integers) -> Reals:
    """Each column is the mean of the points since its neighbours, and the last is now."""
    starts, ends = np.append(0, shown[:-1]), np.append(shown[1:], shown[-1]) + 1
    starts[-1] = shown[-1]
    sums = np.hstack([np.zeros((len(table), 1)), table.cumsum(axis=1)])
    return np.array((sums[:, ends] - sums[:, starts]) / (ends - starts))


class WordsPanel(StreamPanel):
    """Each band is a word, and its thickness is how often the population says it.

    Time runs from left to right, so a band that starts is a word being born, and one that ends is a word dying out.
    Words that never caught on are muted. The dark band on top is the chance of a new word (black balls), and grey is
    words too rare to show. ▲ marks a change of parameters, and a click goes to a step.
    """

    NAME = "Words"
    UNSPOKEN = "black balls"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "share of use", self.time_legend(frame)

    def stripes(self, canvas: Canvas, frame: PopulationFrame, peaks: dict[int, float]) -> dict[int, Stripe]:
        return {word: word_stripe(canvas, frame, word) for word in peaks}


class CensusPanel(StreamPanel):
    """Each band is a language, and its thickness is its share of the population. A fainter band just above it is
    agents who lean towards it but have not settled.

    Time runs from left to right. A language goes by the letter that it has in the Languages panel, and one that has
    lost its letter is muted. Grey is all languages with few speakers, and the dark band is agents with none.
    ▲ marks a change of parameters, and a click goes to a step.
    """

    NAME = "Census"
    UNSPOKEN = "no language"

    def labels(self, frame: Frame) -> tuple[str, str]:
        return "share of agents", self.time_legend(frame)

    def stripes(self, canvas: Canvas, frame: PopulationFrame, peaks: dict[int, float]) -> dict[int, Stripe]:
        languages: list[Any] = list(frame.language_colours)
        words = np.array(languages, np.int64).reshape(-1, frame.snapshot.languages.shape[1])
        lettered: dict[int, Language] = dict(zip(language_keys(words).tolist(), languages, strict=True))
        stripes = {}
        for key, peak in peaks.items():
            if key in lettered:
                stripes[key] = _spelt_if_largest(canvas, frame, lettered[key])
            elif key - 1 in lettered:
                stripe = leaning_stripe(canvas, frame, lettered[key - 1])
                stripes[key] = stripe._replace(name=f"leaning to {stripe.name}")
            elif peak >= LEAST_PAST_SHARE:
                stripes[key] = Stripe("", canvas.look.muted(key // 2), "▓")
        return stripes


def _spelt_if_largest(canvas: Canvas, frame: PopulationFrame, language: Language) -> Stripe:
    stripe, words = language_stripe(canvas, frame, language), " ".join(map(word_name, language))
    is_spelt = [language] == frame.census.languages[:1] and 2 * len(words) < canvas.width
    return stripe._replace(name=f"{stripe.name}: {words}") if is_spelt else stripe
