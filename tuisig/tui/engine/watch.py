"""Which run is on screen, and what edits make of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tuisig.core.case import Case
from tuisig.errors import InputError
from tuisig.experiment import attachments
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import NoEffect, load, reload

SETUP_FIELDS = ("seed", "runs")  # that the edit form offers beside the parameters
DEFAULT = object()  # as the value of an edit: back to the key's default

Values = dict[str, Any]


def case_place(case: Case, experiment: Experiment) -> str:
    """With the number that `--case` and results use. The range shows that it counts from 0."""
    return f"case {case.index} of 0–{len(experiment.cases) - 1}"


class Edit(NamedTuple):
    watch: "Watch"
    step: int | None  # where it takes effect; None restarts the run


@dataclass(frozen=True)
class Watch:
    experiment: Experiment
    case: Case
    run: int = 0
    edits: tuple[Values, ...] = ()  # the `changes` that were made on screen, which follow those of the file
    unedited: "Watch | None" = None  # as it was before anything was edited on screen

    @classmethod
    def opening(cls, experiment: Experiment) -> "Watch":
        """The case and the run that the file names."""
        setup = experiment.setup
        return cls(experiment, setup.opening_case(experiment.cases) or experiment.cases[0], setup.watch)

    @property
    def origin(self) -> "Watch":
        return self.unedited or self

    def neighbour(self, cases: int) -> "Watch":
        """The same run of a case further on in the experiment, with no edits."""
        experiment, index = self.origin.experiment, self.origin.case.index
        return Watch(experiment, experiment.cases[(index + cases) % len(experiment.cases)], self.run)

    def reseeded(self) -> "Watch":
        setup = self.origin.experiment.setup
        if setup.sample:  # another seed would draw other cases
            return self._each(lambda watch: replace(watch, run=watch.run + 1))
        seed = (self.experiment.setup.seed + 1) % 2**63
        return self._each(lambda watch: watch._within(load(watch.experiment, seed=seed)))

    def reloaded(self) -> "Watch":
        """With its Python files as they are now."""
        return self._each(lambda watch: watch._within(reload(watch.experiment)) if watch.experiment.has_code else watch)

    def applies_mid_run(self, key: str) -> bool:
        return key == "max_steps" or (key not in SETUP_FIELDS and self.case.parameters.may_change(key))

    def edited(self, values: Values, step: int, has_stopped: bool = False) -> Edit:
        """From this step on if all of the keys allow it, and otherwise from the start."""
        if step and all(map(self.applies_mid_run, values)):
            last_step = self._resolved(values).get("max_steps", step)
            if not isinstance(last_step, int | float) or last_step >= step:
                return Edit(self.changed(values, step, has_stopped), step)
        return Edit(self.restarted_with(values), None)

    def changed(self, values: Values, step: int, has_stopped: bool = False) -> "Watch":
        """The same run up to a step, and edited from there on. With no values, it only goes on past its end."""
        now, given = self._resolved(values), dict(self.case.given)
        if "max_steps" in now:
            given["max_steps"] = now.pop("max_steps")
        elif step >= self.case.parameters.max_steps:
            given["max_steps"] = 2 * step
        if has_stopped:  # or it would stop again at once
            given["stop"] = "never"
        # The run takes another course from here, so edits that were made further on are dropped.
        edits = [edit for edit in self.edits if edit["at"] <= step]
        if now:
            same_step = edits.pop()["set"] if edits and edits[-1]["at"] == step else {}
            edits.append({"at": step, "set": same_step | now})
        return self._alone(given | {"changes": self._written_changes + edits}, values, edits)

    def restarted_with(self, values: Values) -> "Watch":
        """Earlier mid-run edits stay, except those of a key that is now set from the start, or past the new end."""
        last_step = self._resolved(values).get("max_steps")
        edits = []
        for edit in () if "changes" in values else self.edits:
            kept = {key: value for key, value in edit["set"].items() if key not in values}
            if kept and not (isinstance(last_step, int | float) and edit["at"] > last_step):
                edits.append({"at": edit["at"], "set": kept})
        given = self.case.given | {"changes": self._written_changes + edits}
        if "groups" in values:  # as typed, it includes what dotted keys had set
            given = {key: value for key, value in given.items() if "." not in key}
        given |= values | {key: value for key, value in self._resolved(values).items() if "." in key}
        return self._alone({key: value for key, value in given.items() if value is not DEFAULT}, values, edits)

    def up_to(self, step: int) -> "Watch":
        """An experiment whose run is this one, and ends at this step."""
        if step == 0:
            return self._alone(self.case.given)
        changes = self.case.given.get("changes", [])
        given = self.case.given | {"max_steps": step, "changes": [c for c in changes if c["at"] <= step]}
        if any(change["at"] > step for change in changes):
            given["stop"] = "never"  # it was not tested while they were pending
        cut = self._alone(given)
        if cut.case.stream == self.case.stream:
            return cut
        # Under older dynamics, a key that only a pending change uses decides the stream, so the change must stay.
        return self._alone(given | {"changes": [change | {"at": min(change["at"], step)} for change in changes]})

    def control(self) -> "Watch | None":
        """The run without its edits, but ending by the same rules. None if that is this very run."""
        if self.unedited is None:
            return None
        p, given = self.case.parameters, self.unedited.case.given
        control = self._alone(given)
        with suppress(InputError):  # the end may come before one of its changes
            control = self._alone(given | {"max_steps": p.max_steps, "stop": self.case.given.get("stop", "never")})
        return None if control.case.identity == self.case.identity else replace(control, unedited=None)

    def with_control(self) -> Experiment:
        """What to run for an overview: the whole experiment, or after an edit that case beside its control."""
        control = self.control()
        if control is None:
            return self.experiment
        edited, before = self.case.given, control.case.given
        shared = {key: value for key, value in edited.items() if key in before and before[key] == value}
        cases = [
            {"name": name} | {key: value for key, value in given.items() if key not in shared}
            for name, given in (("edited", edited), ("not edited", before))
        ]
        return self._load(self._setup | shared | {"cases": cases}, {})

    def _each(self, change: Callable[["Watch"], "Watch"]) -> "Watch":
        return replace(change(self), unedited=self.unedited and change(self.unedited))

    def _within(self, experiment: Experiment) -> "Watch":
        return replace(self, experiment=experiment, case=experiment.cases[self.case.index])

    def _resolved(self, values: Values) -> Values:
        p = self.case.parameters
        return {k: p.default(k) if v is DEFAULT and p.knows(k) else v for k, v in values.items()}

    @property
    def _written_changes(self) -> list[Values]:
        changes: list[Values] = self.case.given.get("changes", [])
        return [change for change in changes if change not in self.edits]

    @property
    def _setup(self) -> Values:
        """The keys that an experiment made from this case takes over."""
        setup, is_alone = self.experiment.setup, len(self.experiment.cases) == 1
        written = {key: value for key, value in self.experiment.written.items() if key in ("measures", "paired")}
        return written | {
            "title": setup.title if is_alone else f"{self.experiment.title}: {self.case.label}",
            "notes": setup.notes,
            "criteria": setup.criteria,
            "watch": self.run,
            "seed": setup.seed,
            "runs": max(setup.runs, min(self.run + 1, 10**8)),
        }

    def _alone(self, given: Values, typed: Values | None = None, edits: list[Values] | None = None) -> "Watch":
        """An experiment of one case."""
        experiment = self._load(self._setup | given, typed or {})
        case = experiment.cases[0]
        # As loading has spelled them, so that they can be told from the file's own.
        made = case.given.get("changes", [])[-len(edits) :] if edits else []
        return Watch(experiment, case, self.run, tuple(made), self.origin)

    def _load(self, values: Values, typed: Values) -> Experiment:
        """Drops the keys and criteria that what was typed has left with no effect."""
        files = self.experiment.files.copy()
        # A typed path counts as on the command line: it starts from the working folder, and needs no --trust.
        values = values | attachments.from_user({key: values[key] for key in typed if key in values}, files)
        while True:
            try:
                return load(replace(self.experiment, written=values, files=files))
            except InputError as error:
                stale = "criteria" if error.key in values.get("criteria", ()) else error.key
                if stale in typed or stale not in values or not (stale == "criteria" or isinstance(error, NoEffect)):
                    raise InputError(str(error).removeprefix(f"{self.experiment.name}: "), error.key) from None
                del values[stale]
