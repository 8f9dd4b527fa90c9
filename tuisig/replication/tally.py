"""Counts the verdicts in the rows of `claims.csv`."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tuisig.analysis.wording import counted, listed

AS_WRITTEN, BEST_FIT = "as written", "best fit"
WORDS = {  # for one claim, and for several
    "agrees": ("agrees", "agree"),
    "near miss": ("is a near miss", "are near misses"),
    "same trend": ("has only the same trend", "have only the same trend"),
    "differs": ("differs", "differ"),
}


def tally(rows: Iterable[Mapping[str, str]]) -> str:
    """Each published claim counts once for the papers as written, and once for the best fit."""
    verdicts: dict[str, dict[tuple[str, str], str]] = {AS_WRITTEN: {}, BEST_FIT: {}}
    for row in rows:
        for name, claims in verdicts.items():
            if name in row["counts_in"]:
                claims[row["result"], row["claim"]] = row["verdict"]
    text = f"Of {counted(len(verdicts[AS_WRITTEN]), 'published claim')}, with the papers as written, "
    text += f"{_in_words(verdicts[AS_WRITTEN].values())}."
    if verdicts[BEST_FIT] != verdicts[AS_WRITTEN]:
        text += f" With the best fit, {_in_words(verdicts[BEST_FIT].values())}."
    return text


def _in_words(verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts)
    return listed(
        f"{counts[verdict]} {one if counts[verdict] == 1 else several}"
        for verdict, (one, several) in WORDS.items()
        if counts[verdict]
    )
