"""The next value up or down for a parameter."""

from tuisig.core.parameters import Parameters

LADDER = tuple(float(f"{factor}e{power}") for power in range(-9, 16) for factor in (1, 2, 5))
COUNTED_UP_TO = 10  # whole numbers go one by one up to here
SMALLEST_CHANCE, SMALLEST_AMOUNT = 0.0001, 0.01  # below these comes 0


def nudged(p: Parameters, key: str, upwards: bool) -> float:
    """By steps of 1, 2, 5, 10. Whether the key allows the value is for loading to say."""
    value = p.number(key)
    if isinstance(value, int):
        rungs = [*range(COUNTED_UP_TO), *(int(rung) for rung in LADDER if rung >= COUNTED_UP_TO)]
        return _next(rungs, value, upwards)
    field = type(p).model_fields.get(key.rpartition(".")[2])
    is_chance = field is not None and any(_upper_bound(note) == 1 for note in field.metadata)
    smallest = SMALLEST_CHANCE if is_chance else SMALLEST_AMOUNT
    if value == 0 and upwards:
        return 10 * smallest
    return _next([0, *(rung for rung in LADDER if rung >= min(smallest, value or smallest))], value, upwards)


def _upper_bound(note: object) -> float | None:
    return getattr(note, "le", None) or getattr(note, "lt", None)


def _next(rungs: list[int] | list[float], value: float, upwards: bool) -> float:
    if upwards:
        return next((rung for rung in rungs if rung > value), value)
    return next((rung for rung in reversed(rungs) if rung < value), value)
