"""Groups and turnover against the plain ELG, measured as in variants.py: python -m tests.benchmarks.elg_groups"""

from tests.benchmarks.timing import head, row
from tests.benchmarks.variants import nanoseconds

LANGUAGE = {"language": [0, 1, 2, 3, 4]}
FAMILIES = {
    "ELG with noise": {"k_learn": 4, "p_mutation": 0.001, "max_steps": 200_000},
    "ELG, settled, so that most lessons are skipped": {"k_learn": 4, "max_steps": 2_000_000},
}
VARIANTS = {
    "a starting language": {"groups": {"founders": {"share": 0.3, **LANGUAGE}}},
    "a tenth never learn": {"groups": {"zealots": {"share": 0.1, "learns": False, **LANGUAGE}}},
    "the same, with full conviction": {
        "groups": {"zealots": {"share": 0.1, "learns": False, "conviction": 1, **LANGUAGE}}
    },
    "turnover 0.0001": {"turnover": 0.0001},
    "turnover 0.01": {"turnover": 0.01},
}

if __name__ == "__main__":
    for family, keys in FAMILIES.items():
        plain = {"model": "elg", **keys}
        head(family, "ns per lesson", "times the plain model")
        nanoseconds(plain)
        row("plain", f"{(base := nanoseconds(plain)):.1f}", 1)
        for name, more in VARIANTS.items():
            row(name, f"{(cost := nanoseconds(plain | more)):.1f}", f"{cost / base:.1f}")
