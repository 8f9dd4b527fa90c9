"""The compile cache, and what compiling leaves alone."""

import importlib.util
import shutil

import numba
import numpy as np
import pytest

from tuisig.core import cache
from tuisig.core.compiling import kernel

SOURCE = "from tuisig.core.compiling import kernel\n\n@kernel\ndef double(x):\n    return 2 * x\n"


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_cache_file_that_was_cut_short_is_mended(tmp_path, monkeypatch, suffix, kept):
    def fresh_kernel():
        specification = importlib.util.spec_from_file_location(__name__, tmp_path / "doubling.py")
        specification.loader.exec_module(module := importlib.util.module_from_spec(specification))
        return module.double

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "doubling.py").write_text(SOURCE)
    assert fresh_kernel()(2) == 4
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    for hits in 0, 1:
        double = fresh_kernel()
        assert double(3) == 6 and double.stats.cache_hits.total() == hits


@pytest.mark.parametrize(
    ("edited", "is_compiled_in"),
    [
        ("models/elg/parameters.py", True),
        ("core/simd/vectors.py", True),
        ("batch/store.py", False),
        ("models/signaling/fixed.py", False),
    ],
)
def test_the_source_hash_covers_what_is_compiled_in_and_no_other_model(tmp_path, monkeypatch, edited, is_compiled_in):
    hashes = []
    for name in "before", "after":
        package = shutil.copytree(cache.PACKAGE, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
        with monkeypatch.context() as patch:
            patch.setattr(cache, "PACKAGE", package)
            with (package / edited).open("a") as file:
                file.write("# edited\n" if name == "after" else "")
            hashes.append(cache.source_hash(package / "models/elg/kernel.py"))
    assert (hashes[0] != hashes[1]) == is_compiled_in


def test_only_tuisigs_own_loops_are_kept_from_unrolling(tmp_path, monkeypatch):
    def chain(numbers):
        total = 0.0
        for number in numbers:
            total = total * 0.5 + number
        return total

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    ours, theirs = kernel(chain), numba.njit(chain)
    assert ours(np.ones(9)) == theirs(np.ones(9))
    ours, theirs = (function.inspect_llvm(function.signatures[0]) for function in (ours, theirs))
    assert (
        ours.count("fmul double") == 1 and "unroll.runtime.disable" in ours and "unroll.runtime.disable" not in theirs
    )
