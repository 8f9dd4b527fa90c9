"""Saves what is on screen."""

import itertools
import re
from pathlib import Path

from tuisig.analysis.tables import write_csv
from tuisig.experiment.saving import experiment_files
from tuisig.tui.engine.frame import Frame


def save_view(frame: Frame, screenshot: str, parent: Path = Path()) -> Path:
    """Writes a new folder with an experiment whose run ends on this frame."""
    files = experiment_files(frame.watch.up_to(frame.snapshot.step).experiment, ["Replay: tuisig live experiment.yaml"])
    stem = f"{re.sub(r'[^A-Za-z0-9_-]+', '_', frame.watch.experiment.name)}-step-{frame.snapshot.step}"
    names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
    folder = next(parent / name for name in names if not (parent / name).exists())
    folder.mkdir()
    for name, data in (files | {"screen.svg": screenshot.encode()}).items():
        (folder / name).write_bytes(data)
    rows = ({"step": point.step, **point.measures} for point in frame.points)
    write_csv(folder / "series.csv", ["step", *frame.snapshot.measures], rows)
    return folder
