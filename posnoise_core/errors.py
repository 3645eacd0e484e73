"""Failures that a user can mend. Each message is one line that names the cause and the remedy."""


class WorkbenchError(Exception):
    """Shown to the user as it is, with no traceback."""


class InputError(WorkbenchError):
    """A file, text or option that cannot be used."""


class ModelError(WorkbenchError):
    """The tagger model cannot be found, fetched or loaded."""
