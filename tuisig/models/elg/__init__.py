"""The Evolutionary Language Game."""

from tuisig.core.model import Model
from tuisig.models.elg.parameters import Elg

MODEL = Model(
    "The Evolutionary Language Game", Elg, block=f"{__name__}.block:ElgBlock", view=f"{__name__}.view:ElgView"
)
