"""A screen that is drawn on one canvas, with a footer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from textual.app import ComposeResult

from tuisig.tui.drawing.canvas import Canvas, Drawn
from tuisig.tui.drawing.prose import write_centred
from tuisig.tui.screens.base import KeyedScreen
from tuisig.tui.screens.stage import SMALLEST

T = TypeVar("T")


class _Picture(Drawn):
    DEFAULT_CSS = "_Picture { height: 1fr; }"

    def __init__(self, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._paint = paint

    def draw(self, canvas: Canvas) -> None:
        if canvas.width >= SMALLEST[0] and canvas.height + 1 >= SMALLEST[1]:
            self._paint(canvas)
        else:
            text = f"The terminal is too small. It needs {SMALLEST[0]} × {SMALLEST[1]}."
            write_centred(canvas, canvas.height // 2, text, canvas.look.text)


class PaintedScreen(KeyedScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._picture = _Picture(self.paint)
        # Not the loop's own executor, which the app would wait for on its way out, even while it compiles.
        self._thread = ThreadPoolExecutor(1)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self._picture, self.footer)

    def on_unmount(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def redraw(self) -> None:
        self._picture.redraw()

    async def in_background(self, work: Callable[..., T], *arguments: Any) -> T:
        """Simulations run on a thread, so that keys never wait for them."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def send_frame(self) -> None:
        """On a slow link it waits for the terminal, so that frames are dropped rather than queued."""
        link = self.live_app.link
        while link.is_behind():
            await asyncio.sleep(0.005)
        self.redraw()
        self.call_after_refresh(link.frame_sent)
