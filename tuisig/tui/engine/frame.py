"""All that the screen is drawn from. The engine's thread makes frames, and nothing changes one afterwards."""

from collections.abc import Hashable
from dataclasses import dataclass

from tuisig.core.snapshot import Snapshot
from tuisig.models.elg.snapshot import Lesson
from tuisig.models.signaling.snapshot import Play
from tuisig.tui.engine.geography import Geography
from tuisig.tui.engine.history import Census, Point
from tuisig.tui.engine.watch import Watch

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
