"""Whose file it is, by the name that Moodle, Canvas or Blackboard gave it in an export."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posnoise_core.corpora.items import Item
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


class Owner(NamedTuple):
    name: str
    account: str = ""
    """Tells apart two students of one name within one export."""
    export: tuple[str, ...] = ()
    is_lasting: bool = False
    """A user name is the same in every export. A number need not be."""


def owners(items: Sequence[Item]) -> Iterator[tuple[Item, Owner | None]]:
    """A Blackboard receipt is replaced by the text that was typed into it, or goes if none was."""
    attempts = [_BLACKBOARD.fullmatch(_attempt_part(item)) for item in items]
    receipts = {
        match[1]: unix_lines(decode(item.data))
        for item, match in zip(items, attempts, strict=True)
        if match and match["rest"].lower() == ".txt"
    }
    with_files = {match[1] for match in attempts if match and match["rest"].lower() != ".txt"}
    on_canvas = [_by_pattern(item, _CANVAS) for item in items]
    # In `essay_2024_01_Ash`, the first part is the same for all and so no student's name.
    is_canvas = len(items) <= 2 or len({owner.name for owner in on_canvas if owner}) > 1
    for item, attempt, canvas in zip(items, attempts, on_canvas, strict=True):
        if not attempt:
            yield item, _by_pattern(item, [_MOODLE]) or (canvas if is_canvas else None)
            continue
        receipt, account = receipts.get(attempt[1], ""), attempt["account"]
        named = _RECEIPT_NAME.search(receipt)
        name, account = named.groups() if named else (account, account)
        owner = Owner(name, account, is_lasting=True)
        if attempt["rest"].lower() != ".txt" or not named:
            yield item, owner
        elif (typed := _RECEIPT_TEXT.search(receipt)) and _NO_RECEIPT_TEXT not in typed[1]:
            yield item._replace(label=f"{item.label}/typed.html", data=typed[1].encode()), owner
        elif attempt[1] not in with_files:
            yield item._replace(fault=f"{item.label}: is a receipt, with no text."), owner


def _attempt_part(item: Item) -> str:
    return next((part for part in item.parts if "_attempt_" in part), "")


def _by_pattern(item: Item, patterns: Sequence[re.Pattern[str]]) -> Owner | None:
    for depth, part in enumerate(item.parts):
        for pattern in patterns:
            if match := pattern.fullmatch(part):
                return Owner(match["name"], match["account"], item.parts[:depth])
    return None
