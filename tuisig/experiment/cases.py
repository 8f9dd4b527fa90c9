"""Crosses named cases with the sweep, and validates each cell."""

import itertools
import math
import reprlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from tuisig.core import code
from tuisig.core.case import Case
from tuisig.core.files import Attachment, Files
from tuisig.core.keys import Conflict, Need, as_list, printable, spelling, suggestion
from tuisig.core.model import Model
from tuisig.core.own_measures import MeasureFile, read_measures
from tuisig.core.parameters import RESERVED_NAMES, Change, Parameters
from tuisig.core.values import plain
from tuisig.errors import InputError
from tuisig.experiment.document import Document, Place
from tuisig.experiment.part import Blame, validate
from tuisig.experiment.setup import Setup
from tuisig.models import MODELS
from tuisig.population.groups import GROUP_KEYS
from tuisig.population.parameters import Population

MOST_CASES = 100_000


class Entry(NamedTuple):
    value: Any
    place: Place


def find_model(document: Document, is_overridden: bool) -> Model:
    name = spelling(document.values.get("model"))
    if not isinstance(name, str) or name not in MODELS:
        misspelt = next((key for key in document.values if suggestion(key, ["model"])), "model")
        if misspelt != "model" and name is None:
            raise document.error((misspelt,), "unknown key. Did you mean model?")
        found = "it is missing" if name is None else f"found {reprlib.repr(name)}"
        place = ("overrides", "model") if is_overridden else ("model",)
        raise document.error(place, f"must be one of {', '.join(MODELS)}; {found}.{suggestion(name, MODELS)}")
    return MODELS[name]


