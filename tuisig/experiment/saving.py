"""Writes an experiment out again, so that it runs as it is."""

from collections.abc import Sequence
from typing import Any

from tuisig.core.case import Case
from tuisig.core.values import plain
from tuisig.experiment.attachments import with_paths
from tuisig.experiment.document import to_yaml
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.setup import Setup


def experiment_files(experiment: Experiment, comments: Sequence[str] = ()) -> dict[str, bytes]:
    """By file name: `experiment.yaml`, with the defaults that apply written out, and its edge files."""
    copies = {path: file.copy_name for path, file in experiment.files.known.items()}

    setup = experiment.setup
    top = {key: value for key, value in experiment.written.items() if key not in Setup.about()}
    top |= _shared_defaults(experiment.cases, [*top, *setup.sweep, *setup.sample])
    values = {"title": setup.title, "notes": setup.notes, **top}
    values |= {key: plain(getattr(setup, key)) for key in Setup.about()}
    values = with_paths(values, lambda key, path: copies.get(path, path) if isinstance(path, str) else path)
    values = {key: value for key, value in values.items() if key in top or value not in ("", [], {}, None)}
    text = "".join(f"# {comment}\n" for comment in comments) + to_yaml(values)
    files = {name: experiment.files.known[path].data for path, name in copies.items()}
    return {"experiment.yaml": text.encode(), **files}


def _shared_defaults(cases: Sequence[Case], written: list[str]) -> dict[str, Any]:
    """The defaults that are the same in all of the cases that rely on them."""
    shared, one_of_each_kind = {}, {type(case.parameters): case for case in cases}.values()
    for key in cases[0].parameters.about():
        # A rule file's defaults stay in it, where an edit can change them.
        if key not in written and all(_is_the_models(case, key) for case in one_of_each_kind):
            relying = [case.parameters for case in cases if key not in case.given]
            values = [getattr(p, key) for p in relying]
            if all(value == values[0] for value in values) and any(p.unmet_need(key) is None for p in relying):
                shared[key] = plain(values[0])
    return shared


def _is_the_models(case: Case, key: str) -> bool:
    about = case.model.parameters.about().get(key)
    return about is not None and case.parameters.about()[key] == about
