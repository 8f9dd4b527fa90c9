"""Replicator dynamics: the signaling game in infinite populations."""

from tuisig.core.model import Model
from tuisig.models.replicator.parameters import Replicator

MODEL = Model(
    "Replicator dynamics",
    Replicator,
    block=f"{__name__}.block:ReplicatorBlock",
    view=f"{__name__}.view:ReplicatorView",
    figures=f"{__name__}.figures:figures",
)
