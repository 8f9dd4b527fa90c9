"""Which run is on screen, and what edits make of it."""

from dataclasses import dataclass, replace
from typing import Any

from tuisig.core.case import Case
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import NO_EFFECT, load

SETUP_FIELDS = ("seed", "runs")  # that the edit form offers beside the parameters
DEFAULT = object()  # as the value of an edit: back to the key's default


@dataclass(frozen=True)
class Watch:
    experiment: Experiment
    case: Case
    run: int = 0
    live_changes: int = 0  # how many of the last `changes` were made on screen

    def reseeded(self) -> "Watch":
        experiment = load(self.experiment, seed=(self.experiment.setup.seed + 1) % 2**63)
        return replace(self, experiment=experiment, case=experiment.cases[self.case.index])

    def applies_mid_run(self, key: str) -> bool:
        return key not in SETUP_FIELDS and self.case.parameters.may_change(key)

    def changed(self, edits: dict[str, Any], step: int, has_stopped: bool = False) -> "Watch":
        """The same run up to a step, and edited from there on. Later edits made on screen are dropped."""
        p = self.case.parameters
        written, live = self._changes()
        now = {key: p.default(key) if value is DEFAULT else value for key, value in edits.items()}
        earlier: dict[str, Any] = next((change["set"] for change in live if change["at"] == step), {})
        live = [*(change for change in live if change["at"] < step), {"at": step, "set": earlier | now}]
        longer: dict[str, Any] = {"max_steps": 2 * step} if step >= p.max_steps else {}
        if has_stopped:  # or it would stop again at once
            longer["stop"] = "never"
        return self._alone(self.case.given | longer | {"changes": written + live}, edits, len(live))

    def restarted_with(self, edits: dict[str, Any]) -> "Watch":
        values = self.case.given | {"changes": self._changes()[0]} | edits
        return self._alone({key: value for key, value in values.items() if value is not DEFAULT}, edits, 0)

    def up_to(self, step: int) -> "Watch":
        """An experiment whose run is this one, and ends at this step."""
        changes = self.case.given.get("changes", [])
        values = self.case.given | {"max_steps": step, "changes": [c for c in changes if c["at"] <= step]}
        if any(change["at"] > step for change in changes):
            values["stop"] = "never"  # it was not tested while they were pending
        return self._alone(values if step else self.case.given, {}, 0)

    def _changes(self) -> tuple[list[Any], list[Any]]:
        changes = self.case.given.get("changes", [])
        return changes[: len(changes) - self.live_changes], changes[len(changes) - self.live_changes :]

    def _alone(self, parameters: dict[str, Any], edits: dict[str, Any], live_changes: int) -> "Watch":
        """An experiment of one case. Keys that the edits leave with no effect are dropped."""
        setup = self.experiment.setup
        title = setup.title if len(self.experiment.cases) == 1 else f"{self.experiment.title}: {self.case.label}"
        values = {"title": title, "notes": setup.notes, "criteria": setup.criteria, "watch": self.run}
        values |= {"seed": setup.seed, "runs": max(setup.runs, min(self.run + 1, 10**8))} | parameters
        while True:
            try:
                experiment = load(replace(self.experiment, written=values))
            except InputError as error:
                stale = "criteria" if error.key in setup.criteria else error.key
                if stale in edits or stale not in values or not (stale == "criteria" or NO_EFFECT in str(error)):
                    raise InputError(str(error).removeprefix(f"{self.experiment.name}: "), error.key) from None
                del values[stale]
            else:
                return Watch(experiment, experiment.cases[0], self.run, live_changes)
