"""Which words, or which languages, have a colour of their own."""

from collections.abc import Hashable, Sequence

COLOURS = 8

Colours = dict[Hashable, int]  # numbered from 0, in order from the one that has not led for longest


def promoted(colours: Colours, leaders: Sequence[Hashable]) -> Colours:
    """No two ever share a colour. Each keeps its own until a new leader needs one and it has not led for longest."""
    leaders = leaders[:COLOURS]
    result = {key: colour for key, colour in colours.items() if key not in leaders}
    kept = {key: colours[key] for key in leaders if key in colours}
    unused = [colour for colour in range(COLOURS) if colour not in colours.values()]
    for key in leaders:
        if key not in kept:
            kept[key] = unused.pop(0) if unused else result.pop(next(iter(result)))
    return result | kept
