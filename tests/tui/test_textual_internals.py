"""Textual's private attributes are used in one module, and are still there."""

import ast
import io
from pathlib import Path

from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen

import tuisig
from tuisig.tui import textual_internals

MEND = "Textual has dropped {}. Mend tuisig/tui/textual_internals.py."


def test_textual_still_has_what_is_used():
    assert hasattr(App(), "_driver"), MEND.format("App._driver")
    assert hasattr(Screen()._compositor, "render_strips"), MEND.format("Compositor.render_strips")
    assert "_writer_thread" in LinuxDriver.write.__code__.co_names, MEND.format("the driver's _writer_thread")
    writer = WriterThread(io.StringIO())
    writer.write("a frame")
    assert hasattr(writer, "_queue") and not writer._queue.empty(), MEND.format("WriterThread._queue")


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
