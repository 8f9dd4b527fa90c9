"""Turns a preset's name, a path or a dict into an experiment."""

import copy
import functools
import math
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tuisig.core.expressions import Expression
from tuisig.core.files import Files
from tuisig.core.garbage import uncollected
from tuisig.core.keys import Conflict, spelling, suggestion
from tuisig.core.parameters import Parameters
from tuisig.errors import InputError
from tuisig.experiment import attachments
from tuisig.experiment.cases import Grid, find_model
from tuisig.experiment.document import Document, Place, from_python, read_document
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.part import Blame, validate
from tuisig.experiment.presets import preset_paths
from tuisig.experiment.setup import Criterion, Setup
from tuisig.experiment.spacing import read_range

MOST_POINTS = 5_000_000
NO_EFFECT = "has no effect here"

Source = str | os.PathLike[str] | Mapping[str, Any] | Experiment


class NoEffect(InputError):
    """Its key has no effect on any case."""


def load(source: Source, /, *, trust: bool = False, **overrides: Any) -> Experiment:
    """Validates an experiment, and runs none of its code. An override beats a case, and replaces a sweep over its key.

    Code that a file names can be run later only with `trust`.
    """
    with uncollected():
        experiment = _load(source, overrides)
    if trust:
        experiment.files.trusted |= set(experiment.files.known)
    return experiment


def _load(source: Source, overrides: dict[str, Any]) -> Experiment:
    name, written = _open(source)
    files = source.files.copy() if isinstance(source, Experiment) else Files(folder=written.folder)
    overrides = attachments.from_user(from_python(overrides), files)
    if isinstance(source, Mapping):
        written = replace(written, values=attachments.from_user(written.values, files))
    if "rule" in overrides:  # so that the keys of the rule that it replaces are known, and can be dropped
        with suppress(InputError):
            _build(name, written, set(), files)
    document = replace(written, values=_override(written.values, overrides))
    experiment, idle = _build(name, document, set(overrides), files)
    if not idle:
        return experiment

    # A key that an override has put out of use, such as `rewire` under another network, is no mistake.
    mistakes = idle
    with suppress(InputError):
        mistakes = _build(name, written, set(), files)[1] if overrides else idle
    values: Any = copy.deepcopy(document.values)
    for place, reason in idle.items():
        if place in mistakes or place[0] == "overrides" or "changes" in place:
            error = document.error(place, f"{NO_EFFECT}: {reason}.")
            raise NoEffect(str(error), error.key)
        del functools.reduce(lambda within, part: within[part], place[:-1], values)[place[-1]]
    experiment = _build(name, replace(document, values=values), set(overrides), files)[0]
    return replace(experiment, dropped=tuple(dict.fromkeys(str(place[-1]) for place in idle)))


def _build(name: str, document: Document, overridden: set[str], files: Files) -> tuple[Experiment, dict[Place, str]]:
    def blame(place: Place, message: str) -> InputError:
        return document.error(("overrides", *place) if place[0] in overridden else place, message)

    model = find_model(document, "model" in overridden)
    written = {key: value for key, value in document.values.items() if key in Setup.about()}
    setup = validate(Setup, _with_ranges(written, model.parameters, blame), blame)
    if setup.record_every and not setup.record_runs:
        raise blame(("record_every",), f"{NO_EFFECT}: record_runs is 0.")
    if bool(setup.sample) != bool(setup.samples):
        raise blame(
            ("sample" if setup.sample else "samples",),
            "give both sample, the ranges, and samples, how many cases to draw from them.",
        )
    for key in setup.sample.keys() & setup.sweep.keys():
        raise blame(("sample", key), "is both sampled and swept. Keep one.")
    files.tables = {f"{table.name}.csv" for table in model.parameters.tables}
    grid = Grid(document, model, setup, overridden, files)
    cases = grid.cases()
    longest = max(case.parameters.max_steps for case in cases)
    if setup.record_every and longest // setup.record_every > MOST_POINTS:
        raise blame(
            ("record_every",), f"a series of {longest:,} steps would be over the limit of {MOST_POINTS:,} points."
        )
    used = {setup.measures, *(case.given.get(key) for case in cases for key in ("edges", "rule"))}
    used_files = replace(files, known={path: file for path, file in files.known.items() if path in used})
    experiment = _with_columns(Experiment(name, document.values, setup, cases, (), used_files), blame)
    setup.check_against(experiment, blame)
    return experiment, grid.idle


