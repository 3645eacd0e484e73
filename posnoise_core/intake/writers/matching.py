"""Files matched to candidates or reference authors, before and after the user's corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Grounds, Writer, name_key
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.writers.name_schemes import exact_key, unnumbered
from posnoise_core.intake.writers.table import (
    Correction,
    Corrections,
    UnconfirmedError,
    WriterRow,
    correction_note,
)


class Match(NamedTuple):
    file: str
    """A file, a row of a table, or one sender's messages in a file."""
    writer: Writer | None
    documents: tuple[Document, ...] = ()
    """All that it holds, whoever sent it."""
    senders: tuple[Writer, ...] | None = None
    """Whose messages count. With None, all of it does."""
    note: str = ""
    """Why it gives no text, or how its senders were chosen."""
    question: str = ""
    """What the user must settle or confirm before anything is scored."""
    topic: str = ""
    correction: str = ""
    """What the user has changed."""

    @property
    def held(self) -> Collection:
        return Collection(self.file, self.documents)

    def texts(self) -> list[Document]:
        """Return the documents that count, with a file's messages pooled."""
        if self.senders is None:
            return self.held.files() if len(self.documents) > 1 else list(self.documents)
        return self.held.written_by(self.senders).files()

    @property
    def row(self) -> WriterRow:
        everyone = [one.label for one in self.held.by_writer] if self.senders is not None else []
        grounds = Grounds.USER if self.correction else self.writer and self.writer.grounds
        return WriterRow(
            self.file,
            self.writer.label if self.writer else "",
            grounds.value if grounds else "",
            f"{self.correction} {self.note}".strip(),
            self.question,
            [sender.label for sender in self.senders or ()],
            everyone,
        )


def matches_of(authors: Iterable[Author]) -> list[Match]:
    """Return a match for each text of authors who were read earlier, and for each remark."""
    matches = []
    for author in authors:
        own = [Match(d.name, author.writer, (d,), topic=author.topic) for d in author.documents]
        first, *others = own or [Match(author.name, author.writer)]
        matches += [first._replace(note=" ".join(author.remarks)), *others]
    return list(_with_distinct_files(matches))


def with_shown_names(matches: Sequence[Match]) -> list[Match]:
    """Give each writer one spelling. A table's accounts show only where two share a name."""
    namesakes, first = defaultdict(set), dict[str, Writer]()
    for writer in filter(None, (one.writer for one in matches)):
        namesakes[name_key(writer.name)].add(writer.key)

    def shown(writer: Writer) -> Writer:
        is_clear = writer.grounds == Grounds.COLUMN and len(namesakes[name_key(writer.name)]) == 1
        name = normalize("NFC", writer.name)
        account = "" if is_clear and name else writer.account
        return first.setdefault(writer.key, writer._replace(name=name, account=account))

    return [one._replace(writer=one.writer and shown(one.writer)) for one in matches]


def added(matches: Sequence[Match], further: Sequence[Match]) -> list[Match]:
    """Return the matches of two uploads. What was given before is there once, as corrected."""
    present = {_contents(one) for one in matches}
    new = [one for one in further if _contents(one) not in present]
    taken = {one.writer.key for one in matches if one.writer}
    renamed: dict[Writer, Writer] = {}
    for writer in dict.fromkeys(one.writer for one in new):
        # Two suspects' files can both be called inbox.mbox.
        if writer and writer.grounds == Grounds.FILE_NAME and writer.key in taken:
            renamed[writer] = writer._replace(name=_numbered(writer.name, taken))
            taken.add(renamed[writer].key)
    new = [one._replace(writer=one.writer and renamed.get(one.writer, one.writer)) for one in new]
    return list(_with_distinct_files([*matches, *new]))


def corrected(matches: Sequence[Match], corrections: Corrections) -> list[Match]:
    """Return the matches as the user corrected them. Naming a match as it is confirms it."""
    by_file = corrections.among(one.file for one in matches)
    known = {exact_key(one.writer.label): one.writer for one in matches if one.writer}

    def correct(one: Match, correction: Correction) -> Match:
        name = correction.writer
        writer = known.setdefault(exact_key(name), Writer(name)) if name else None
        changed = one._replace(writer=writer, question="")
        if writer != one.writer:
            before = one.writer.label if one.writer else ""
            changed = changed._replace(correction=correction_note(before, name))
        return _with_senders(changed, correction.senders, is_open=bool(one.question))

    return [correct(one, by_file[one.file]) if one.file in by_file else one for one in matches]


def confirmed(matches: Sequence[Match]) -> Sequence[Match]:
    """Return the matches, or raise UnconfirmedError if any is still in question."""
    if any(one.question for one in matches):
        raise UnconfirmedError([one.row for one in matches])
    return matches


def authors_of(matches: Iterable[Match]) -> list[Author]:
    """Return everyone who was given, even without a text. A match in question gives none."""
    groups = defaultdict(list)
    for one in matches:
        if one.writer:
            groups[one.writer.key].append((one.writer, one))
    return [_author(own[0][0], [one for _, one in own]) for own in groups.values()]


def _author(writer: Writer, matches: Sequence[Match]) -> Author:
    documents, remarks = list[Document](), []
    for one in matches:
        documents += (texts := [] if one.question else one.texts())
        unused = one.note or "It gave no text."
        if remark := one.question or (one.correction if texts else unused):
            remarks.append(remark if remark.startswith(one.file) else f"{one.file}: {remark}")
    return Author(writer, tuple(documents), matches[0].topic, tuple(remarks))


def _with_senders(one: Match, names: Sequence[str], *, is_open: bool) -> Match:
    """Return the match with these senders. Where none was plain, the writer's name may tell."""
    held = one.held
    if not one.writer or not held.by_writer:
        return one
    if not names and is_open and one.senders == ():
        if len(held.writers_named(one.writer.name)) != 1:
            return one._replace(question=whose_messages(held))
        names = [one.writer.name]
    senders = []
    for name in names:
        if len(fitting := held.writers_named(name)) != 1:
            raise InputError(
                f'{one.file}: "{name}" is not just one of its senders: {listed(held.by_writer)}.'
            )
        senders += fitting
    if not senders or {s.key for s in senders} == {s.key for s in one.senders or ()}:
        return one
    chosen = f"The examiner chose the messages of {listed(senders)}."
    return one._replace(senders=tuple(senders), note="", correction=chosen)


def whose_messages(held: Collection) -> str:
    return f"It is not plain whose messages are meant. Choose among: {listed(held.by_writer)}."


def _contents(one: Match) -> tuple[object, ...]:
    return unnumbered(one.file), *(d.text for d in one.documents)


def _with_distinct_files(matches: Iterable[Match]) -> Iterator[Match]:
    taken: set[str] = set()
    for one in matches:
        file = _numbered(one.file, taken) if name_key(one.file) in taken else one.file
        taken.add(name_key(file))
        yield one._replace(file=file)


def _numbered(name: str, taken: set[str]) -> str:
    return next(
        n for at in range(2, len(taken) + 3) if name_key(n := f"({at}) {name}") not in taken
    )
