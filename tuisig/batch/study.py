"""What a folder remembers of an experiment, and how one experiment stands to another."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tuisig.batch.shards import WHOLE, Shard
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load

EXPERIMENT = "experiment.yaml"
FIRST_READER = {"edges_format": "table_0_1"}  # for the few edge files that 0.1.0 read in another way


@cache
def _versions() -> dict[str, str]:
    return {package: version(package) for package in ("tuisig", "numba", "numpy", "networkx")}


@dataclass(frozen=True)
class Study:
    name: str
    cases: list[tuple[str, int]]  # the identity and max_steps of each
    runs: int
    record_every: int | None
    record_runs: int
    kept: dict[str, Any]  # keys that say which rules and readers made the runs, and stay as the folder began
    shard: Shard = WHOLE
    versions: dict[str, str] = field(default_factory=_versions)
    is_released: bool = True  # false if an altered 0.1.0 made the runs, so that no release can add to them

    @classmethod
    def of(cls, experiment: Experiment, shard: Shard = WHOLE) -> "Study":
        setup = experiment.setup
        cases = [(case.identity, case.parameters.max_steps) for case in experiment.cases]
        dynamics = {case.parameters.dynamics for case in experiment.cases}
        kept: dict[str, Any] = {"dynamics": dynamics.pop()} if len(dynamics) == 1 else {}
        if FIRST_READER.items() <= experiment.written.items():
            kept |= FIRST_READER
        return cls(experiment.name, cases, setup.runs, setup.record_every, setup.record_runs, kept, shard)

    @classmethod
    def from_json(cls, facts: dict[str, Any]) -> "Study":
        # They become overrides, which are trusted, so a folder must not be able to name code by them.
        kept = {key: value for key, value in facts["kept"].items() if key in ("dynamics", *FIRST_READER)}
        return replace(cls(**facts), cases=[*map(tuple, facts["cases"])], kept=kept, shard=Shard(*facts["shard"]))

    @property
    def identities(self) -> set[str]:
        return {identity for identity, _ in self.cases}

    def is_like(self, other: "Study") -> bool:
        """Whether the two differ at most in their number of runs."""
        recordings = {(study.record_every, study.record_runs) for study in (self, other)}
        return self.cases == other.cases and len(recordings) == 1

    def is_extended_by(self, experiment: Experiment) -> bool:
        """Whether an experiment asks for all of this and more, and can build on its runs."""
        setup, cases = experiment.setup, set(Study.of(experiment).cases)
        may_stop = {case.identity for case in experiment.cases if case.parameters.stop != "never"}
        caps = {identity: cap for identity, cap in sorted(cases) if identity in may_stop}  # the highest of each
        has_all = all((identity, cap) in cases or caps.get(identity, 0) > cap for identity, cap in self.cases)
        return has_all and setup.record_every == self.record_every and setup.record_runs >= self.record_runs

    def is_related(self, other: "Study") -> bool:
        """Two files that share only a baseline are not one study."""
        ours, theirs = self.identities, other.identities
        shared = len(ours & theirs)
        return shared > 0 and (self.name == other.name or 2 * shared >= min(len(ours), len(theirs)))

    def require_release(self, folder: Path) -> None:
        if not self.is_released:
            raise InputError(
                f"{folder} was made by an altered tuisig 0.1.0, whose runs this one cannot repeat or add to. "
                f"`tuisig report` still reads it, and {folder / EXPERIMENT} runs anew in another folder."
            )


def experiment_in(files: Mapping[str, bytes], name: str, kept: dict[str, Any]) -> Experiment:
    with tempfile.TemporaryDirectory() as folder:
        for file, data in files.items():
            Path(folder, Path(file).name).write_bytes(data)
        return replace(load(Path(folder, EXPERIMENT), **kept), name=name)


def continuing(experiment: Experiment, earlier: Sequence[Study], folder: Path) -> Experiment:
    """The experiment as it carries on in a folder. It refuses one that does not belong there."""
    if not earlier:
        return experiment
    earlier[-1].require_release(folder)
    # It takes the folder's value for a kept key that it has and does not set.
    cases = experiment.cases
    kept = {
        key: value
        for key, value in earlier[-1].kept.items()
        if getattr(cases[0].parameters, key, value) != value and not any(key in case.given for case in cases)
    }
    if kept:
        with suppress(InputError):  # then it is another experiment
            experiment = load(experiment, **kept)
    study = Study.of(experiment)
    if not any(map(study.is_related, earlier)):
        edits = "An edit to a rule or to measures makes new cases. " if experiment.has_code else ""
        raise InputError(
            f"{folder} holds another experiment, which shares too few cases with this one. {edits}"
            "Choose another folder with --out."
        )
    return experiment
