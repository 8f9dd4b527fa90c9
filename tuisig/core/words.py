"""Pronounceable names for messages and signals."""

NO_WORD = -1  # a black ball, or silence

_CONSONANTS = "kmzbtlsnpdrvg"
_VOWELS = "uioae"
# 13 and 5 share no factor, so neighbours differ in both letters and all 65 syllables come up.
_SYLLABLES = [_CONSONANTS[i % 13] + _VOWELS[i % 5] for i in range(65)]


def word_name(word: int) -> str:
    """ku, mi, zo and so on; from the 66th, more syllables. No two words share a name."""
    if word == NO_WORD:
        return "?"
    more, syllable = divmod(word, len(_SYLLABLES))
    return _SYLLABLES[syllable] + (word_name(more - 1) if more else "")


def word_number(name: str) -> int:
    """The word with this name or number."""
    if name.isdecimal():
        return int(name)
    more = word_number(name[2:]) + 1 if name[2:] else 0
    return _SYLLABLES.index(name[:2].lower()) + more * len(_SYLLABLES)
