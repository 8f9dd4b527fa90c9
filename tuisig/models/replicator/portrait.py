"""A phase portrait: the paths of many starts on a plane, where they end, and their flow."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.core.case import Case
from tuisig.models.replicator import MODEL
from tuisig.models.replicator.parameters import Replicator
from tuisig.models.replicator.planes import Plane, plane_of

MOST_STARTS = 512
BUDGET_NANOSECONDS = 2e8  # by `step_nanoseconds` and not by the clock, so that a portrait is the same everywhere
ENOUGH_STEPS = 5000  # a dear game has fewer starts, so that they get this far
LEAST_STEPS = 50  # with fewer, nothing could be said of where they end
PATH_GROWTH = 1.04  # from one point's step to the next, since paths slow down
RARE_SHARE = 0.2  # paths to a rarer ending are drawn last, so that they show
RESTING_CHANGE = 0.005  # the most that success changes by in the last tenth of a path that has come to rest

POOLING, ON_THE_WAY, SIGNALING = range(3)  # the endings; a game with two signaling systems has one more


@dataclass(frozen=True, eq=False)
class Portrait:
    plane: Plane
    steps: int  # that the starts were followed for
    paths: Reals  # [start, point, x and y]; empty if the game is too large
    endings: Integers  # [start]: an index into `ending_names`

    @property
    def ending_names(self) -> tuple[str, ...]:
        systems = self.plane.corners if self.plane.has_two_systems else ["signaling"]
        return "pooling", "on the way", *systems

    @property
    def listed_endings(self) -> list[int]:
        """Those for a legend, in its order."""
        listed = [*range(SIGNALING, len(self.ending_names)), POOLING]
        if ON_THE_WAY in self.endings:
            listed.append(ON_THE_WAY)
        return listed

    @property
    def ending_shares(self) -> Reals:
        return np.bincount(self.endings, minlength=len(self.ending_names)) / max(len(self.endings), 1)

    def sample(self, count: int) -> list[int]:
        """About so many starts to draw: each ending in proportion but none left out, with rare ones on top."""
        starts, shares = [], self.ending_shares
        for ending, share in enumerate(shares):
            starts += np.flatnonzero(self.endings == ending)[: max(1, round(count * share))].tolist()
        return sorted(starts, key=lambda start: (shares[self.endings[start]] < RARE_SHARE, start))

    def flow(self, across: int, up: int) -> tuple[Reals, Reals]:
        """The mean place and direction of the paths in each square of a grid, where they mostly agree."""
        grid = np.array([across, up])
        side = (1 - self.plane.low) / grid
        moves = np.diff(self.paths, axis=1).reshape(-1, 2)
        middles, lengths = self.paths[:, :-1].reshape(-1, 2) + moves / 2, np.hypot(*moves.T)
        column, row = ((middles - self.plane.low) // side).clip(0, grid - 1).astype(np.int64).T
        # For each square: the net move, the places weighted by the distance travelled there, and that distance.
        sums = np.zeros((across, up, 5))
        np.add.at(sums, (column, row), np.column_stack([moves, middles * lengths[:, None], lengths]))
        net, weighted, travelled = np.split(sums.reshape(-1, 5), [2, 4], axis=1)
        reach = np.linalg.norm(net, axis=1, keepdims=True)
        agree = ((reach > side.min()) & (reach > travelled / 2)).ravel()
        return weighted[agree] / travelled[agree], net[agree] / reach[agree]


def portrait_of(p: Replicator, seed: int = 0, paired: bool = False) -> Portrait:
    """Of the first runs under these parameters, held as they are: with no change and no stop."""
    return _trace(p.changed({"stop": "never"}), seed, paired)


@lru_cache(maxsize=16)
def _trace(p: Replicator, seed: int, paired: bool) -> Portrait:
    from tuisig.models.replicator.block import ReplicatorBlock  # which imports numba

    plane = plane_of(p)
    affordable = int(BUDGET_NANOSECONDS / p.step_nanoseconds)
    starts = int(np.clip(affordable // min(p.max_steps, ENOUGH_STEPS), p.side_by_side, MOST_STARTS))
    steps = min(p.max_steps, affordable // starts)
    if steps < min(p.max_steps, LEAST_STEPS):
        return Portrait(plane, 0, np.zeros((0, 1, 2)), np.zeros(0, np.int64))

    held = p.changed({"max_steps": steps})
    block = ReplicatorBlock(Case(0, "", {}, {}, (), MODEL, held, seed, paired), range(starts))
    names = [measure.name for measure in held.measures]
    points, measured = [plane.locate(*block.strategies())], []
    for until in steps * 9 // 10, steps:
        while block.step < until:
            block.advance(min(max(1, int(block.step * (PATH_GROWTH - 1))), until - block.step))
            points.append(plane.locate(*block.strategies()))
        measured.append(block.measure())

    earlier, last = measured
    is_moving = abs(last - earlier)[:, names.index("expected_success")] > RESTING_CHANGE
    system = np.full(starts, SIGNALING)
    if plane.has_two_systems:
        system[points[-1][:, 0] < 0] = SIGNALING + 1  # the second one lies to the left
    endings = np.select([last[:, names.index("perfect")] == 1, is_moving], [system, ON_THE_WAY], POOLING)
    return Portrait(plane, steps, np.stack(points, axis=1), endings)
