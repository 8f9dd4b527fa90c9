"""Copes with the terminal itself: a slow link, and one that goes away."""

import asyncio
import os
import select
import signal
import sys
import threading
import time
from collections import deque
from typing import Any

from textual.app import App

from tuisig.tui.textual_internals import has_unwritten_output, write_to_terminal

SLOW_SECONDS = 0.12  # on a link that answers sooner, a second frame may follow an unanswered one
LOST_SECONDS = 3.0
WHERE_IS_THE_CURSOR = "\x1b[6n"


class Link:
    """Tells whether the terminal is behind, so that frames are dropped and keys never wait behind a queue.

    Over SSH the backlog sits in buffers that cannot be seen from here. So each frame is followed by a question,
    and a terminal that has not answered has not yet drawn it.
    """

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._asked: deque[float] = deque()
        self._answers = False  # not every terminal does
        self._is_open = True
        self._in_flight = 1

    def frame_sent(self) -> None:
        if self._is_open and not self._app.is_headless and (self._answers or not self._asked):
            self._asked.append(time.monotonic())
            write_to_terminal(self._app, WHERE_IS_THE_CURSOR)

    def answered(self) -> None:
        self._answers = True
        if self._asked:
            self._in_flight = 1 if time.monotonic() - self._asked.popleft() > SLOW_SECONDS else 2

    def is_behind(self) -> bool:
        if self._answers and self._asked and time.monotonic() - self._asked[0] > LOST_SECONDS:
            self._asked.clear()
        return has_unwritten_output(self._app) or (self._answers and len(self._asked) >= self._in_flight)

    async def drain(self) -> None:
        """An answer that came after the exit would land in the shell."""
        self._is_open = False
        deadline = time.monotonic() + 1
        while self._answers and self._asked and time.monotonic() < deadline:
            await asyncio.sleep(0.005)


def guard_terminal(app: App[Any]) -> None:
    """Sets the process up to run the app."""
    if not sys.stderr.isatty():  # Textual draws there
        os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    # The engine needs the interpreter only for a moment between slices, and should not wait 5 ms for it.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGTERM, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(app.exit))
    if hasattr(select, "poll"):
        threading.Thread(target=_exit_on_hang_up, daemon=True).start()


def _exit_on_hang_up() -> None:
    """Where no SIGHUP arrives, Textual would spin on the closed input for ever."""
    poller = select.poll()
    poller.register(sys.stdin, select.POLLHUP)
    if any(event & select.POLLHUP for _, event in poller.poll()):
        os._exit(1)
