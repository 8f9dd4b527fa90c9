"""A paper's result as we find it under one reading."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tuisig.analysis.results import Results
from tuisig.replication.claims import Claim, Result
from tuisig.replication.tally import AS_WRITTEN, BEST_FIT
from tuisig.replication.verdicts import Judged, judge


@dataclass(frozen=True)
class Finding:
    result: Result
    reading: dict[str, Any]
    batches: list[Results]  # one for each study

    @cached_property
    def judged(self) -> list[Judged]:
        """A claim that holds for any reading is judged under the first."""
        claims = (claim for claim in self.result.claims if self.is_first or not claim.any_reading)
        return [judge(claim, self.batches) for claim in claims]

    def of(self, claim: Claim) -> Judged | None:
        return next((judged for judged in self.judged if judged.claim is claim), None)

    @property
    def is_first(self) -> bool:
        return self.reading == self.result.readings[0]

    @property
    def is_fitted(self) -> bool:
        return bool(self.result.fitted) and not self.is_first

    @property
    def label(self) -> str:
        text = ", ".join(f"{key}: {value}" for key, value in self.reading.items())
        return f"{text}, fitted" if self.is_fitted else text

    @property
    def extent(self) -> str:
        """Each preset with its runs per case."""
        sizes = (f"{batch.experiment.name} × {batch.experiment.runs:,}" for batch in self.batches)
        return ", ".join(dict.fromkeys(sizes))

    def counts_in(self, claim: Claim) -> list[str]:
        """The tallies that this reading's verdict enters. The best fit is one reading for all of a result's claims."""
        if claim.is_ours or not (self.is_first or self.is_fitted):
            return []
        if self.is_fitted:
            return [BEST_FIT]
        return [AS_WRITTEN] if self.result.fitted and not claim.any_reading else [AS_WRITTEN, BEST_FIT]

    def remarks(self, judged: Judged) -> list[str]:
        claim, found = judged.claim, []
        if judged.verdict != "agrees":
            has_own_reason = self.is_fitted and claim.fitted_reason is not None
            found.append((claim.fitted_reason if has_own_reason else claim.reason) or "We know no reason.")
        if claim.fitted:
            found.append(f"Fitted: {claim.fitted}.")
        if claim.is_ours:
            found.append("This check is our own, and is not counted.")
        return found