class Grid:
    """Builds the cases, and notes the keys that have no effect on any."""

    def __init__(self, document: Document, model: Model, setup: Setup, overridden: set[str], files: Files) -> None:
        self.document = document
        self.setup = setup
        self.overridden = overridden
        self.files = files
        self._used: set[Place] = set()
        self._unused: dict[Place, str] = {}
        self.model = model
        self.schema = self.model.parameters

    def cases(self) -> tuple[Case, ...]:
        sweep, named = self.setup.sweep, self.setup.cases
        count = max(len(named), 1) * (self.setup.samples or 1) * math.prod(map(len, sweep.values()))
        if count > MOST_CASES:
            raise self.document.error(("sweep",), f"{count:,} cases are over the limit of {MOST_CASES:,}.")
        varied = list(
            dict.fromkeys([*(key for case in named for key in case if key != "name"), *self.setup.sample, *sweep])
        )
        cells = list(self._cells())
        for _, entries, _ in cells:  # so that each case knows the keys that the others' files bring
            self._with_files({key: entry.value for key, entry in entries.items()}, self._blame("", entries, []))
        added = self.schema.alike([{key: entry.value for key, entry in entries.items()} for _, entries, _ in cells])
        cases = tuple(
            self._case(index, name, {key: Entry(value, (key,)) for key, value in more.items()} | entries, shown, varied)
            for index, ((name, entries, shown), more) in enumerate(zip(cells, added, strict=True))
        )
        sizes = [getattr(case.parameters, "agents", None) for case in cases]
        if "agents" not in varied and len(set(sizes)) > 1:  # it follows the network
            return tuple(replace(c, varied=c.varied | {"agents": size}) for c, size in zip(cases, sizes, strict=True))
        return cases

    @property
    def idle(self) -> dict[Place, str]:
        """Keys that no case has used, each with the reason."""
        return {place: reason for place, reason in self._unused.items() if place not in self._used}

    def _top(self, key: str) -> Place:
        return ("overrides", key) if key in self.overridden else (key,)

    def _cells(self) -> Iterator[tuple[str, dict[str, Entry], list[str]]]:
        """Each cell's name, entries, and the keys that its label shows."""
        top = {k: Entry(v, self._top(k)) for k, v in self.document.values.items() if k not in Setup.about()}
        axes = [self._axis(key, values) for key, values in self.setup.sweep.items()]
        samples = self._samples()
        names: set[str] = set()
        for index, case in enumerate(self.setup.cases or [{}]):
            own = {key: Entry(value, ("cases", index, key)) for key, value in case.items()}
            name, place = own.pop("name", Entry("", ()))
            if not isinstance(name, str) or name in names:
                raise self.document.error(place, "each case needs a name of its own, as text.")
            names |= {name} - {""}
            for key in own.keys() & {*self.setup.sweep, *self.setup.sample}:
                raise self.document.error(own[key].place, "is set both in a case and in the sweep. Keep one.")
            for sampled, *point in itertools.product(samples, *axes):
                swept = sampled | dict(zip(self.setup.sweep, point, strict=True))
                yield " ".join(printable(name).split()), top | own | swept, [*(() if name else own), *swept]

    def _samples(self) -> list[dict[str, Entry]]:
        count, seed = self.setup.samples or 1, self.setup.seed
        columns = {
            key: limits.sampled(self.schema.takes_whole_numbers(key), count, seed, key)
            for key, limits in self.setup.sample.items()
        }
        return [{key: Entry(values[i], ("sample", key)) for key, values in columns.items()} for i in range(count)]

    def _axis(self, key: str, values: list[Any]) -> list[Entry]:
        if len({repr(plain(value)) for value in values}) < len(values):
            raise self.document.error(("sweep", key), "a value is swept twice. (Write 0.5 and 1000, with no comma.)")
        return [Entry(value, ("sweep", key)) for value in values]

    def _blame(self, name: str, entries: dict[str, Entry], shown: list[str]) -> Blame:
        def blame(place: Place, message: str) -> InputError:
            key = str(place[0])
            inner = place[1:] if key == "changes" else ()
            if key not in entries and "." in key and "groups" in entries:
                key, inner = "groups", tuple(key.split("."))
            where = entries[key].place + inner if key in entries else (key,)
            others = [f"{other}: {reprlib.repr(entries[other].value)}" for other in shown if other != key]
            cell = ", ".join(filter(None, [name, *others]))
            return self.document.error(where, f"{message} (In the case with {cell}.)" if cell else message)

        return blame

    def _case(self, index: int, name: str, entries: dict[str, Entry], shown: list[str], varied: list[str]) -> Case:
        blame = self._blame(name, entries, shown)
        given = {key: entry.value for key, entry in entries.items()}
        schema = self._with_files(given, blame)[0]
        entries = {key: entry for key, entry in entries.items() if self._is_known(schema, key, entry.place)}
        known = {key: given[key] for key in entries}
        parameters = self._parameters(known, blame)
        kept = self._drop_unused(entries, parameters, blame)
        if kept != known:
            parameters = self._parameters(kept, blame)
        self._check(parameters, blame)

        def shown_value(key: str) -> Any:
            is_shown = key in kept or key in self.setup.sweep or key in self.setup.sample
            if isinstance(given.get(key), str) and given[key] in self.files.known:
                return self.files.known[given[key]].copy_name if is_shown else None
            is_formula = isinstance(given.get(key), str) and "/" in given[key]  # such as 1/n
            if key in given and (key not in kept or is_formula):
                return given[key] if is_shown else None
            if not schema.knows(key) or parameters.unmet_need(key):
                return None
            value = parameters.value(key)
            # An empty cell would drop such a case from every grouping in pandas.
            return "none" if value is None else str(value) if isinstance(value, Attachment) else plain(value)

        values = {key: shown_value(key) for key in varied}
        setup = self.setup
        return Case(
            index,
            name,
            values,
            kept,
            tuple(shown),
            self.model,
            parameters,
            setup.seed,
            setup.paired,
            self._own_measures,
        )

    @cached_property
    def _own_measures(self) -> MeasureFile | None:
        try:
            return self.files.read(self.setup.measures, code.MOST_BYTES, read_measures) if self.setup.measures else None
        except InputError as error:
            raise self.document.error(self._top("measures"), str(error)) from None

    def _is_known(self, schema: type[Parameters], key: str, place: Place) -> bool:
        """False for a key that only another rule has. A key that nothing has is refused."""
        if key in Setup.about() or (key == "model" and place[0] in ("cases", "sweep")):
            raise self.document.error(place, "is the same for all cases, so it belongs at the top level.")
        if schema.knows(key):
            return True
        if key in self._keys_elsewhere:
            self._unused[place] = self._keys_elsewhere[key]
            return False
        if key in GROUP_KEYS and issubclass(schema, Population):
            raise self.document.error(place, f"belongs to a group. Write it under groups, or as NAME.{key}.")
        other = next((name for name, model in MODELS.items() if key in model.parameters.about()), None)
        hint = suggestion(key, [*schema.about(), *Setup.about()])
        raise self.document.error(place, f"belongs to model: {other}.{hint}" if other else f"unknown key.{hint}")

    @cached_property
    def _keys_elsewhere(self) -> dict[str, str]:
        return self.schema.keys_elsewhere(self.files)

    def _with_files(self, given: dict[str, Any], blame: Blame) -> tuple[type[Parameters], dict[str, Any]]:
        try:
            return self.schema.with_files(given, self.files)
        except InputError as error:
            raise blame((error.key or "edges",), str(error)) from None

    def _parameters(self, given: dict[str, Any], blame: Blame) -> Parameters:
        schema, values = self._with_files(given, blame)
        parameters = validate(schema, values, blame)
        if not parameters.changes:
            return parameters
        changes = tuple(self._change(index, parameters, blame) for index in range(len(parameters.changes)))
        return validate(schema, values | {"changes": [change for change in changes if change]}, blame)

    def _change(self, index: int, parameters: Parameters, blame: Blame) -> Change | None:
        """With its values validated, and without the keys that only another rule has."""
        change = parameters.changes[index]
        if change.at > parameters.max_steps:
            raise blame(("changes", index, "at"), f"{change.at:_} is past max_steps ({parameters.max_steps:_}).")
        own = {
            key: value for key, value in change.set.items() if parameters.knows(key) or key not in self._keys_elsewhere
        }
        for key in own:
            if not parameters.may_change(key):
                changeable = [key for key in parameters.about() if parameters.may_change(key)]
                hint = "" if parameters.knows(key) else suggestion(key, changeable)
                message = f"cannot change during this run; these can: {', '.join(changeable)}.{hint}"
                raise blame(("changes", index, "set", key), message)
        values = parameters.values() | own
        after = validate(type(parameters), values, lambda place, text: blame(("changes", index, "set", *place), text))
        return Change(at=change.at, set={key: after.value(key) for key in own}) if own else None

    def _drop_unused(self, entries: dict[str, Entry], parameters: Parameters, blame: Blame) -> dict[str, Any]:
        def is_used(key: str, value: Any, inner: Place) -> bool:
            place = entries[str(inner[0])].place + inner[1:]
            need = parameters.unmet_need(key) if parameters.knows(key) else Need(bool, self._keys_elsewhere[key])
            if need is None:
                self._used.add(place)
            elif need.strict and value != parameters.default(key):
                raise blame(inner, f"has no meaning here: {need.reason}.")
            else:
                self._unused[place] = need.reason
            return need is None

        kept = {key: entry.value for key, entry in entries.items() if is_used(key, parameters.value(key), (key,))}
        if "changes" in kept:
            written, checked = as_list(kept["changes"]), iter(parameters.changes)
            kept["changes"] = []
            for index, keys in enumerate(change["set"] for change in written):
                change = next(checked) if any(map(parameters.knows, keys)) else None
                values = {key: change.set.get(key) if change else None for key in keys}
                used = {k: plain(v) for k, v in values.items() if is_used(k, v, ("changes", index, "set", k))}
                if change and used:
                    kept["changes"].append({"at": change.at, "set": used})
        return kept

    def _check(self, parameters: Parameters, blame: Blame) -> None:
        for start, phase in parameters.phases:
            try:
                phase.check()
            except Conflict as conflict:
                if phase is parameters:
                    raise blame((conflict.key,), f"{conflict}.") from None
                raise blame(("changes",), f"at step {start:_}, {conflict.key}: {conflict}.") from None
        own = self._own_measures
        columns = ["steps", *(measure.name for measure in parameters.measures)]
        for function in own.functions if own else ():
            name = function.name.lower()
            if own and (name in columns or name in parameters.about() or name in RESERVED_NAMES):
                error = code.mistake(own.file, function.lineno, f"tuisig already uses the name {name}. Choose another.")
                raise self.document.error(self._top("measures"), str(error))
            columns.append(name)
        for name in parameters.stop_test.names if parameters.stop_test else ():
            if name not in columns and math.isnan(parameters.number(name)):
                raise blame(
                    ("stop",), f"{name} is not a numeric key or one of {', '.join(columns)}.{suggestion(name, columns)}"
                )
