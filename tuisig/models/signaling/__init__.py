"""Signaling games with urn learning, invention and extinction."""

from tuisig.core.model import Model
from tuisig.models.signaling.parameters import Signaling

MODEL = Model(
    "Signaling games",
    Signaling,
    block=f"{__name__}.block:SignalingBlock",
    view=f"{__name__}.view:SignalingView",
    game=f"{__name__}.view.game.screen:PlayScreen",
)
