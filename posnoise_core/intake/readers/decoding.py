"""Bytes to characters, and the limit on how many a text may have."""

import codecs
import re

import ftfy
from bs4 import UnicodeDammit

from posnoise_core.errors import InputError

MAX_CHARACTERS = 5_000_000


def decode(data: bytes, declared: str | None = None) -> str:
    """Return the text. A stray byte in UTF-8 gives mojibake, which `mend_mojibake` undoes."""
    if data in (b"", codecs.BOM_UTF16_LE):  # empty files, too short for UnicodeDammit
        return ""
    # ftfy's variant of Windows-1252 has a character for every byte, so nothing is guessed.
    encodings = [*filter(None, [declared]), "utf-8", "sloppy-windows-1252"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def mend_mojibake(text: str) -> str:
    return text if text.isascii() else ftfy.fix_encoding(text)


def unix_lines(text: str) -> str:
    return re.sub(r"\r+\n?", _line_ends, text.replace("\ufeff", ""))


def too_long(name: str) -> InputError:
    return InputError(f"{name}: is over the limit of {MAX_CHARACTERS:,} characters. Split it.")


def _line_ends(run: re.Match[str]) -> str:
    # A CRLF file that was converted twice ends each line in CR CR LF.
    return "\n" if run[0].endswith("\n") else "\n" * len(run[0])
