"""Textual's private attributes are used in one module, and are still there."""

import ast
import gc
import io
from pathlib import Path

from textual._styles_cache import StylesCache
from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen

import tuisig
from tests.tui.driving import synchronous, viewing, watch_of
from tuisig.tui import textual_internals

MEND = "Textual has dropped {}. Mend tuisig/tui/textual_internals.py."


def test_textual_still_has_what_is_used():
    assert hasattr(App(), "_driver"), MEND.format("App._driver")
    assert hasattr(Screen()._compositor, "render_strips"), MEND.format("Compositor.render_strips")
    assert "_writer_thread" in LinuxDriver.write.__code__.co_names, MEND.format("the driver's _writer_thread")
    assert hasattr(StylesCache.get_inner_outer, "cache_clear"), MEND.format("the cache on get_inner_outer")
    writer = WriterThread(io.StringIO())
    writer.write("a frame")
    assert hasattr(writer, "_queue") and not writer._queue.empty(), MEND.format("WriterThread._queue")


@synchronous
async def test_switching_presets_leaves_nothing_drawn_behind():
    async with viewing(watch_of("invention")) as viewer:
        counts = []
        for name in "elg_standard", "pooling_cure", "elg_standard", "pooling_cure":
            await viewer.burst("p", *name, "enter")
            await viewer.until(lambda: viewer.screen.frame)
            gc.collect()
            counts.append(sum(type(thing) is StylesCache for thing in gc.get_objects()))
        assert counts[3] <= counts[1]


def test_no_other_module_reaches_into_textual():
    private = {name for name in {*dir(App()), *dir(Screen())} if name.startswith("_") and not name.endswith("__")}
    users = set()
    for path in Path(tuisig.__file__).with_name("tui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if (
                isinstance(node, ast.Attribute)
                and node.attr in private
                and ast.unparse(node.value) not in ("self", "os")
            ):
                users.add(path)
    assert users == {Path(textual_internals.__file__)}
