"""Compiling ahead of need."""

import os
import subprocess
import sys

from tuisig.experiment.presets import presets
from tuisig.tui.engine import ahead


def test_it_runs_at_the_lowest_priority_until_it_has_once_finished(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    priorities = []

    class Child(subprocess.Popen):
        def wait(self, timeout=None):
            if self.returncode is None:
                priorities.append(os.getpriority(os.PRIO_PROCESS, self.pid))
                self.stdin.close()  # as when the live view ends
            return super().wait(timeout)

    monkeypatch.setattr(subprocess, "Popen", Child)
    ahead._supervise()
    assert priorities == [19] and not ahead.done_mark().exists()

    monkeypatch.undo()
    monkeypatch.setattr(ahead, "cache_root", lambda: tmp_path)
    monkeypatch.setattr(ahead, "presets", lambda: presets()[:2])
    ahead.compile_presets()
    monkeypatch.setattr(subprocess, "Popen", Child)
    ahead._supervise()
    assert priorities == [19]
    monkeypatch.setattr(sys, "version", "another Python")
    assert not ahead.done_mark().exists()
