"""The whole experiment at once."""

import math
import textwrap
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from tuisig.analysis.wording import counted, mean_text, number, short
from tuisig.tui.drawing import charts
from tuisig.tui.drawing.canvas import BOLD, Canvas, Drawn
from tuisig.tui.drawing.look import Look
from tuisig.tui.drawing.timeline import Timeline
from tuisig.tui.engine.all_runs import AllRuns, CaseView
from tuisig.tui.engine.watch import Watch
from tuisig.tui.screens.base import KeyedScreen
from tuisig.tui.screens.help import HelpScreen
from tuisig.tui.widgets.actions import Action, bindings
from tuisig.tui.widgets.bars import write_title

ACTIONS = (
    Action("down", "↓", "move(1, 0)", "", "Choose the next case", 4, ("↑ ↓", "case")),
    Action("up", "↑", "move(-1, 0)", "", "Choose the previous case"),
    Action("right", "→", "move(0, 1)", "", "Choose the next run", 5, ("← →", "run")),
    Action("left", "←", "move(0, -1)", "", "Choose the previous run"),
    Action("pagedown", "pgdn", "move(0, 50)", "", "Go 50 runs on"),
    Action("pageup", "pgup", "move(0, -50)", "", "Go 50 runs back"),
    Action("enter", "enter", "open", "watch it", "Watch the chosen run", 3),
    Action("o", "o", "next_outcome", "outcome", "Show another outcome", 6),
    Action("l", "l", "log_time", "log time", "Switch between linear and log time", 8),
    Action("escape,a", "esc", "dismiss", "back", "Go back; the runs wait until you return", 2),
    Action("t", "t", "app.toggle_dark", "theme", "Switch between dark and light"),
    Action("g", "g", "app.toggle_plain", "plain glyphs", "Switch between blocks and plain ASCII"),
    Action("question_mark,f1", "?", "help", "help", "Explain this screen", 7),
    Action("q", "q", "app.quit", "quit", "Quit", 1),
)


def _out_of(shown: range, count: int, noun: str) -> str:
    """Says which of them are on screen, unless all are. Cases and runs count from 0."""
    if len(shown) == count:
        return ""
    return f"{noun} {shown.start:,}–{shown.stop - 1:,} of 0–{count - 1:,}"


def _clipped(label: str, room: int) -> str:
    """Cut in the middle, since cases differ most at the end of their labels."""
    if len(label) <= room:
        return label
    kept = max(room - 1, 2)
    return f"{label[: kept // 2]}…{label[kept // 2 - kept :]}"


class _Part(Drawn):
    def __init__(self, owner: "AllRunsScreen") -> None:
        super().__init__()
        self.owner, self.runs = owner, owner.runs
        self._labels = ("", "")

    def label(self, title: str, *legends: str) -> None:
        legend = " · ".join(filter(None, legends))
        if (title, legend) != self._labels:
            self._labels = title, legend
            self.border_title, self.border_subtitle = Content(title), Content(legend) if legend else None

    def colour(self, look: Look, case: int) -> int:
        return look.word(case) if look.dark else look.accent


class Heading(_Part):
    def draw(self, canvas: Canvas) -> None:
        experiment, overview, look = self.runs.experiment, self.runs.overview, canvas.look
        total = len(experiment.cases) * experiment.runs
        if overview.error:
            state, colour = "✗ error", look.bad
        elif overview.done == total:
            state, colour = "■ done", look.accent
        else:
            state, colour = "▶ running", look.good
        x = canvas.right(canvas.width - 1, 0, state, colour + BOLD)
        x = canvas.right(x - 2, 0, f"{overview.done:,} of {total:,} runs")
        write_title(canvas, experiment.title, counted(len(experiment.cases), "case"), x)


