"""Writes an experiment out again, so that it runs as it is."""

from collections.abc import Sequence
from typing import Any

from tuisig.core.case import Case
from tuisig.core.values import plain
from tuisig.experiment.document import to_yaml
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.setup import Setup


def experiment_files(experiment: Experiment, comments: Sequence[str] = ()) -> dict[str, bytes]:
    """By file name: `experiment.yaml`, with the defaults that apply written out, and its edge files."""
    copies = {path: file.copy_name for path, file in experiment.files.known.items()}

    def with_copies(entries: dict[str, Any]) -> dict[str, Any]:
        if "edges" not in entries:
            return entries
        paths = entries["edges"]
        return entries | {"edges": [*map(copies.get, paths)] if isinstance(paths, list) else copies.get(paths)}

    setup = experiment.setup
    top = with_copies({key: value for key, value in experiment.written.items() if key not in Setup.about()})
    top |= _shared_defaults(experiment.cases, [*top, *setup.sweep])
    values = {"title": setup.title, "notes": setup.notes, **top}
    values |= {key: plain(getattr(setup, key)) for key in Setup.about()}
    values |= {"cases": [*map(with_copies, setup.cases)], "sweep": with_copies(setup.sweep)}
    values = {key: value for key, value in values.items() if key in top or value not in ("", [], {}, None)}
    text = "".join(f"# {comment}\n" for comment in comments) + to_yaml(values)
    files = {name: experiment.files.known[path].data for path, name in copies.items()}
    return {"experiment.yaml": text.encode(), **files}


def _shared_defaults(cases: Sequence[Case], written: list[str]) -> dict[str, Any]:
    """The defaults that are the same in all of the cases that rely on them."""
    shared = {}
    for key in cases[0].parameters.about():
        if key not in written:
            relying = [c.parameters for c in cases if key not in c.given]
            values = {getattr(p, key) for p in relying}
            if len(values) == 1 and any(p.unmet_need(key) is None for p in relying):
                shared[key] = plain(values.pop())
    return shared
