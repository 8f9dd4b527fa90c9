"""A bounded set of saved states, dense in the recent past and sparse further back."""

from tuisig.core.block import Checkpoint

MOST = 48
MOST_BYTES = 200 * 10**6


class Checkpoints:
    def __init__(self) -> None:
        self._states: dict[int, Checkpoint] = {}

    def add(self, step: int, state: Checkpoint) -> None:
        self._states[step] = state
        most = min(MOST, MOST_BYTES // sum(map(len, state.values())))
        while len(self._states) > max(most, 1):
            steps = [0, *self._states]
            # The one whose loss leaves the smallest gap for its age.
            gaps = {b: (c - a) / (step - a) for a, b, c in zip(steps, steps[1:], steps[2:], strict=False)}
            del self._states[min(gaps, key=gaps.__getitem__)]

    def keep_up_to(self, step: int) -> Checkpoint | None:
        """Drops those after a step, and returns the latest that is left."""
        self._states = {at: state for at, state in self._states.items() if at <= step}
        return next(reversed(self._states.values()), None)
