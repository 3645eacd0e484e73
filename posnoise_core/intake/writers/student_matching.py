"""Match each earlier text to a student of the new submissions. A doubt is never settled here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers.exports import NOBODY
from posnoise_core.intake.writers.name_schemes import exact_key, spellings
from posnoise_core.intake.writers.student_names import ClassFile, names_of
from posnoise_core.intake.writers.table import WriterRow

_GUESS = "Which part of its path names the student is a guess. Confirm or correct it."
_OTHER_ID = "The name agrees, but the id does not. Confirm or correct it."
# These give each person one id for good. In a table, the user may have typed anything.
_GIVE_IDS = {Grounds.CANVAS, Grounds.BLACKBOARD, Grounds.BRIGHTSPACE, Grounds.AUTOLAB}


class Submission(NamedTuple):
    text: Text
    is_new: bool
    name: str
    """The student's name alone."""
    student: str
    """The name, with the account where two share it. It is empty if the file counts for nobody."""
    question: str = ""
    """What the user must settle before this file can count."""
    grounds: Grounds = Grounds.USER
    """What says that the file is this student's."""
    note: str = ""
    writer: Writer = NOBODY
    """Whom the file itself names, with any lasting id."""

    @property
    def is_guess(self) -> bool:
        """Whether the user must confirm it before anything is scored."""
        return bool(self.student and self.question)

    @property
    def row(self) -> WriterRow:
        return WriterRow(
            self.text.name,
            self.student,
            self.grounds.value if self.student else "",
            f"{self.note} {self.text.fault.removeprefix(f'{self.text.name}: ')}".strip(),
            self.question,
            side="new" if self.is_new else "earlier",
        )


def matched(new: Sequence[ClassFile], earlier: Sequence[ClassFile]) -> Iterator[Submission]:
    students = _Students(*([one.writer or NOBODY for one in side] for side in (new, earlier)))
    old = [students.of_earlier(one) for one in earlier]
    # A guess that matches nothing leads to no score, and needs no confirming.
    on_both_sides = {one.student for one in old} & {students.label(one.writer) for one in new}
    for one in new:
        writer, question = one.writer or NOBODY, _GUESS if one.is_guess else ""
        label = students.label(writer)
        question = question if label and label in on_both_sides else ""
        yield Submission(
            one.text, True, writer.name, label, question, writer.grounds, one.note, writer
        )
    for text in old:
        is_idle = text.student and text.student not in on_both_sides
        yield text._replace(question="") if is_idle else text


class _Students:
    """The students of the new submissions, by name and by id."""

    def __init__(self, new: Sequence[Writer], earlier: Sequence[Writer]) -> None:
        self._labels: dict[str, str] = {}
        self._by_id: dict[tuple[Grounds, str], Writer] = {}
        self._by_key: dict[str, set[Writer]] = defaultdict(set)
        self._by_spelling: dict[str, set[Writer]] = defaultdict(set)
        for writer in new:
            if writer.grounds in _GIVE_IDS:
                writer = self._by_id.setdefault(_id(writer), writer)
            for name in filter(None, names_of(writer)):
                self._by_key[exact_key(name)].add(writer)
                for spelling in spellings(name):
                    self._by_spelling[spelling].add(writer)
        pairs = [(one, self._by_id[_id(one)]) for one in set(earlier) if _id(one) in self._by_id]
        # A hand-made name can look like an export's, with a number that is no id.
        self._ids_hold = 2 * sum(_may_be_one(*pair) for pair in pairs) > len(pairs)
        accounts = [{exact_key(o.account) for o in side if o.is_lasting} for side in (new, earlier)]
        self._have_like_accounts = bool(accounts[0] & accounts[1])
        self._as_spelt = {(writer.export, exact_key(writer.name)) for writer in earlier}
        self._shared_earlier = _shared_names(earlier)
        self._shared = _shared_names([writer._replace(export=()) for writer in new], usual=1)
        if self._ids_hold:
            self._shared |= _shared_names([w for w in (*new, *earlier) if w.grounds in _GIVE_IDS])

    def label(self, writer: Writer | None) -> str:
        writer = self._by_id.get(_id(writer), writer) if writer else NOBODY
        is_shared = exact_key(writer.name) in self._shared and writer.account
        text = f"{writer.name} ({writer.account})" if is_shared else writer.name
        return self._labels.setdefault(exact_key(text), text)

    def of_earlier(self, one: ClassFile) -> Submission:
        writer = one.writer or NOBODY

        def given_to(student: Writer, question: str = _GUESS if one.is_guess else "") -> Submission:
            label = self.label(student)
            return Submission(
                one.text, False, student.name, label, question, writer.grounds, one.note
            )

        def open_question(student: Writer, question: str) -> Submission:
            return Submission(
                one.text, False, student.name, "", f"{question} Say whose this file is."
            )

        if self._ids_hold and _id(writer) in self._by_id:
            return given_to(self._by_id[_id(writer)])
        by_account = self._by_key[exact_key(writer.account)] if writer.is_lasting else set()
        if not (fitting := by_account or self._named_alike(writer)):
            return given_to(writer)
        student = min(fitting)
        if by_account and not any(_may_be_one(writer, other) for other in by_account):
            return open_question(
                student,
                f"{writer.account} is {writer.name} here, and {student.name} in the new work.",
            )
        has_other_id = not by_account and writer.grounds in _GIVE_IDS
        has_other_id &= all(other.grounds == writer.grounds for other in fitting)
        if has_other_id and self._ids_hold:
            return given_to(writer)
        is_doubtful = not by_account and (
            exact_key(writer.name) in self._shared_earlier
            or (writer.is_lasting and self._have_like_accounts)
        )
        if is_doubtful or len(set(map(self.label, fitting))) > 1:
            return open_question(student, f"Two students may be called {writer.name}.")
        return given_to(student, _OTHER_ID) if has_other_id else given_to(student)

    def _named_alike(self, writer: Writer) -> set[Writer]:
        # "Oak Red" is someone else if this export also has a "Red Oak".
        return self._by_key[exact_key(writer.name)] or {
            other
            for spelling in spellings(writer.name)
            for other in self._by_spelling[spelling]
            if (writer.export, exact_key(other.name)) not in self._as_spelt
        }


def _id(writer: Writer) -> tuple[Grounds, str]:
    return writer.grounds, exact_key(writer.account)


def _may_be_one(writer: Writer, other: Writer) -> bool:
    """Tell whether two who have one account may be one. Either may have no name but that."""
    names = {exact_key(writer.name), exact_key(other.name)}
    return exact_key(writer.account) in names or bool(
        spellings(writer.name) & spellings(other.name)
    )


def _shared_names(writers: Sequence[Writer], usual: int | None = None) -> set[str]:
    """Return the names with more accounts than is usual: a folder can hold several exports."""
    accounts: dict[tuple[str, ...], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    ids = defaultdict(set)
    for writer in writers:
        if writer.account:
            accounts[writer.export][exact_key(writer.name)].add(exact_key(writer.account))
        if writer.grounds in _GIVE_IDS:
            ids[writer.grounds, exact_key(writer.name)].add(exact_key(writer.account))
    return {name for (_, name), own in ids.items() if len(own) > 1} | {
        name
        for export in accounts.values()
        for most in [usual or (median_low(map(len, export.values())) if len(export) > 2 else 1)]
        for name, own in export.items()
        if len(own) > most
    }
