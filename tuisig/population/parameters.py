"""The parameters of any model with agents."""

from typing import ClassVar

from tuisig.population.languages import LANGUAGES
from tuisig.population.network_keys import Networked


class Population(Networked):
    tables: ClassVar = (LANGUAGES,)
    statuses: ClassVar[tuple[str, ...]] = ("",)  # what an agent can be, by the number that the block gives
