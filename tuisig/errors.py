"""The two kinds of error that users see as a message and not as a traceback."""


class TuisigError(Exception):
    """Something failed for a reason that the user can act on."""

    exit_status = 1


class InputError(TuisigError, ValueError):
    """A file, option or argument is wrong. The message names the cause and the place."""

    exit_status = 2

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key  # of the experiment, if one is to blame
