"""The models, each a package of its own. This is the one place that knows which there are."""

import importlib
import pkgutil

from tuisig.core.model import Model

MODELS: dict[str, Model] = {}


def register(model: Model) -> None:
    MODELS[model.name] = model


for _name in dict.fromkeys(["signaling", "elg", *(package.name for package in pkgutil.iter_modules(__path__))]):
    register(importlib.import_module(f"{__name__}.{_name}").MODEL)
