"""A paper's result as we find it under one reading."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tuisig.analysis.results import Results
from tuisig.replication.claims import Result
from tuisig.replication.verdicts import Judged, judge


@dataclass(frozen=True)
class Finding:
    result: Result
    reading: dict[str, Any]
    batches: list[Results]  # one for each study

    @cached_property
    def judged(self) -> list[Judged]:
        return [judge(claim, self.batches) for claim in self.result.claims]

    @property
    def label(self) -> str:
        text = ", ".join(f"{key}: {value}" for key, value in self.reading.items())
        return f"{text} (fitted)" if self.result.fitted and self.reading != self.result.readings[0] else text

    @property
    def extent(self) -> str:
        """Each preset with its runs per case."""
        sizes = (f"{batch.experiment.name} × {batch.experiment.runs:,}" for batch in self.batches)
        return ", ".join(dict.fromkeys(sizes))

    def remarks(self, judged: Judged) -> list[str]:
        claim = judged.claim
        reason = claim.reason if claim.reason and claim.reason_under in (None, self.reading) else "We know no reason."
        return [*[reason] * (judged.verdict != "agrees"), *[f"Fitted: {claim.fitted}."] * bool(claim.fitted)]
