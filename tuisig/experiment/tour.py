"""`tour:`, the scenes that `tuisig demo` plays."""

from tuisig.experiment.part import SetupPart


class Toured(SetupPart):
    pass
