"""The keys that say how the live view opens an experiment. They have no effect on a batch."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tuisig.core.case import Case
from tuisig.core.keys import About, NotTruth, Text
from tuisig.experiment.part import SetupPart

SLOWEST = 0.01  # steps per second


class Opening(SetupPart):
    watch: Annotated[
        int, Field(ge=0, le=2**32 - 1), NotTruth, About("The run that the live view opens, unless --run is given.")
    ] = 0
    watch_case: Annotated[
        Annotated[int, Field(ge=0), NotTruth] | Text | None,
        Field(description="a case's number, name or label"),
        About("The case that the live view opens, unless --case is given. With null, the first."),
    ] = None
    watch_speed: Annotated[
        Annotated[float, Field(ge=SLOWEST), NotTruth] | None,
        About("Steps per second in the live view, unless --speed is given. With null, the model chooses."),
    ] = None

    def opening_case(self, cases: Sequence[Case]) -> Case | None:
        """None if `watch_case` names none. That is no error, since it must never stop a batch with another sweep."""
        if not isinstance(self.watch_case, str):
            number = self.watch_case or 0
            return cases[number] if number < len(cases) else None
        # An override may have fixed a key that the label names.
        fixed = cases[0].parameters.about().keys() - cases[0].varied.keys()
        wanted = {part for part in _parts(self.watch_case) if part.partition("=")[0] not in fixed}
        return next((case for case in cases if wanted <= _parts(case.label)), None)


def _parts(label: str) -> set[str]:
    """Its name and each KEY=VALUE, without spaces. A comma within brackets belongs to a value."""
    return set(re.split(r",(?![^[]*\])", "".join(label.split())))
