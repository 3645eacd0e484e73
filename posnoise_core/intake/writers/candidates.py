"""Candidates: each a folder, a file or a mailbox, and named after it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError, isolating
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.table_rows import texts_in_table
from posnoise_core.intake.texts import messages_by_sender
from posnoise_core.intake.writers import matching
from posnoise_core.intake.writers.authors import authors_rows, by_sender, names_authors
from posnoise_core.intake.writers.file_names import writers_by_name
from posnoise_core.intake.writers.mailbox_owner import owner_of
from posnoise_core.intake.writers.matching import Match
from posnoise_core.intake.writers.name_schemes import exact_key
from posnoise_core.intake.writers.table import Corrections

MOST_CANDIDATES = 500


def read_candidates(
    files: Files, warn: Warn, column: str | None = None, corrections: Corrections | None = None
) -> list[Author]:
    """Return everyone who was given, even without a text. Raises UnconfirmedError."""
    matches = matching.corrected(
        match_candidates(files, warn, column), corrections or Corrections()
    )
    return candidates_of(matching.confirmed(matches))


def match_candidates(files: Files, warn: Warn, column: str | None = None) -> list[Match]:
    """Return a match for each file. `warn` is told of mailboxes' owners, and of unread files."""
    held = {file: _held(file, column) for file in files.telling(warn)}
    if not held:
        raise InputError(f"{files.title}: holds no texts.")
    by_candidate, questions = _by_candidate(held, warn)
    matches = [
        one._replace(question=one.question or questions.get(one.file, ""))
        for writer, own in by_candidate.items()
        for one in _matches(writer, own, warn, column, is_alone=len(by_candidate) == 1)
    ]
    if not any(one.documents for one in matches):
        causes = " ".join(one.note for one in matches[:3])
        raise InputError(f"{files.title}: holds no texts. {causes}".strip())
    return doubting_shared_owners(matching.with_shown_names(matches))


def candidates_of(matches: Iterable[Match]) -> list[Author]:
    if len(authors := matching.authors_of(matches)) > MOST_CANDIDATES:
        raise InputError(f"These are {len(authors):,} candidates. The limit is {MOST_CANDIDATES}.")
    return authors


def doubting_shared_owners(matches: Sequence[Match]) -> list[Match]:
    """Ask where two candidates have one owner: they are one, or that is who wrote to both."""
    holders = defaultdict(set)
    for one in matches:
        for sender in one.senders or ():
            holders[sender.key].add(one.writer and one.writer.key)

    def asked(one: Match) -> Match:
        shared = [s.label for s in one.senders or () if len(holders[s.key] - {None}) > 1]
        if not (shared and one.writer) or one.correction or one.question:
            return one
        return one._replace(
            question=f"{shared[0]} is also taken for another candidate. If both are that person, "
            "give them one name. If not, choose whose messages are meant."
        )

    return list(map(asked, matches))


def doubting_flat_folders(matches: Sequence[Match]) -> list[Match]:
    """Ask where several folders came one by one: each is then likelier one candidate's."""

    def folder(one: Match) -> str:
        is_by_name = one.writer and one.writer.grounds == Grounds.FILE_NAME and not one.correction
        return str(PurePosixPath(one.file).parent) if is_by_name and "/" in one.file else ""

    if len(set(map(folder, matches)) - {""}) < 2:
        return list(matches)
    question = "That its folder holds one candidate's texts is a guess. Confirm or correct it."
    return [
        one._replace(writer=Writer(name, Grounds.FOLDER), question=one.question or question)
        if (name := folder(one))
        else one
        for one in matches
    ]


def _held(file: File, column: str | None) -> Collection:
    """Return the file's messages. Of a faulty file there are none, and `unread` has the fault."""
    try:
        with isolating(file.label):
            return messages_by_sender(file, column)
    except InputError as error:
        return Collection(file.label, (), (str(error),))


def _by_candidate(
    held: Mapping[File, Collection], warn: Warn
) -> tuple[dict[Writer, dict[File, Collection]], dict[str, str]]:
    """Return each candidate's files, and by a file's label any question about it."""
    files = list(held)

    def is_one_folder(depth: int) -> bool:
        return len({file.parts[depth] for file in files}) == 1 and len(files[0].parts) > depth + 1

    depth = int(is_one_folder(0))
    if depth and files[0].zips and is_one_folder(1):
        depth += 1  # zipping a folder puts it on top
    writers = {f: Writer(f.parts[depth], Grounds.FOLDER) for f in files if len(f.parts) > depth + 1}
    by_name = writers_by_name({f: held[f] for f in files if f not in writers}, warn)
    writers |= {file: writer for file, (writer, _) in by_name.items()}
    candidates: dict[Writer, dict[File, Collection]] = defaultdict(dict)
    first_spelling: dict[str, Writer] = {}
    for file, writer in writers.items():
        candidates[first_spelling.setdefault(exact_key(writer.name), writer)][file] = held[file]
    return candidates, {file.label: question for file, (_, question) in by_name.items()}


def _matches(
    writer: Writer,
    held: Mapping[File, Collection],
    warn: Warn,
    column: str | None,
    *,
    is_alone: bool,
) -> Iterator[Match]:
    """Yield one candidate's files; or several's texts, from a table or an archive with no owner."""
    name, first = writer.name, next(iter(held))
    is_one_file = len(held) == 1 and name.endswith(first.parts[-1])
    if is_one_file and tables.is_table(name):
        with suppress(InputError):  # the fault is told below
            rows = list(texts_in_table(first, column, needs_writers=is_alone))
            if names_authors(rows):
                yield from authors_rows(rows, warn)
                return
    everything = Collection(name, tuple(d for own in held.values() for d in own.documents))
    owner = []
    if everything.by_writer:
        owner = owner_of(first.path.stem if is_one_file else name, list(held), everything)
    has_no_owner = not {one.key for one in owner} & {one.key for one in everything.by_writer}
    if is_alone and everything.is_mixed and has_no_owner:
        warn(f"{name} has no one owner, so each of its senders is a candidate.")
        yield from (one for file, own in held.items() for one in by_sender(file.label, own))
        return
    for file, own in held.items():
        for fault in own.unread:
            warn(f"Not read: {fault}")
        match = Match(file.label, writer, own.documents, note=" ".join(own.unread))
        yield _of_owner(match, owner, warn) if own.by_writer else match


def _of_owner(match: Match, owner: Sequence[Writer], warn: Warn) -> Match:
    held = match.held
    if not owner:
        return match._replace(senders=(), question=matching.whose_messages(held))
    senders = tuple(one for one in held.by_writer if one.key in {party.key for party in owner})
    if not senders:
        note = f"Its owner seems to be {owner[0].label}, who sent none of its messages."
    else:
        count = sum(len(held.by_writer[sender]) for sender in senders)
        note = (
            f"{' and '.join(sender.label for sender in senders)} is taken as its owner, with "
            f"{count:,} of its {len(held.documents):,} texts."
        )
    if held.is_mixed or not senders:
        warn(f"{match.file}: {note}")
    return match._replace(senders=senders, note=note)
