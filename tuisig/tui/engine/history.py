"""What the charts remember of a run: a bounded number of points."""

from typing import TYPE_CHECKING

from tuisig.batch.strides import default_stride, is_kept, next_point
from tuisig.core.snapshot import Snapshot
from tuisig.tui.engine.frame import Frame, Point

if TYPE_CHECKING:
    from tuisig.tui.view import View

DEAR_STRIDE = 2**15  # a view that asks for this many steps between points gets fewer of them later on too


class History:
    """The points that a batch would record, evenly spaced and early ones too, so that the memory stays bounded."""

    def __init__(self, view: "View") -> None:
        self.view = view
        self.points: list[Point] = []
        self._least_stride = view.least_stride
        self._finest = max(1, self._least_stride // 64)  # a large population hardly changes within so few steps
        self._thinning = 4 if self._least_stride >= DEAR_STRIDE else 1

    def next_step(self, step: int) -> int:
        """Where the first point after a step is due."""
        return max(next_point(step, self._stride(step)), step - step % self._finest + self._finest)

    def add(self, snapshot: Snapshot) -> None:
        stride = self._stride(snapshot.step)
        self.points = [old for old in self.points if old.step < snapshot.step and is_kept(old.step, stride)]
        self.points.append(self.point(snapshot))

    def _stride(self, step: int) -> int:
        return max(self._least_stride, default_stride(self._thinning * step))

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
