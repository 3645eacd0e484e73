"""Know the app's own saved files, so that none is read as a zip of texts."""

import io
import zipfile
from collections.abc import Collection
from contextlib import suppress

from posnoise_core.errors import InputError
from posnoise_core.intake.readers import archives

# By what was saved: the file that describes it, what users call it, and the page that opens it.
_KINDS = {
    "case": ("case.json", "case", "Verify a case"),
    "screen": ("screen.json", "class", "Screen a class"),
    "rank": ("rank.json", "ranking", "Rank suspects"),
    "group": ("group.json", "grouping", "Group texts"),
    "scan": ("scan.json", "scan", "Scan a document"),
}
_OWN_MEMBERS = ("originals/", "parts/", "files/", "model.npz")


def noun(kind: str) -> str:
    return _KINDS[kind][1]


def kind_of(members: Collection[str]) -> str | None:
    """Return "case" or a job's name for a zip with these members, if the app saved it."""
    others = [member for member in members if not member.startswith(_OWN_MEMBERS)]
    return next((kind for kind, (index, _, _) in _KINDS.items() if others == [index]), None)


def kind_of_file(data: bytes) -> str | None:
    with suppress(*archives.DAMAGE):
        return kind_of(zipfile.ZipFile(io.BytesIO(data)).namelist())
    return None


def misplaced(name: str, kind: str) -> InputError:
    _, what, page = _KINDS[kind]
    command = "verify --case" if kind == "case" else "repeat"
    return InputError(
        f"{name}: is a saved {what}. Open it with “Open a saved {what}” on the page “{page}”, or "
        f"with 'posnoise {command}'."
    )


def check_place(name: str, data: bytes, wanted: str = "") -> None:
    """Raise InputError if the file is saved work of another kind than is `wanted` here."""
    if (kind := kind_of_file(data)) and kind != wanted:
        raise misplaced(name, kind)
