"""`tuisig record`."""

import re
from pathlib import Path

from rich.progress import track

from tuisig.batch.replacing import replacing
from tuisig.commands.terminal import err, say
from tuisig.errors import InputError
from tuisig.tui.drawing.look import look_for
from tuisig.tui.record.camera import canvases, moments
from tuisig.tui.record.formats import FRAME_MILLISECONDS, WRITERS
from tuisig.tui.screens.stage import SMALLEST
from tuisig.tui.tours.bundled import open_tour

LARGEST = (300, 100)


def record(source: str, out: Path | None, size: str, scene: int | None, light: bool, trust: bool) -> None:
    out = (out or Path(f"{Path(source).stem}.gif")).expanduser()
    suffix, cells = _format(out), _size(size)
    tour = open_tour(source, trust)
    if scene is not None and scene > len(tour):
        raise InputError(f"--scene {scene}: the tour's scenes are 1 to {len(tour)}.")
    with err.status("Rehearsing the tour"):
        tour.rehearse()
    wanted = [moment for index in ([scene - 1] if scene else range(len(tour))) for moment in moments(tour, index)]
    if suffix == ".png":
        wanted = wanted[-1:]
    frames = canvases(tour, wanted, cells, look_for(not light, 2**24, False))
    with replacing(out) as partial, partial.open("wb") as file:
        bar = track(frames, "Recording", len(wanted), console=err, transient=True, disable=not err.is_interactive)
        WRITERS[suffix](file, bar)
    length = "" if suffix == ".png" else f"{len(wanted) * FRAME_MILLISECONDS / 1000:g} s, "
    say(f"Saved {out} ({length}{out.stat().st_size / 1000:,.0f} kB)")


def _format(out: Path) -> str:
    if out.suffix.lower() not in WRITERS:
        raise InputError(f"--out {out}: the name must end in {', '.join(WRITERS)}.")
    if out.is_dir():
        raise InputError(f"--out {out}: this is a folder.")
    if not out.parent.is_dir():
        raise InputError(f"--out {out}: there is no folder {out.parent}.")
    return out.suffix.lower()


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*[xX×]\s*(\d{1,4})\s*", text)
    columns, rows = map(int, found.groups()) if found else (0, 0)
    if not (SMALLEST[0] <= columns <= LARGEST[0] and SMALLEST[1] <= rows <= LARGEST[1]):
        least, most = (f"{size[0]}x{size[1]}" for size in (SMALLEST, LARGEST))
        raise InputError(f"--size must be COLUMNSxROWS of text, from {least} to {most}; found {text}.")
    return columns, rows
