"""The keys that hold for all cases come in parts, each with its own checks."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from tuisig.core.keys import Conflict, Keys, complaint
from tuisig.errors import InputError
from tuisig.experiment.document import Place

if TYPE_CHECKING:
    from tuisig.experiment.experiment import Experiment

Blame = Callable[[Place, str], InputError]  # makes the error for a place in the file, with its line
K = TypeVar("K", bound=Keys)


def validate(keys: type[K], values: dict[str, Any], blame: Blame) -> K:
    try:
        return keys.model_validate(values)
    except ValidationError as error:
        raise blame(*complaint(keys, error)) from None
    except Conflict as conflict:
        raise blame((conflict.key,), f"{conflict}.") from None


class SetupPart(Keys):
    def check_against(self, experiment: "Experiment", blame: Blame) -> None:
        """Checks what depends on the cases. An override calls `super()`, so that every part has its turn."""
