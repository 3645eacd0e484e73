"""Check what a caller passed, so that a mistake names its remedy."""

import os

from posnoise_core.errors import InputError

LONGEST_PATH = 1000
_READ_IT = "Pass the text itself: read_text(path) gives that of a file."


def checked(name: str, text: object) -> str:
    if not isinstance(text, str):
        given = "a path" if isinstance(text, os.PathLike) else f"of type {type(text).__name__}"
        raise InputError(f"{name} is {given}, where a str is needed. {_READ_IT}")
    return text


def not_a_file(name: str, given: object) -> str:
    text = checked(name, given)
    if len(text) < LONGEST_PATH and os.path.isfile(text):  # noqa: PTH113  (it never raises)
        raise InputError(f"{name} is a file's name, where its text is needed. {_READ_IT}")
    return text
