"""Which columns of a table name the writer of each row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.intake.readers.tables import Row
from posnoise_core.intake.writers.name_schemes import plain_words

# Titles are compared without spaces, signs and accents.
_SUREST_TITLES = ("author", "sender", "from", "student", "studentname", "writer", "speaker")
_GIVEN_NAMES = ("firstname", "givenname", "forename", "first", "vorname", "prenom", "nombre")
_FAMILY_NAMES = (
    *("lastname", "surname", "familyname", "last", "nachname", "familienname"),
    *("nomdefamille", "apellidos", "apellido", "name", "nom"),
)
_FULL_NAMES = ("fullname", "vollstandigername", "nomcomplet", "nombrecompleto")
_PEOPLE = (
    *("autor", "autorin", "auteur", "autora", "pupil", "learner", "schuler", "schulerin"),
    *("studentin", "etudiant", "etudiante", "eleve", "estudiante", "alumno", "alumna"),
)
_PLAIN_NAMES = ("name", "nom", "nombre")
_ACCOUNT_TITLES = (
    *("studentid", "studentnumber", "studentno", "idnumber", "userid", "authorid"),
    "matrikelnummer",
    *("numeroetudiant", "matricula", "username", "email", "emailaddress", "emailadresse"),
    *("adresseemail", "adressedecourriel", "correoelectronico", "direcciondecorreo"),
)
# What a form writes where nobody was signed in.
_NO_ACCOUNT = {"anonymous", "anonym", "anonyme", "anonimo", "na", "none", "0", ""}
# Words in a longer title, the surest first.
_SURE_WORDS = ("author", "sender", "from", "direction")
_OTHER_WORDS = (
    *("writer", "speaker", "student", "who", "user", "username", "screen", "email", "contact"),
)
_NOT_A_WRITER = {"to", "reply", "recipient", "date", "time", "count", "subject", "body", "text"}
_YOUR = {"your", "dein", "ihr", "votre", "ton", "tu", "su"}
_OTHER_NAMES = {"teacher", "tutor", "school", "course", "class", "file", "essay", "assignment"}
_MOST_TITLE_WORDS = 3


class WriterColumns(NamedTuple):
    naming: Sequence[str]
    """Together they give the name. There are none if the table names no writer."""
    account: str
    grounds: Grounds

    @classmethod
    def of(cls, rows: Sequence[Row], text_column: str, *, needs_writers: bool) -> "WriterColumns":
        present = list(
            dict.fromkeys(c for row in rows[:100] for c in row.cells if c != text_column)
        )
        # A form has columns that nobody filled in.
        filled = [column for column in present if any(cell(row, column) for row in rows)]
        titles = {"".join(plain_words(column)): column for column in reversed(filled or present)}
        words = {c: set(plain_words(c.replace("e-mail", "email"))) for c in titles.values()}

        def titled(*options: str) -> list[str]:
            return next(([titles[title]] for title in options if title in titles), [])

        def worded(wanted: Sequence[str], most_words: int = 100) -> list[str]:
            possible = [c for c in reversed(words) if len(words[c]) <= most_words]
            for word in wanted:
                if fitting := [
                    c for c in possible if word in words[c] and not words[c] & _NOT_A_WRITER
                ]:
                    return [min(fitting, key=lambda c: (c != word, "name" not in c))]
            return []

        accounts = (titles[title] for title in _ACCOUNT_TITLES if title in titles)
        account = next((c for c in accounts if any(_account(row, c) for row in rows)), "")
        name = titled(*_PLAIN_NAMES)
        # A "name" that differs in every row may as well be a title, unless it goes with an account.
        people = {(cell(row, "".join(name)), _account(row, account)) for row in rows}
        is_person = needs_writers or (account and len(people) == len({one for _, one in people}))
        of_people = (
            _both_names(titles)
            or titled(*_FULL_NAMES, *_PEOPLE)
            or [c for c in reversed(words) if _asks_for_name(words[c])][:1]
            or (name if is_person else [])
        )
        naming = (
            titled(*_SUREST_TITLES)
            or worded(_SURE_WORDS, _MOST_TITLE_WORDS)
            or of_people
            or worded(_SURE_WORDS + _OTHER_WORDS)
            or (name if len(people) < len(rows) else [])
        )
        # The other words mark a table of messages, which may all be in one person's keeping.
        is_of_authors = naming in (of_people, name) or re.search("author|student|writer", naming[0])
        return cls(naming, account, Grounds.COLUMN if is_of_authors else Grounds.SENDER)

    def writer(self, row: Row) -> Writer | None:
        """Return the row's writer, whose name is empty if the cell is."""
        if not self.naming:
            return None
        name = " ".join(" ".join(cell(row, column) for column in self.naming).split())
        # Beside a sender, an address may as well be the recipient's.
        is_theirs = self.grounds == Grounds.COLUMN or self.account in self.naming
        if is_theirs and (account := _account(row, self.account)):
            return Writer(name, self.grounds, account, is_lasting=True)
        return Writer.parse(name, self.grounds)


def cell(row: Row, column: str) -> str:
    if not column:  # a table can have a column without a title
        return ""
    value = row.cells.get(column)
    return str(value) if isinstance(value, list | dict) else row.text(column)


def _account(row: Row, column: str) -> str:
    value = cell(row, column)
    return "" if "".join(plain_words(value)) in _NO_ACCOUNT else value


def _both_names(titles: dict[str, str]) -> list[str]:
    """Return the columns for the given and the family name, as in "Student first name"."""

    def find(options: Sequence[str]) -> list[str]:
        beginnings = ("", "student", "students", "author", "your")
        return [titles[b + one] for one in options for b in beginnings if b + one in titles][:1]

    both = find(_GIVEN_NAMES) + find(_FAMILY_NAMES)
    return both if len(both) == 2 else []


def _asks_for_name(words: set[str]) -> bool:
    """Tell whether the title is a form's question, such as "What is your name?"."""
    return bool(words & _YOUR and words & set(_PLAIN_NAMES) and not words & _OTHER_NAMES)
