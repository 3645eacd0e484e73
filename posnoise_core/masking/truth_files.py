"""Tell a corpus's truth file from a text of the same name, such as a student's `answers.txt`."""

import re

from posnoise_core.intake.listing import File
from posnoise_core.intake.readers.decoding import decode

_NAMES = re.compile(
    r"(truth|ground[-_]?truth|answers)\.(txt|json|jsonl|csv|tsv)|.*[-_]truth\.jsonl?"
    r"|contents\.json|authors\.tsv|meta\.csv",
    re.IGNORECASE,
)
_ANSWER = re.compile(r"(?i)\S.{0,60}?[\s,;]+(?:[yn]|true|false|[01](?:\.\d+)?)")
_MOST_WORDS_OF_A_NAME = 4


def is_truth_file(file: File) -> bool:
    """Tell whether it has such a name, and holds only names and answers."""
    if not _NAMES.fullmatch(file.parts[-1]):
        return False
    text, suffix = decode(file.read()), file.path.suffix.lower()
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if suffix == ".txt":
        return all(_ANSWER.fullmatch(line) and _is_name(line) for line in lines)
    if suffix in (".csv", ".tsv"):
        separator = "\t" if suffix == ".tsv" else ",;"
        return all(_is_name(cell) for line in lines for cell in re.split(f"[{separator}]", line))
    # Of JSON, every string is looked at, wherever it stands.
    return all(_is_name(one.replace("\\n", " ")) for one in re.findall(r'"(?:[^"\\]|\\.)*"', text))


def _is_name(text: str) -> bool:
    return len(text.split()) <= _MOST_WORDS_OF_A_NAME
