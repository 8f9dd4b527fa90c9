"""Every use of Textual's private attributes. A test fails by name when one of them goes."""

from typing import Any

from textual._styles_cache import StylesCache
from textual.app import App
from textual.strip import Strip


def write_to_terminal(app: App[Any], text: str) -> None:
    """After all that has been drawn so far."""
    if app._driver:
        app._driver.write(text)


def has_unwritten_output(app: App[Any]) -> bool:
    writer = getattr(app._driver, "_writer_thread", None)  # a headless app has none
    return writer is not None and not writer._queue.empty()


def free_removed_widgets() -> None:
    """A cache on one of Textual's methods keeps all that a thousand widgets have drawn, long after they are gone."""
    StylesCache.get_inner_outer.cache_clear()


def screen_strips(app: App[Any]) -> list[Strip]:
    """The rows of the screen as they are drawn."""
    return app.screen._compositor.render_strips()
