"""The keys that hold for all cases come in parts, each with its own checks."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tuisig.core.keys import Keys
from tuisig.errors import InputError
from tuisig.experiment.document import Place

if TYPE_CHECKING:
    from tuisig.experiment.experiment import Experiment

Blame = Callable[[Place, str], InputError]  # makes the error for a place in the file, with its line


class SetupPart(Keys):
    def check_against(self, experiment: "Experiment", blame: Blame) -> None:
        """Checks what depends on the cases. An override calls `super()`, so that every part has its turn."""