def _with_ranges(written: dict[str, Any], schema: type[Parameters], blame: Blame) -> dict[str, Any]:
    """Checks the ranges, and turns those of a sweep into their values."""
    for part in "sweep", "sample":
        entries = dict(written[part]) if isinstance(written.get(part), dict) else {}
        for key, value in entries.items():
            try:
                if part == "sample":
                    entries[key] = read_range(key, value, is_swept=False)
                elif isinstance(value, dict):
                    entries[key] = read_range(key, value, is_swept=True).evenly(schema.takes_whole_numbers(key))
            except Conflict as conflict:
                raise blame((part, key), f"{conflict}.") from None
            written = written | {part: entries}
    return written


def reload(experiment: Experiment) -> Experiment:
    """With its Python files read again. Consent for a file covers edits to it."""
    files = experiment.files.copy()
    files.read_again(lambda file: file.is_code)
    return load(replace(experiment, files=files))


def _with_columns(experiment: Experiment, blame: Blame) -> Experiment:
    """Checks the criteria and `compare`, which depend on the measures that the cases have."""
    setup = experiment.setup
    columns = ["steps", "converged", *(measure.name for measure in experiment.measures)]

    def check_column(column: str, place: Place, known: list[str]) -> None:
        if column not in known:
            raise blame(place, f"{column} is not one of {', '.join(known)}.{suggestion(column, known)}")

    criteria = tuple(Criterion(title, Expression(text)) for title, text in setup.criteria.items())
    for title, criterion in zip(setup.criteria, criteria, strict=True):
        for name in criterion.test.names:
            if all(math.isnan(case.parameters.number(name)) for case in experiment.cases):
                check_column(name, ("criteria", title), columns)
        if not title.strip() or title in (*columns, *experiment.varied_keys, "case", "name", "run"):
            raise blame(("criteria", title), "needs a name that no other column has.")
    titles = {spelling(title): title for title in setup.criteria}
    compare = tuple(dict.fromkeys(titles.get(column, column) for column in setup.compare))
    for column in compare:
        check_column(column, ("compare",), [*columns, *setup.criteria])
    return replace(experiment, criteria=criteria, setup=setup.model_copy(update={"compare": compare}))


def find(source: str | os.PathLike[str]) -> Path:
    """The user's file if there is one, and otherwise the preset `NAME` or `presets/NAME.yaml`."""
    path, presets = Path(source), preset_paths()
    may_be_preset = path.parent.name in ("", "presets") and len(path.parts) <= 2
    is_name = path.suffix == "" or (path.suffix == ".yaml" and len(path.parts) == 2)
    if not os.path.isfile(path) and may_be_preset and is_name and spelling(path.stem) in presets:  # noqa: PTH113
        return presets[spelling(path.stem)]
    if not os.path.exists(path):  # noqa: PTH110
        hint = suggestion(path.stem, presets) or " `tuisig presets` lists them."
        raise InputError(f"{source}: there is no such file or preset.{hint}")
    return path


def _open(source: Source) -> tuple[str, Document]:
    if isinstance(source, Experiment):
        return source.name, Document(source.written, source.name)
    if isinstance(source, Mapping):
        return "experiment", Document(from_python(source))
    path = find(source)
    return path.stem, read_document(path)


def _override(values: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    def without_overridden(entries: Any) -> Any:
        return {k: v for k, v in entries.items() if k not in overrides} if isinstance(entries, dict) else entries

    values = values | overrides
    for part in values.keys() & {"sweep", "sample"}:
        values[part] = without_overridden(values[part])
    if values.get("sample") == {} and "samples" not in overrides:
        values.pop("samples", None)
    if isinstance(values.get("cases"), list):
        values["cases"] = [without_overridden(case) for case in values["cases"]]
    return values
