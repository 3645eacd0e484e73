"""Who wrote a text, and on what grounds we say so."""

import re
import unicodedata
from enum import StrEnum
from typing import NamedTuple

NO_SENDER = "(no sender)"
_NAME_AND_ADDRESS = re.compile(r"(.*?) ?<([^<>]+)>")


class Grounds(StrEnum):
    """The values are shown to users and stored in case files."""

    USER = "the user's word"
    MOODLE = "Moodle's export"
    CANVAS = "Canvas's export"
    BLACKBOARD = "Blackboard's export"
    BRIGHTSPACE = "Brightspace's export"
    TURNITIN = "Turnitin's export"
    AUTOLAB = "Autolab's export"
    GOOGLE_FORMS = "Google Forms' export"
    CLASS_BOOK = "the class's book"
    SENDER = "the stated sender"
    COLUMN = "a table's column"
    FOLDER = "the folder's name"
    FILE_NAME = "the file's name"


class Writer(NamedTuple):
    """A sender, a student, a candidate or a reference author."""

    name: str
    grounds: Grounds = Grounds.USER
    account: str = ""
    """An address, a user name or a number, which tells two people of one name apart."""
    is_lasting: bool = False
    """Whether the account is the same wherever it occurs. Otherwise it holds within `export`."""
    export: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str, grounds: Grounds = Grounds.SENDER) -> "Writer":
        """Read a plain name, or a name with an address, such as `Pat <pat@example.org>`."""
        match = _NAME_AND_ADDRESS.fullmatch(text)
        return cls(match[1], grounds, match[2], is_lasting=True) if match else cls(text, grounds)

    @property
    def label(self) -> str:
        has_account = self.account not in ("", self.name)
        return f"{self.name} <{self.account}>".strip() if has_account else self.name

    @property
    def key(self) -> str:
        """Equal for one person. A sender is known by the address, as the name beside it varies."""
        is_address = self.account and self.grounds == Grounds.SENDER
        return name_key(self.account if is_address else self.label)

    def answers_to(self, name: str) -> bool:
        return name_key(name) in map(name_key, filter(None, (self.label, self.name, self.account)))


def name_key(name: str) -> str:
    """Fold a name, so that "Ann" and "ann ", or a Mac's "Zoë" and Windows's, compare equal."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())
