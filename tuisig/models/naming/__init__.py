"""The minimal naming game (Baronchelli, Felici, Loreto, Caglioti and Steels 2006)."""

from tuisig.core.model import Model
from tuisig.models.naming.parameters import Naming

MODEL = Model("The naming game", Naming, block=f"{__name__}.block:NamingBlock", view=f"{__name__}.view:NamingView")
