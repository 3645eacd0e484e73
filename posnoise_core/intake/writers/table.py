"""The table of writers that users see, and their corrections to it.

One correction says whose a file is. That is enough to split, join and rename writers, and to
exclude a file. With senders, it also says whose messages in the file count.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from posnoise_core.documents.writer import name_key
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import tables
from posnoise_core.plurals import counted

_WRITER_COLUMNS = ("student", "writer", "candidate", "author")
_BETWEEN_SENDERS = "; "


class WriterRow(NamedTuple):
    file: str
    """A file, a row of a table, or one sender's messages in a file."""
    writer: str
    """Empty if it counts for nobody."""
    known_by: str
    note: str = ""
    question: str = ""
    senders: Sequence[str] = ()
    """Of a file with several senders, those whose messages count."""
    all_senders: Sequence[str] = ()
    side: str = ""
    """In a class, "new" or "earlier"."""
    needs_a_look: bool = False
    """Whether it leads to no result, which the user may not expect."""


class Correction(NamedTuple):
    writer: str
    """Empty for nobody."""
    senders: Sequence[str] = ()
    """Without any, the choice stays as it was."""


class UnconfirmedError(InputError):
    """Nothing may be scored until the user has said who wrote what."""

    def __init__(self, rows: Sequence[WriterRow]) -> None:
        first, *others = (row for row in rows if row.question)
        more = f" So it is with {counted(len(others), 'more file')}." if others else ""
        super().__init__(f"{first.file}: {first.question}{more}")
        self.rows = rows


class Corrections:
    """The user's word on files. One set can serve several inputs of a command."""

    def __init__(self, by_file: Mapping[str, Correction | str] | None = None) -> None:
        self.by_file = {
            file: Correction(one) if isinstance(one, str) else one
            for file, one in (by_file or {}).items()
        }
        self._unused = dict.fromkeys(self.by_file)

    @classmethod
    def read(cls, name: str, data: bytes) -> "Corrections":
        """Read the first sheet that has a column for the file and one for its writer."""
        fitting = (
            (sheet, column)
            for sheet in tables.sheets(name, data)
            for column in _WRITER_COLUMNS
            if sheet.has("file", column)
            and sheet.title != "Corrections"  # a report repeats some there
        )
        if not (found := next(fitting, None)):
            raise InputError(
                f'{name}: needs a column "file", and one called "student" or "writer".'
            )
        by_file: dict[str, Correction] = {}
        for row in found[0].rows(["file", found[1]]):
            file, writer, senders = (_unescaped(row.text(c)) for c in ("file", found[1], "sender"))
            correction = Correction(writer, tuple(filter(None, map(str.strip, senders.split(";")))))
            if by_file.setdefault(file, correction) != correction:
                raise InputError(f"{row.place}: gives {file} a second writer. Keep one row for it.")
        return cls(by_file)

    def among(self, files: Iterable[str]) -> dict[str, Correction]:
        """Return the corrections to these files. A path may lack its first folders."""
        if not self.by_file:
            return {}
        given, by_ending, found = set(files), defaultdict(list), {}
        for file in given:
            parts = _parts(file)
            for start in range(len(parts)):
                by_ending[parts[start:]].append(file)
        for named, correction in self.by_file.items():
            fitting = [named] if named in given else sorted(by_ending[_parts(named)])
            if len(fitting) > 1:
                raise InputError(
                    f"In the matching, {named} may be {fitting[0]} or {fitting[1]}. Give its path."
                )
            if fitting:
                found[fitting[0]] = correction
                self._unused.pop(named, None)
        return found

    def check_all_used(self) -> None:
        if self._unused:
            raise InputError(f"The matching names a file that was not given: {min(self._unused)}.")


def as_records(rows: Sequence[WriterRow]) -> list[dict[str, str]]:
    """Return the rows with titled cells, in a form that `Corrections.read` takes back."""
    is_class, has_senders = any(row.side for row in rows), any(row.all_senders for row in rows)
    return [
        {
            "File": row.file,
            **({"Student": row.writer, "Is": row.side} if is_class else {"Writer": row.writer}),
            **({"Sender": _BETWEEN_SENDERS.join(row.senders)} if has_senders else {}),
            "Known by": row.known_by,
            "Note": row.question or row.note,
        }
        for row in rows
    ]


def correction_note(before: str, after: str) -> str:
    """Return what tables and reports say of a match that the user has changed."""
    if not after:
        return "Excluded by the examiner." + (
            f" It had been matched to {before}." if before else ""
        )
    return f"Corrected by the examiner. It had been matched to {before or 'nobody'}."


def _parts(path: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[/\\]", name_key(path)) if part not in ("", "."))


def _unescaped(cell: str) -> str:
    """Remove the apostrophe that kept a spreadsheet from running the cell as a formula."""
    return re.sub(r"^'(?=[=+@-])", "", cell)
