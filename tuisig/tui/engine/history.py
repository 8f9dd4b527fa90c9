"""What the charts remember of a run: a bounded number of points."""

from typing import TYPE_CHECKING

from tuisig.batch.strides import default_stride
from tuisig.core.snapshot import Snapshot
from tuisig.tui.engine.frame import Frame, Point

if TYPE_CHECKING:
    from tuisig.tui.view import View

DEAR_STRIDE = 2**15  # a view that asks for this many steps between points gets fewer of them later on too


class History:
    """Points at multiples of the stride that a batch would record, so that the memory stays bounded."""

    def __init__(self, view: "View") -> None:
        self.view = view
        self.points: list[Point] = []
        self._least_stride = view.least_stride
        self._thinning = 4 if self._least_stride >= DEAR_STRIDE else 1

    def stride(self, step: int) -> int:
        return max(self._least_stride, default_stride(self._thinning * step))

    def add(self, snapshot: Snapshot) -> None:
        stride = self.stride(snapshot.step)
        self.points = [old for old in self.points if old.step % stride == 0 and old.step < snapshot.step]
        self.points.append(self.point(snapshot))

    def forget_after(self, step: int) -> None:
        self.points = [point for point in self.points if point.step <= step]

    def point(self, snapshot: Snapshot) -> Point:
        return Point(snapshot.step, snapshot.measures, self.view.keep(snapshot))

    def up_to(self, snapshot: Snapshot) -> list[Point]:
        """The points, ending with one of this very step."""
        return [*(old for old in self.points if old.step < snapshot.step), self.point(snapshot)]

    def complete(self, frame: Frame) -> Frame:
        """Adds whatever else is remembered to the frame whose points were just asked for."""
        return frame
