"""What a snapshot of replicator dynamics has."""

from dataclasses import dataclass

from tuisig.core.arrays import Reals
from tuisig.core.snapshot import Snapshot
from tuisig.models.replicator.parameters import Replicator


@dataclass(frozen=True, repr=False)
class ReplicatorSnapshot(Snapshot):
    parameters: Replicator
    speaking: Reals  # P[state, message]: the senders' mean strategy
    hearing: Reals  # Q[message, action]: the receivers'
    # For each population, its types' shares, in the order of `itertools.product` over the options of its decisions.
    shares: tuple[Reals, ...]
