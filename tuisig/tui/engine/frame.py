"""All that the screen is drawn from. The engine's thread makes frames, and nothing changes one afterwards."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from tuisig.core.arrays import Integers, Reals
from tuisig.core.snapshot import Snapshot
from tuisig.tui.engine.watch import Watch

if TYPE_CHECKING:
    from tuisig.tui.view import View

Event = tuple[int, Any]  # a step, and what the view says happened in it


class Shares(NamedTuple):
    """What a point may keep for a stream chart."""

    keys: Integers  # of the leading words, languages or types
    leaders: Reals  # their shares
    spoken: float = 1  # the share of all, leading or not; the rest is black balls, say, or agents with no language


class Point(NamedTuple):
    step: int
    measures: dict[str, float]
    kept: Any  # from `View.keep`


@dataclass(frozen=True)
class Frame:
    watch: Watch
    view: "View"
    snapshot: Snapshot
    before: Snapshot | None  # one step earlier, when the run is watched closely and the step involved agents
    agent: int  # the chosen one
    is_following: bool  # single steps are being taken, so panels about one agent show those of the last step
    points: list[Point]  # up to this very step
    events: list[Event]
    prepared: Any  # from `View.prepare`
