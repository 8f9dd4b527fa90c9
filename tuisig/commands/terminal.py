"""Results go to stdout and everything else to stderr. Users' text is never read as markup."""

import os
import shlex
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from rich.console import Console

from tuisig.errors import TuisigError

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


@contextmanager
def resumable() -> Iterator[None]:
    """Takes a hang-up or SIGTERM like Ctrl-C, and says how to carry on after whatever stops the work."""
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), signal.default_int_handler)
    again = (
        f"Finished runs are kept. To carry on, run the same command again:\n  {shlex.join(['tuisig', *sys.argv[1:]])}"
    )
    try:
        yield
    except KeyboardInterrupt:
        say(f"Stopped. {again}")
        leave(130)
    except (OSError, sqlite3.Error, MemoryError) as error:
        cause = "There is not enough memory" if isinstance(error, MemoryError) else f"Cannot write the results: {error}"
        raise TuisigError(f"{cause}. {again}") from None
