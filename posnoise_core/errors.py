"""Failures that a user can mend. Each message is one line that names the cause and the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

OUR_FAULT = "could not be analysed, because of a fault in this program"


class WorkbenchError(Exception):
    """Shown to the user as it is, with no traceback."""


class InputError(WorkbenchError):
    """A file, text or option that cannot be used."""


class ModelError(WorkbenchError):
    """The tagger model cannot be found, fetched or loaded."""


class CannotAssessError(WorkbenchError):
    """A case on which a method's score would mean nothing. It is a result, not a fault."""


class CannotAssess(NamedTuple):
    """Stands in place of a score or a ratio. The reason may quote the user."""

    reason: str


class MissingCorpusError(InputError):
    """A method needs training cases or reference texts, and has none."""

    def __init__(self, message: str, lacking: Literal["train", "reference"]) -> None:
        super().__init__(message)
        self.lacking = lacking


class TextError(InputError, CannotAssessError):
    """A fault of ours that one text brought out. It stops no other text."""


@contextmanager
def isolating(name: str) -> Iterator[None]:
    """Turn any unexpected error into a TextError for the text of this name."""
    try:
        yield
    except WorkbenchError:
        raise
    except Exception as error:
        raise TextError(f"{name}: {OUR_FAULT} ({type(error).__name__}).") from error
