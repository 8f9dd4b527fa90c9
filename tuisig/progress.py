"""Shows how far a batch is: a bar on a terminal, and a line now and then anywhere else."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from tuisig.analysis.wording import duration, short
from tuisig.batch.runner import Progress

BAR_SECONDS = 0.2
FIRST_LINE_SECONDS = 5.0
LONGEST_LINE_SECONDS = 300.0
RATE_SECONDS = 60.0
STARTING = "starting (the first start compiles)"


class _Rate:
    """Runs per second of late, counted from the first result so that compiling does not drag it down."""

    def __init__(self) -> None:
        self._seen: deque[tuple[float, float]] = deque()
        self._most = 0.0

    def note(self, progress: Progress) -> None:
        if not progress.workers:
            self._seen.clear()  # the wait for the next ones says nothing of their speed
        elif progress.completed > max(self._most, progress.resumed):
            self._seen.append((time.monotonic(), progress.completed))
        self._most = max(self._most, progress.completed)
        while len(self._seen) > 2 and self._seen[-1][0] - self._seen[1][0] > RATE_SECONDS:
            self._seen.popleft()

    def text(self, progress: Progress) -> str:
        count = f"{progress.done:,} of {progress.total:,} runs"
        if not progress.workers:
            return f"{count}, waiting for workers"
        if not self._seen or self._seen[-1][0] - self._seen[0][0] < 0.5:
            return f"{count}, {'running' if progress.completed > progress.resumed else STARTING}"
        rate = (self._seen[-1][1] - self._seen[0][1]) / (self._seen[-1][0] - self._seen[0][0])
        return f"{count}, {short(rate)} runs/s, {duration((progress.total - progress.completed) / rate)} left"


@contextmanager
def showing_progress(title: str = "") -> Iterator[Callable[[Progress], None]]:
    rate, started = _Rate(), time.monotonic()
    err = Console(markup=False, highlight=False, emoji=False, stderr=True)
    live = Live(console=err, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False)
    due = started + (0 if err.is_interactive else FIRST_LINE_SECONDS)

    def show(progress: Progress) -> None:
        nonlocal due
        rate.note(progress)
        now = time.monotonic()
        if now < due:
            return
        if err.is_interactive:
            line = Table.grid(padding=(0, 1))
            heading = [title] if title else []
            line.add_row(*heading, ProgressBar(progress.total, progress.completed, width=20), rate.text(progress))
            with suppress(OSError):
                live.start()
                live.update(line, refresh=True)
            due = now + BAR_SECONDS
        else:
            with suppress(OSError):  # the terminal may have gone
                err.print(f"{title} {rate.text(progress)}".strip(), soft_wrap=True)
            due = now + min((now - started) / 2 + FIRST_LINE_SECONDS, LONGEST_LINE_SECONDS)

    try:
        yield show
    finally:
        with suppress(OSError):
            live.stop()
