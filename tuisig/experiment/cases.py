"""Crosses named cases with the sweep, and validates each cell."""

import itertools
import math
import reprlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from tuisig.core.case import Case
from tuisig.core.files import Files
from tuisig.core.keys import Conflict, Keys, printable, spelling, suggestion
from tuisig.core.model import Model
from tuisig.core.parameters import Change, Parameters
from tuisig.core.values import plain
from tuisig.errors import InputError
from tuisig.experiment.document import Document, Place
from tuisig.experiment.part import Blame
from tuisig.experiment.setup import Setup
from tuisig.models import MODELS

MOST_CASES = 100_000

K = TypeVar("K", bound=Keys)


class Entry(NamedTuple):
    value: Any
    place: Place


def validate(keys: type[K], values: dict[str, Any], blame: Blame) -> K:
    try:
        return keys.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        key, found = str(first["loc"][0]), first["input"]
        shown = "nothing" if found is None else str(found).lower() if isinstance(found, bool) else reprlib.repr(found)
        hint = suggestion(spelling(found), keys.choices(key))
        raise blame(first["loc"], f"must be {keys.allowed(key)}; found {shown}.{hint}") from None


class Grid:
    """Builds the cases, and notes the keys that have no effect on any."""

    def __init__(self, document: Document, setup: Setup, overridden: set[str], files: Files) -> None:
        self.document = document
        self.setup = setup
        self.overridden = overridden
        self.files = files
        self._used: set[Place] = set()
        self._unused: dict[Place, str] = {}
        self.model = self._find_model()
        self.schema = self.model.parameters

    def cases(self) -> tuple[Case, ...]:
        sweep, named = self.setup.sweep, self.setup.cases
        count = max(len(named), 1) * math.prod(map(len, sweep.values()))
        if count > MOST_CASES:
            raise self.document.error(("sweep",), f"{count:,} cases are over the limit of {MOST_CASES:,}.")
        varied = list(dict.fromkeys([*(key for case in named for key in case if key != "name"), *sweep]))
        cells = list(self._cells())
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

    def _find_model(self) -> Model:
        name = spelling(self.document.values.get("model"))
        if not isinstance(name, str) or name not in MODELS:
            misspelt = next((key for key in self.document.values if suggestion(key, ["model"])), "model")
            if misspelt != "model" and name is None:
                raise self.document.error((misspelt,), "unknown key. Did you mean model?")
            found = "it is missing" if name is None else f"found {reprlib.repr(name)}"
            hint = suggestion(name, MODELS)
            raise self.document.error(self._top("model"), f"must be one of {', '.join(MODELS)}; {found}.{hint}")
        return MODELS[name]

    def _top(self, key: str) -> Place:
        return ("overrides", key) if key in self.overridden else (key,)

    def _cells(self) -> Iterator[tuple[str, dict[str, Entry], list[str]]]:
        """Each cell's name, entries, and the keys that its label shows."""
        top = {k: Entry(v, self._top(k)) for k, v in self.document.values.items() if k not in Setup.about()}
        axes = [self._axis(key, values) for key, values in self.setup.sweep.items()]
        names: set[str] = set()
        for index, case in enumerate(self.setup.cases or [{}]):
            own = {key: Entry(value, ("cases", index, key)) for key, value in case.items()}
            name, place = own.pop("name", Entry("", ()))
            if not isinstance(name, str) or name in names:
                raise self.document.error(place, "each case needs a name of its own, as text.")
            names |= {name} - {""}
            for key in own.keys() & self.setup.sweep.keys():
                raise self.document.error(own[key].place, "is set both in a case and in the sweep. Keep one.")
            for point in itertools.product(*axes):
                swept = dict(zip(self.setup.sweep, point, strict=True))
                yield " ".join(printable(name).split()), top | own | swept, [*(() if name else own), *swept]

    def _axis(self, key: str, values: list[Any]) -> list[Entry]:
        if len({repr(plain(value)) for value in values}) < len(values):
            raise self.document.error(("sweep", key), "a value is swept twice. (Write 0.5 and 1000, with no comma.)")
        return [Entry(value, ("sweep", key)) for value in values]

    def _case(self, index: int, name: str, entries: dict[str, Entry], shown: list[str], varied: list[str]) -> Case:
        def blame(place: Place, message: str) -> InputError:
            key = str(place[0])
            inner = place[1:] if key == "changes" else ()
            where = entries[key].place + inner if key in entries else (key,)
            others = [f"{other}: {reprlib.repr(entries[other].value)}" for other in shown if other != key]
            cell = ", ".join(filter(None, [name, *others]))
            return self.document.error(where, f"{message} (In the case with {cell}.)" if cell else message)

        for key, entry in entries.items():
            self._check_key(key, entry.place)
        given = {key: entry.value for key, entry in entries.items()}
        parameters = self._parameters(given, blame)
        kept = self._drop_unused(entries, parameters, blame)
        if kept != given:
            parameters = self._parameters(kept, blame)
        self._check(parameters, blame)

        def shown_value(key: str) -> Any:
            is_shown = key in kept or key in self.setup.sweep
            if isinstance(given.get(key), str) and given[key] in self.files.known:
                return self.files.known[given[key]].copy_name if is_shown else None
            is_formula = isinstance(given.get(key), str) and "/" in given[key]  # such as 1/n
            if key in given and (key not in kept or is_formula):
                return given[key] if is_shown else None
            value = plain(getattr(parameters, key))
            # An empty cell would drop such a case from every grouping in pandas.
            return None if parameters.unmet_need(key) else "none" if value is None else value

        values = {key: shown_value(key) for key in varied if key in self.schema.about()}
        return Case(index, name, values, kept, tuple(shown), self.model, parameters, self.setup.seed)

    def _check_key(self, key: str, place: Place) -> None:
        if key in Setup.about() or (key == "model" and place[0] in ("cases", "sweep")):
            raise self.document.error(place, "is the same for all cases, so it belongs at the top level.")
        if key not in self.schema.about():
            other = next((name for name, model in MODELS.items() if key in model.parameters.about()), None)
            hint = suggestion(key, [*self.schema.about(), *Setup.about()])
            raise self.document.error(place, f"belongs to model: {other}.{hint}" if other else f"unknown key.{hint}")

    def _parameters(self, given: dict[str, Any], blame: Blame) -> Parameters:
        try:
            schema, values = self.schema.with_files(given, self.files)
        except InputError as error:
            raise blame((error.key or "edges",), str(error)) from None
        parameters = validate(schema, values, blame)
        if not parameters.changes:
            return parameters
        changes = tuple(self._change(index, parameters, blame) for index in range(len(parameters.changes)))
        return parameters.model_copy(update={"changes": changes})

    def _change(self, index: int, parameters: Parameters, blame: Blame) -> Change:
        change = parameters.changes[index]
        if change.at > parameters.max_steps:
            raise blame(("changes", index, "at"), f"{change.at:_} is past max_steps ({parameters.max_steps:_}).")
        changeable = [key for key in self.schema.about() if parameters.may_change(key)]
        for key in change.set:
            if key not in changeable:
                hint = "" if key in self.schema.about() else suggestion(key, changeable)
                message = f"cannot change during this run; these can: {', '.join(changeable)}.{hint}"
                raise blame(("changes", index, "set", key), message)
        values = parameters.values() | change.set
        after = validate(type(parameters), values, lambda place, text: blame(("changes", index, "set", *place), text))
        return Change(at=change.at, set={key: getattr(after, key) for key in change.set})

    def _drop_unused(self, entries: dict[str, Entry], parameters: Parameters, blame: Blame) -> dict[str, Any]:
        def is_used(key: str, value: Any, inner: Place) -> bool:
            place = entries[str(inner[0])].place + inner[1:]
            need = parameters.unmet_need(key)
            if need is None:
                self._used.add(place)
            elif need.strict and value != parameters.default(key):
                raise blame(inner, f"has no meaning here: {need.reason}.")
            else:
                self._unused[place] = need.reason
            return need is None

        kept = {key: e.value for key, e in entries.items() if is_used(key, getattr(parameters, key), (key,))}
        if parameters.changes:
            kept["changes"] = []
            for index, change in enumerate(parameters.changes):
                used = {k: plain(v) for k, v in change.set.items() if is_used(k, v, ("changes", index, "set", k))}
                kept["changes"] += [{"at": change.at, "set": used}] if used else []
        return kept

    def _check(self, parameters: Parameters, blame: Blame) -> None:
        for start, phase in parameters.phases:
            try:
                phase.check()
            except Conflict as conflict:
                if phase is parameters:
                    raise blame((conflict.key,), f"{conflict}.") from None
                raise blame(("changes",), f"at step {start:_}, {conflict.key}: {conflict}.") from None
