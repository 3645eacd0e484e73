"""Whose file it is, by the name that Moodle, Canvas or Blackboard gave it in an export."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers.decoding import decode, unix_lines

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<account>\d+)_assignsubmission_.*", re.IGNORECASE)
# Long numbers first, so that a number in the student's name stays with it.
_CANVAS = [
    re.compile(
        rf"{not_a_date}(?P<name>.+?)_(?:LATE_)?(?P<account>{number})_(?:{number}_.+|(?:text|link)\.html)",
        re.IGNORECASE,
    )
    for number, not_a_date in ((r"\d{3,}", ""), (r"\d+", r"(?!.*_(?:19|20)\d\d_\d\d?_)"))
]
_BLACKBOARD = re.compile(r"(.+_(?P<account>[^_]+)_attempt_\d{4}(?:-\d\d){5})(?P<rest>[_.].+)")
_RECEIPT_NAME = re.compile(r"(?m)^Name: *(?P<name>.+?) *\((?P<account>[^()\n]+)\) *$")
_RECEIPT_TEXT = re.compile(r"(?s)\nSubmission Field:\n(.*)\n\s*Comments:\n")
_NO_RECEIPT_TEXT = "There is no student submission text"


def exported_by(files: Sequence[File]) -> Iterator[tuple[File, Writer | None]]:
    """Yield each file with the student whom its export names, or None.

    A Blackboard receipt is replaced by the text that was typed into it, or goes if none was.
    """
    attempts = [_BLACKBOARD.fullmatch(_attempt_part(file)) for file in files]
    receipts = {
        match[1]: unix_lines(decode(file.read()))
        for file, match in zip(files, attempts, strict=True)
        if match and match["rest"].lower() == ".txt" and not file.fault
    }
    with_files = {match[1] for match in attempts if match and match["rest"].lower() != ".txt"}
    on_canvas = [_by_pattern(file, _CANVAS) for file in files]
    # In `essay_2024_01_Ash`, the first part is the same for all and so no student's name.
    is_canvas = len(files) <= 2 or len({writer.name for writer in on_canvas if writer}) > 1
    for file, attempt, canvas in zip(files, attempts, on_canvas, strict=True):
        if not attempt:
            yield file, _by_pattern(file, [_MOODLE]) or (canvas if is_canvas else None)
            continue
        receipt, account = receipts.get(attempt[1], ""), attempt["account"]
        named = _RECEIPT_NAME.search(receipt)
        name, account = named.groups() if named else (account, account)
        writer = Writer(name, Grounds.PLATFORM, account, is_lasting=True)
        if attempt["rest"].lower() != ".txt" or not named:
            yield file, writer
        elif (typed := _RECEIPT_TEXT.search(receipt)) and _NO_RECEIPT_TEXT not in typed[1]:
            yield File.of(f"{file.label}/typed.html", typed[1].encode(), file.parts), writer
        elif attempt[1] not in with_files:
            yield replace(file, fault=f"{file.label}: is a receipt, with no text."), writer


def _attempt_part(file: File) -> str:
    return next((part for part in file.parts if "_attempt_" in part), "")


def _by_pattern(file: File, patterns: Sequence[re.Pattern[str]]) -> Writer | None:
    for depth, part in enumerate(file.parts):
        for pattern in patterns:
            if match := pattern.fullmatch(part):
                return Writer(
                    match["name"], Grounds.PLATFORM, match["account"], export=file.parts[:depth]
                )
    return None
