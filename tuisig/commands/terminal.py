"""Results go to stdout and everything else to stderr. Users' text is never read as markup."""

import os
import shlex
import signal
import sqlite3
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import NoReturn

from rich.console import Console

from tuisig.errors import TuisigError

IMPORT_SECONDS = 0.02

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(message: str, style: str = "") -> None:
    with suppress(OSError):  # the terminal may have gone
        err.print(message, style=style, soft_wrap=True)


def leave(status: int) -> NoReturn:
    """Exits without waiting for a thread that is compiling, which nothing can interrupt."""
    for stream in sys.stdout, sys.stderr:
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """It waits for an import to end, which would turn the interruption into another error or swallow it."""
    if not any(each.f_code.co_filename.startswith("<frozen importlib") for each, _ in traceback.walk_stack(frame)):
        raise KeyboardInterrupt
    later = threading.Timer(IMPORT_SECONDS, signal.raise_signal, [number])
    later.daemon = True
    later.start()


@contextmanager
def resumable() -> Iterator[None]:
    """Takes a hang-up or SIGTERM like Ctrl-C, and says how to carry on after whatever stops the work."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]  # nohup ignores one
    handlers = {number: signal.signal(number, _interrupt) for number in heeded}
    again = (
        f"Finished runs are kept. To carry on, run the same command again:\n  {shlex.join(['tuisig', *sys.argv[1:]])}"
    )
    try:
        yield
    except KeyboardInterrupt:
        say(f"Stopped. {again}")
        leave(130)
    except BrokenPipeError:
        raise  # stdout has been closed, as by `head`
    except (OSError, sqlite3.Error, MemoryError) as error:
        cause = "There is not enough memory" if isinstance(error, MemoryError) else f"Cannot write the results: {error}"
        raise TuisigError(f"{cause}. {again}") from None
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
