"""Names the engines' source, since runs are only comparable to the bit under the same source."""

import hashlib
import os
from functools import cache
from pathlib import Path

import platformdirs


@cache
def engine_revision() -> str:
    folder = Path(__file__).parent
    files = sorted(folder.rglob("*.py"), key=lambda path: path.relative_to(folder).parts)
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    return hashlib.sha256(source.encode()).hexdigest()[:12]


def cache_root() -> Path:
    """Where compiled kernels are kept, in a folder for each revision."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("tuisig"))
