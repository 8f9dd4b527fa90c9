"""What a run looks like at one step. Its arrays are copies, so they keep as the run goes on."""

from dataclasses import dataclass

from tuisig.core.parameters import Parameters


@dataclass(frozen=True, repr=False)
class Snapshot:
    step: int
    converged: bool  # the stop rule fired
    finished: bool  # converged, or at max_steps
    parameters: Parameters  # in force at this step
    measures: dict[str, float]

    def __repr__(self) -> str:
        measures = ", ".join(f"{name}={value:.4g}" for name, value in self.measures.items())
        return f"<{type(self).__name__} at step {self.step:,}: {measures}>"
