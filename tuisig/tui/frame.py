"""All that the screen is drawn from. The engine's thread makes frames, and nothing changes one afterwards."""

from collections.abc import Hashable
from dataclasses import dataclass

from tuisig.engines.snapshots import Lesson, Play, Snapshot
from tuisig.tui.geography import Geography
from tuisig.tui.history import Census, Point
from tuisig.tui.watch import Watch

Event = tuple[int, Play | Lesson]  # with its step


@dataclass(frozen=True)
class Frame:
    watch: Watch
    snapshot: Snapshot
    agent: int  # the chosen one
    census: Census
    points: list[Point]  # up to this very step
    events: list[Event]
    word_colours: dict[Hashable, int]
    language_colours: dict[Hashable, int]
    geography: Geography
