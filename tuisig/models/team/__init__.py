"""Teams of senders, and chains of relays."""

from tuisig.core.model import Model
from tuisig.models.team.parameters import Team

MODEL = Model("Teams and chains", Team, block=f"{__name__}.block:TeamBlock", view=f"{__name__}.view:TeamView")