class Bands(_Part):
    def draw(self, canvas: Canvas) -> None:
        overview = self.runs.overview
        if overview.error or not overview.done:
            self.label("")
            text = overview.error or "Starting. The first start of a model compiles it."
            for y, line in enumerate(textwrap.wrap(text, canvas.width, max_lines=canvas.height, placeholder="…")):
                canvas.text(0, y, line, canvas.look.bad if overview.error else canvas.look.dim)
            return
        most_across, most_down = max(1, canvas.width // 18), max(1, canvas.height // 5)
        page, most = self.owner.page, most_across * most_down
        first = (self.runs.cursor[0] - page.start) // most * most
        shown = page[first : first + most]
        cut = _out_of(shown, len(self.runs.experiment.cases), "cases")
        self.label(f"{overview.headline} · median and quartiles", "log time" if self.owner.log_time else "", cut)

        def awkwardness(across: int) -> float:
            """Charts look best four times as wide as they are tall, and with no gaps among them."""
            down = math.ceil(len(shown) / across)
            shape = (canvas.width / across) / (4 * canvas.height / down)
            return abs(math.log(shape)) + 4 * (1 - len(shown) / (across * down))

        across = min(range(math.ceil(len(shown) / most_down), most_across + 1), key=awkwardness)
        width, height = (canvas.width + 1) // across, canvas.height // math.ceil(len(shown) / across)
        for place, index in enumerate(shown):
            box = Region(place % across * width, place // across * height, width - 1, height)
            if index in overview.cases and box.width > 8 and box.height > 2:
                self._draw_case(canvas, box, index, overview.cases[index])

    def _draw_case(self, canvas: Canvas, box: Region, index: int, view: CaseView) -> None:
        look, case, band = canvas.look, self.runs.experiment.cases[index], view.band
        if index == self.runs.cursor[0]:
            canvas.text(box.x, box.y, f"▸{_clipped(case.label, box.width - 1)}", look.text + BOLD, room=box.width)
        else:
            canvas.text(box.x, box.y, _clipped(case.label, box.width), look.dim, room=box.width)
        if band is None:
            return
        bottom, top = self.owner.limits(self.runs.overview.headline)
        plot = Region(box.x + 4, box.y + 1, box.width - 4, box.height - 2)
        timeline = Timeline(max(band.steps[-1], 1), [c.at for c in case.parameters.changes], self.owner.log_time)
        low, median, high = ((values - bottom) / (top - bottom) for values in band[1:])
        wide, fine = (timeline.columns(band.steps, width).clip(0) for width in (plot.width, 2 * plot.width))
        charts.band(canvas, plot, low[wide], high[wide], self.colour(look, index))
        charts.line(canvas, plot, median[fine], self.colour(look, index) + BOLD)
        canvas.right(plot.x - 1, plot.bottom - 1, short(bottom), look.dim)
        canvas.right(plot.x - 1, plot.y, short(top), look.dim)
        timeline.draw_axis(canvas, plot.x, plot.bottom, plot.width)


class Outcomes(_Part):
    def draw(self, canvas: Canvas) -> None:
        overview, look, column = self.runs.overview, canvas.look, self.owner.column
        if not column:
            return
        is_share, (bottom, top) = overview.kinds[column] == "flag", self.owner.limits(column)
        marks = "◆ published" if any(name == column for _, name in overview.published) else ""
        cut = _out_of(self.owner.page, len(self.runs.experiment.cases), "cases")
        title = f"{column} · {'share of runs' if is_share else 'mean'} with 95% interval"
        self.label(title, marks, cut and f"{cut} · ↑ ↓ for more")
        cases = [self.runs.experiment.cases[index] for index in self.owner.page]
        runs_end = min(max(cell_len(case.label) for case in cases), canvas.width // 3) + 8
        estimates = {index: view.estimates[column] for index, view in overview.cases.items()}
        left = runs_end + 4 + max([18, *(len(mean_text(estimate, is_share)) for estimate in estimates.values())])
        width = canvas.width - left

        def place(value: float) -> int:
            return left + round(min(max((value - bottom) / (top - bottom), 0), 1) * (width - 1))

        canvas.right(runs_end, 0, "runs", look.dim)
        canvas.text(left, 0, "0%" if is_share else short(bottom), look.dim)
        canvas.right(canvas.width, 0, "100%" if is_share else short(top), look.dim)
        for y, case in enumerate(cases, 1):
            is_chosen = case.index == self.runs.cursor[0]
            if is_chosen:
                canvas.text(0, y, "▸", look.accent)
            label = _clipped(case.label, runs_end - 8)
            canvas.text(1, y, label, look.text + BOLD if is_chosen else look.text, room=runs_end - 8)
            canvas.text(left, y, "·" * width, look.faint)
            estimate = estimates.get(case.index)
            if estimate and estimate.count:
                colour = self.colour(look, case.index)
                canvas.right(runs_end, y, f"{estimate.count:,}", look.dim)
                canvas.right(left - 2, y, mean_text(estimate, is_share))
                if not math.isnan(estimate.low):
                    canvas.text(place(estimate.low), y, "━" * (place(estimate.high) - place(estimate.low) + 1), colour)
                canvas.text(place(estimate.mean), y, "▶" if estimate.mean_is_lower_bound else "●", colour + BOLD)
            if (published := overview.published.get((case.index, column))) is not None:
                canvas.text(place(published), y, "◆", look.text + BOLD)


class Runs(_Part):
    def draw(self, canvas: Canvas) -> None:
        (index, chosen), column, look = self.runs.cursor, self.owner.column, canvas.look
        view = self.runs.overview.cases.get(index)
        if not (view and column) or canvas.width < 2:
            return
        most = canvas.width // 2
        first = chosen // most * most
        values = np.full(min(most, self.runs.experiment.runs - first), np.nan)
        inside = (view.outcomes["run"] >= first) & (view.outcomes["run"] < first + len(values))
        values[view.outcomes["run"][inside] - first] = view.outcomes[column][inside]
        value, (bottom, top) = values[chosen - first], self.owner.limits(column)
        if math.isnan(value):
            outcome = "no value" if chosen in view.outcomes["run"] else "not finished"
        elif self.runs.overview.kinds[column] == "flag":
            outcome = f"{column}: {'yes' if value else 'no'}"
        else:
            outcome = f"{column}: {number(value)}"
        cut = _out_of(range(first, first + len(values)), self.runs.experiment.runs, "runs")
        self.label(f"run {chosen} · {outcome}", cut and f"{cut} · ← → for more")
        wide = min(4, canvas.width // min(most, self.runs.experiment.runs))
        shares = ((values - bottom) / (top - bottom)).repeat(wide)
        shares[wide - 1 :: wide] = 0  # a gap after each bar
        charts.area(canvas, Region(0, 0, len(shares), canvas.height - 1), shares, look.accent)
        canvas.text((chosen - first) * wide + (wide - 1) // 2, canvas.height - 1, "▲", look.warm + BOLD)


class AllRunsScreen(KeyedScreen[Watch | None]):
    """Every run of the experiment, computed while you watch.

    On top is each case's median over time, in a band that holds half of its runs. In the middle is an outcome for each
    case, with a 95% interval that tightens as runs finish; ◆ is the published value, where there is one, and ≥ marks
    a mean that max_steps has cut short. At the bottom is a bar for each run of the chosen case. Short runs finish
    first, so early figures can be biased.
    """

    ACTIONS: ClassVar = ACTIONS
    BINDINGS: ClassVar = bindings(ACTIONS)

    class Summed(Message):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, type(self))

    def __init__(self, runs: AllRuns, log_time: bool) -> None:
        super().__init__()
        self.runs, self.log_time = runs, log_time
        self.page = range(0)
        self._outcome = 0

    def compose(self) -> ComposeResult:
        yield from (part(self) for part in (Heading, Bands, Outcomes, Runs))
        yield self.footer

    @property
    def column(self) -> str:
        columns = self.runs.overview.columns
        return columns[self._outcome % len(columns)] if columns else ""

    def limits(self, column: str) -> tuple[float, float]:
        """One scale for all cases."""
        overview, experiment = self.runs.overview, self.runs.experiment
        measure = next((measure for measure in experiment.measures if measure.name == column), None)
        if overview.kinds[column] == "flag":
            return 0, 1
        if measure and measure.kind == "real":
            limits = np.array([measure.limits(experiment.cases[index].parameters) for index in self.page])
            if np.isfinite(limits).all() and limits.min() < limits.max():
                return float(limits.min()), float(limits.max())
        seen: list[ArrayLike] = [[0, 1], [value for (_, name), value in overview.published.items() if name == column]]
        for view in overview.cases.values():
            seen.append(view.outcomes[column])
            if view.band and column == overview.headline:
                seen += [view.band.low, view.band.high]
        values = np.concatenate(seen)
        lowest, highest = values[np.isfinite(values)].min(), values[np.isfinite(values)].max()
        return -charts.round_up(-lowest) if lowest < 0 else 0, charts.round_up(highest)

    def on_resize(self) -> None:
        self._turn_page()

    def on_unmount(self) -> None:
        self.runs.rest()

    def on_all_runs_screen_summed(self) -> None:
        for part in self.query(_Part):
            part.redraw()

    def _turn_page(self) -> None:
        count = len(self.runs.experiment.cases)
        size = min(count, max(1, self.size.height // 2 - 6))
        first = self.runs.cursor[0] // size * size
        self.query_one(Outcomes).styles.height = size + 3
        if (page := range(first, min(first + size, count))) != self.page:
            self.page = page
            self.runs.show(page, lambda: self.post_message(self.Summed()))
        self.on_all_runs_screen_summed()

    def action_move(self, cases: int, runs: int) -> None:
        (case, run), experiment = self.runs.cursor, self.runs.experiment
        self.runs.cursor = (case + cases) % len(experiment.cases), (run + runs) % experiment.runs
        self._turn_page()

    def action_next_outcome(self) -> None:
        self._outcome += 1
        self.on_all_runs_screen_summed()

    def action_log_time(self) -> None:
        self.log_time = not self.log_time
        self.on_all_runs_screen_summed()

    def action_open(self) -> None:
        case, run = self.runs.cursor
        self.dismiss(Watch(self.runs.source, self.runs.source.cases[case], run))

    async def action_help(self) -> None:
        await self.app.push_screen(HelpScreen("All runs", self.__doc__ or "", {"Keys": ACTIONS}))
