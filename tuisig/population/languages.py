"""`languages.csv`: a row for each agent of a recorded run."""

from typing import Any

from tuisig.core.parameters import Table
from tuisig.core.words import word_name


def _spell(p: Any, stored: dict[str, Any]) -> dict[str, Any]:
    """A column that an earlier release did not store is left out."""
    import numpy as np

    rows = [*zip(*stored["language"].T.tolist(), strict=True)]
    spelt = {row: " ".join(map(word_name, row)) for row in set(rows)}
    columns = {
        "agent": np.array([*map(p.agent_name, range(len(rows)))], object),
        "language": np.array([spelt[row] for row in rows], object),
    }
    columns |= {name: stored[name] for name in ("group", "degree", "status", "since") if name in stored}
    if "group" in stored:
        columns["group"] = np.array([group.name if p.groups else "" for group in p.all_groups], object)[stored["group"]]
    if "status" in stored:
        columns["status"] = np.array(p.statuses, object)[stored["status"]]
    return columns


LANGUAGES = Table("languages", "Each agent's likeliest word for each state or object, with ? for none.", _spell, True)
