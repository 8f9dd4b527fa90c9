"""Pins what is new in a release: `python -m tests.pins.add tests/pins/VERSION.jsonl`.

Write a line with `name`, `source` and `set` for each new pin, and this fills in the rest. It renews no digest.
"""

import contextlib
import json
import sys
from pathlib import Path

import tuisig
from tests.pins.digests import digests


def completed(pin):
    if "digests" in pin:
        return pin
    experiment = tuisig.load(pin["source"], trust=True, **pin["set"])
    results = tuisig.run(experiment)
    tables = {table: list(getattr(results, table)) for table in ("runs", "series", *results.table_names)}
    identities = [case.identity for case in experiment.cases]
    return pin | {"tables": tables, "digests": digests(experiment, tables), "identities": identities}


if __name__ == "__main__":
    path = Path(sys.argv[1])
    pins = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    with contextlib.chdir(path.parent):
        lines = [json.dumps(completed(pin)) + "\n" for pin in pins]
    path.write_text("".join(lines), encoding="utf-8")
