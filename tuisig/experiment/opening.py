"""The keys that say how the live view opens an experiment. They have no effect on a batch."""

from typing import Annotated

from pydantic import Field

from tuisig.core.keys import About, NotTruth
from tuisig.experiment.part import SetupPart


class Opening(SetupPart):
    watch: Annotated[
        int, Field(ge=0, le=2**32 - 1), NotTruth, About("The run that the live view opens, unless --run is given.")
    ] = 0
