"""The models, each a package of its own. This is the one place that knows which there are."""

from tuisig.core.model import Model
from tuisig.models import elg, naming, replicator, signaling, team

MODELS: dict[str, Model] = {}


def register(model: Model) -> None:
    MODELS[model.name] = model


register(signaling.MODEL)
register(elg.MODEL)
register(replicator.MODEL)
register(naming.MODEL)
register(team.MODEL)
