"""Compiles the presets' kernels before they are asked for.

It takes a process of its own, since compiling holds the interpreter and would stall the frames. That process has the
lowest priority, ends with the live view, and leaves a mark in the cache once there is nothing more to do.
"""

import os
import platform
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from tuisig.core.cache import cache_root, source_hash
from tuisig.core.values import digest
from tuisig.experiment.presets import DEFAULT, preset_paths, presets
from tuisig.models import MODELS


def compile_ahead() -> None:
    """Returns at once."""
    threading.Thread(target=_supervise, name="compile ahead", daemon=True).start()


def done_mark() -> Path:
    specs = (find_spec(model.block.partition(":")[0]) for model in MODELS.values())
    sources = [source_hash(Path(spec.origin)) for spec in specs if spec and spec.origin]
    made_by = [sources, list(preset_paths()), sys.version, version("numba"), platform.node()]
    return cache_root() / f"presets-{digest(made_by)[:12]}"


def _supervise() -> None:
    with suppress(OSError):  # each kernel is then compiled when it is needed
        cache_root().mkdir(parents=True, exist_ok=True)
        if os.access(cache_root(), os.W_OK) and not done_mark().exists():
            command = [sys.executable, "-P", "-m", __name__]  # -P: import nothing from the working folder
            quiet = subprocess.DEVNULL
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as child:
                if hasattr(os, "setpriority"):
                    os.setpriority(os.PRIO_PROCESS, child.pid, 19)
                child.wait()


def compile_presets() -> None:
    from tuisig.core.simulation import Simulation
    from tuisig.experiment.loading import load
    from tuisig.tui.engine.watch import Watch

    # A very first start is compiling this run's player by now, and then finds its measures ready.
    Simulation(load(preset_paths()[DEFAULT]).cases[0]).snapshot()
    one_of_each_model = {preset.model: preset for preset in presets()}.values()
    for preset in dict.fromkeys([*one_of_each_model, *presets()]):
        Simulation(Watch.opening(load(preset_paths()[preset.name])).case).advance(1).snapshot()
    done_mark().touch()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end of the pipe closes, however it has ended
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    compile_presets()
