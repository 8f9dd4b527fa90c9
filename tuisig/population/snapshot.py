"""What a snapshot has where there are agents."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.core.snapshot import Snapshot
from tuisig.population.parameters import Population


@dataclass(frozen=True, repr=False)
class PopulationSnapshot(Snapshot):
    parameters: Population
    languages: Integers  # [agent, state or object]: the likeliest word, or NO_WORD
    status: NDArray[np.int8]  # [agent]: an index into the model's `statuses`
    groups: NDArray[np.int8]  # [agent]: an index into `parameters.all_groups`

    @property
    def names(self) -> list[str]:
        """The agents' names, in the order of all arrays."""
        return [*map(self.parameters.agent_name, range(len(self.languages)))]
