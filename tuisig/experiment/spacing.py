"""Values from a range: evenly spaced for a sweep, or from a Latin hypercube for a sample."""

import math
from typing import Annotated, Any

from pydantic import Field, ValidationError

from tuisig.core.keys import About, Conflict, Keys, NotTruth
from tuisig.core.values import digest

MOST_VALUES = 100_000


class Range(Keys):
    start: Annotated[float, Field(alias="from"), NotTruth, About("The first value.")]
    to: Annotated[float, NotTruth, About("The last value.")]
    count: Annotated[Annotated[int, Field(ge=2, le=MOST_VALUES), NotTruth] | None, About("Values, in a sweep.")] = None
    log: Annotated[bool, About("Spaces them evenly in their logarithms.")] = False

    def as_written(self) -> dict[str, float]:
        return self.model_dump(by_alias=True, exclude_defaults=True)

    def evenly(self, whole: bool) -> list[float]:
        assert self.count
        values = (self._at(index / (self.count - 1), self.start, self.to) for index in range(self.count))
        # Rounded on the scale of the range, so that 0.3 is 0.3 and the middle of -0.1 to 0.1 is 0.
        decimals = 12 - math.ceil(math.log10(max(abs(self.start), abs(self.to))))
        rounded = (round(v) if whole else float(f"{v:.10g}") if self.log else round(v, decimals) + 0.0 for v in values)
        return list(dict.fromkeys(rounded))

    def sampled(self, whole: bool, samples: int, seed: int, key: str) -> list[float]:
        """One value from each of `samples` equal stretches, in a random order that no library's version decides."""
        lots = [digest([seed, key, index]) for index in range(samples)]
        strata = sorted(range(samples), key=lots.__getitem__)
        shares = [(stratum + int(lots[stratum][-12:], 16) / 16**12) / samples for stratum in strata]
        low, high = sorted((self.start, self.to))
        if whole:  # each whole number gets a stretch of its own, the ends too
            return [math.floor(self._at(share, math.ceil(low), math.floor(high) + 1)) for share in shares]
        return [min(max(float(f"{self._at(share, low, high):.6g}"), low), high) for share in shares]

    def _at(self, share: float, start: float, end: float) -> float:
        return start * math.pow(end / start, share) if self.log else start + (end - start) * share


def read_range(key: str, written: Any, is_swept: bool) -> Range:
    form = "{from: A, to: B, count: N}" if is_swept else "{from: A, to: B}"
    try:
        found = Range.model_validate(written)
    except ValidationError:
        found = None
    if found is None or (found.count is None) == is_swept:
        counts = f", with a count from 2 to {MOST_VALUES:_}" if is_swept else ""
        raise Conflict(key, f"a range is {form}{counts}, and may have log: true")
    if found.start == found.to:
        raise Conflict(key, "a range needs two different ends")
    if found.log and min(found.start, found.to) <= 0:
        raise Conflict(key, "with log: true, both ends must be above 0")
    return found
