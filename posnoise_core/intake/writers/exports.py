"""Whose file it is, by the name that a course site gave it in an export."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers.decoding import decode, unix_lines
from posnoise_core.intake.writers.name_schemes import stem, unnumbered

NOBODY = Writer("")


class _Form(NamedTuple):
    grounds: Grounds
    pattern: str
    """Matches a whole file's or folder's name, with the groups `name` and `account`."""
    is_lasting: bool


_CANVAS = r"(?P<name>.+?)_(?:LATE_)?(?P<account>{0})_(?:{0}_.+|(?:text|link)\.html)"
_FORMS = (
    _Form(Grounds.MOODLE, r"(?P<name>.+?)_(?P<account>\d+)_assignsubmission_.*", False),
    # The user's and the folder's id, in some installations a student number, the name, a date.
    _Form(
        Grounds.BRIGHTSPACE,
        r"(?!20\d\d-(?:20)?\d\d )(?P<account>\d+)-\d+ - (?:[a-z]{0,3}\d{4,} - )?"
        r"(?P<name>.+?) ?- .{0,25}?\b20\d\d\b.*",
        True,
    ),
    _Form(
        Grounds.AUTOLAB,
        r"(?P<name>(?P<account>\S+@[a-z\d.-]+))_(?P<version>\d{1,3})_.+",
        True,
    ),
    # The number is the paper's. One of eight digits could be a date.
    _Form(
        Grounds.TURNITIN,
        r"(?P<account>\d{9,})[ _]?-[ _]?(?P<name>[^\W\d]\D*?[ _]\D+?)[ _]-[ _].+",
        False,
    ),
    # Long numbers first, so that a number in the student's name stays with it.
    _Form(Grounds.CANVAS, _CANVAS.format(r"\d{3,}"), True),
    _Form(Grounds.CANVAS, r"(?!.*_(?:19|20)\d\d_\d\d?_)" + _CANVAS.format(r"\d+"), True),
)
# Each lists the export's files, and is no student's.
_INDEXES = {Grounds.BRIGHTSPACE: "index.html", Grounds.TURNITIN: "manifest.txt"}
_FORMS_FOLDER, _RESPONDENT = "(file responses)", re.compile(r".+ - (?P<name>.+?)(?: ?\(\d+\))?")
_ATTEMPT = re.compile(r"(?P<attempt>(?P<who>.+_.+)_attempt_\d{4}(?:-\d\d){5})(?P<rest>[_.].+)")
_RECEIPT_NAME = re.compile(r"(?m)^Name: *(?P<name>.+?) *\((?P<account>[^()\n]+)\) *$")
_RECEIPT_TEXT = re.compile(r"(?s)\nSubmission Field:\n(.*)\n\s*Comments:\n")
_NO_RECEIPT_TEXT = "There is no student submission text"


def exported_by(files: Sequence[File]) -> Iterator[tuple[File, Writer | None]]:
    """Yield each file with the student whom its export names, or None.

    What an export adds of its own is passed over, and is `NOBODY`'s.
    """
    attempts = {f: m for f in files if (m := _ATTEMPT.fullmatch(_attempt_part(f)))}
    yield from _from_blackboard(attempts)
    found = {file: _by_form(file) for file in files if file not in attempts}
    on_canvas = [w for w, _ in found.values() if w and w.grounds == Grounds.CANVAS]
    # In `essay_2024_01_Ash` or `ash_2024_101_essay`, a part that all share is no name and no id.
    is_canvas = len({w[:3] for w in on_canvas}) == 1 and len(files) <= 2
    is_canvas |= min(len({w.name for w in on_canvas}), len({w.account for w in on_canvas})) > 1
    indexes = {(*w.export, _INDEXES.get(w.grounds)) for w, _ in found.values() if w}
    latest: dict[Writer | None, int] = defaultdict(int)
    for writer, version in found.values():
        latest[writer] = max(latest[writer], version)
    for file, (writer, version) in found.items():
        if not writer and (*file.parts[:-1], file.parts[-1].lower()) in indexes:
            yield file.passed_over("it is the export's list of files"), NOBODY
        elif version < latest[writer]:
            yield file.passed_over("a later version was handed in"), NOBODY
        else:
            yield (
                file,
                None if writer and writer.grounds == Grounds.CANVAS and not is_canvas else writer,
            )


def _by_form(file: File) -> tuple[Writer | None, int]:
    """Return the file's writer, and which of their versions it is if the export says so."""
    for depth, part in enumerate(file.parts):
        for grounds, pattern, is_lasting in _FORMS:
            if match := re.fullmatch(pattern, unnumbered(part), re.IGNORECASE):
                name = (
                    match["name"].replace("_", " ")
                    if grounds == Grounds.TURNITIN
                    else match["name"]
                )
                writer = Writer(name, grounds, match["account"], is_lasting, file.parts[:depth])
                return writer, int(match.groupdict().get("version", 0))
    is_response = any(_FORMS_FOLDER in folder.lower() for folder in file.parts[:-1])
    if is_response and (match := _RESPONDENT.fullmatch(stem(file))):
        # It has no id, so two files of one name may be two people's.
        return Writer(
            match["name"], Grounds.GOOGLE_FORMS, file.parts[-1], False, file.parts[:-1]
        ), 0
    return None, 0


def _attempt_part(file: File) -> str:
    return next((unnumbered(part) for part in file.parts if "_attempt_" in part), "")


def _from_blackboard(attempts: Mapping[File, re.Match[str]]) -> Iterator[tuple[File, Writer]]:
    """Yield the files. A receipt is replaced by the text typed into it, or goes if none was."""
    receipts = {
        match["attempt"]: unix_lines(decode(file.read()))
        for file, match in attempts.items()
        if match["rest"].lower() == ".txt" and not file.fault
    }
    with_files = {m["attempt"] for m in attempts.values() if m["rest"].lower() != ".txt"}
    users = _user_names([match["who"] for match in attempts.values()])
    for file, match in attempts.items():
        receipt, user = receipts.get(match["attempt"], ""), users[match["who"]]
        named = _RECEIPT_NAME.search(receipt)
        name, account = named.groups() if named else (user, user)
        writer = Writer(name, Grounds.BLACKBOARD, account, is_lasting=True)
        if match["rest"].lower() != ".txt" or not named:
            yield file, writer
        elif (typed := _RECEIPT_TEXT.search(receipt)) and _NO_RECEIPT_TEXT not in typed[1]:
            yield File.of(f"{file.label}/typed.html", typed[1].encode(), file.parts), writer
        elif match["attempt"] not in with_files:
            yield replace(file, fault=f"{file.label}: is a receipt, with no text."), writer


def _user_names(beginnings: Sequence[str]) -> dict[str, str]:
    """Take the user's name from each `Title_user`, where both parts can have underscores.

    In doubt it is taken too long, which matches nobody; too short, it would join two people.
    """
    by_title = defaultdict(list)
    for beginning in dict.fromkeys(beginnings):
        opening = re.match(r"[^_]+(?:_\d{1,2}(?=_))*_", beginning)
        by_title[opening[0] if opening else ""].append(beginning)
    users: dict[str, str] = {}
    for title, own in by_title.items():
        # What three students' names all begin with is the title, unless that has spaces.
        parts, shared = [one.split("_") for one in own], title.count("_")
        if len(own) > 2 and " " not in title:
            places = zip(*(one[:-1] for one in parts), strict=False)
            shared = len(list(takewhile(lambda place: len(set(place)) == 1, places)))
        users |= {"_".join(one): "_".join(one[shared:]) for one in parts}
    return users
