"""Recording each bundled tour as a GIF of 100 x 30: python -m tests.benchmarks.record [TOUR...]"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import cost_of, head, row
from tests.helpers import COMMAND
from tuisig.tui.tours.bundled import open_tour, tour_paths

if __name__ == "__main__":
    head("tour", "lasts, s", "recorded in, s", "GIF, MB", "memory, MB")
    for name in sys.argv[1:] or tour_paths():
        tour = open_tour(name)
        tour.rehearse()  # compiles
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "tour.gif")
            cost = cost_of([*COMMAND, "record", name, "--out", out])
            seconds, megabytes = sum(cue.seconds for cue in tour.cues), out.stat().st_size / 1e6
        row(name, f"{seconds:g}", f"{cost.wall:.1f}", f"{megabytes:.2f}", f"{cost.megabytes:.0f}")
