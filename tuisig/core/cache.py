"""Where compiled kernels are kept. A source hash names a folder there, and decides nothing else."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
CHECKS_BOUNDS = os.environ.get("TUISIG_CHECK_BOUNDS") == "1"  # kernels then raise IndexError, and run slower


def cache_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("tuisig"))


@cache
def source_hash(path: Path) -> str:
    """Of a file and all that it imports from tuisig, since numba overlooks changes to callees and constants."""
    reached, waiting = {path}, [path]
    while waiting:
        found = _imports(waiting.pop()) - reached
        reached |= found
        waiting += found
    return hashlib.sha256(b"".join(sorted(map(_source, reached)))).hexdigest()[:12]


@cache
def _source(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _imports(path: Path) -> set[Path]:
    """Those at the top level, which are all that a kernel can refer to."""
    found = set()
    for module, names in re.findall(r"^from tuisig([\w.]*) import (\([^)]*\)|.*)", _source(path).decode(), re.M):
        place = PACKAGE.joinpath(*module.split("."))
        found |= {place.with_suffix(".py"), *(place / f"{name}.py" for name in re.findall(r"\w+", names))}
    return {path for path in found if path.is_file()}
