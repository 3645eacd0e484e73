"""Candidates: each a folder, a file or a mailbox, and named after it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.table_rows import texts_in_table
from posnoise_core.intake.texts import texts_in
from posnoise_core.intake.writers.authors import Attributed, authors_rows, by_author, names_authors
from posnoise_core.intake.writers.file_names import writers_by_name
from posnoise_core.intake.writers.mailbox_owner import owner_of
from posnoise_core.intake.writers.name_schemes import exact_key

MOST_CANDIDATES = 500


def read_candidates(files: Files, warn: Warn, column: str | None = None) -> list[Author]:
    """Return the candidates. `warn` is told of each mailbox's owner, and of what was not read."""
    by_candidate = _by_candidate(list(files.telling(warn)), warn)
    authors = by_author(
        text
        for writer, own in by_candidate.items()
        for text in _attributed(writer, own, warn, column, is_alone=len(by_candidate) == 1)
    )
    if not authors:
        raise InputError(f"{files.title}: holds no texts.")
    if len(authors) > MOST_CANDIDATES:
        raise InputError(f"These are {len(authors):,} candidates. The limit is {MOST_CANDIDATES}.")
    return authors


def _by_candidate(files: Sequence[File], warn: Warn) -> dict[Writer, list[File]]:
    def is_one_folder(depth: int) -> bool:
        return len({file.parts[depth] for file in files}) == 1 and len(files[0].parts) > depth + 1

    depth = int(is_one_folder(0))
    if depth and files[0].zips and is_one_folder(1):
        depth += 1  # zipping a folder puts it on top
    loose = [file for file in files if len(file.parts) <= depth + 1]
    writers = {f: Writer(f.parts[depth], Grounds.FOLDER) for f in files if len(f.parts) > depth + 1}
    writers |= zip(loose, writers_by_name(loose, warn), strict=True)
    candidates, first_spelling = defaultdict(list), dict[str, Writer]()
    for file, writer in writers.items():
        candidates[first_spelling.setdefault(exact_key(writer.name), writer)].append(file)
    return candidates


def _attributed(
    writer: Writer, files: Sequence[File], warn: Warn, column: str | None, *, is_alone: bool
) -> Iterable[Attributed]:
    """Return one candidate's texts; or several's, from a table or an archive that has no owner."""
    name, is_one_file = writer.name, files[0].parts[-1] == writer.name
    if is_one_file and tables.is_table(name):
        with suppress(InputError):  # the fault is told below
            rows = list(texts_in_table(files[0], column, needs_writers=is_alone))
            if names_authors(rows):
                return authors_rows(rows, warn)
    documents = []
    for file in files:
        for text in texts_in(file, column):
            if text.document:
                documents.append(replace(text.document, name=file.label))
            else:
                warn(f"Not read: {text.fault}")
    collection = Collection(name, tuple(documents))
    if senders := collection.by_writer:
        owner = owner_of(PurePosixPath(name).stem if is_one_file else name, files, collection)
        if is_alone and collection.is_mixed and not set(owner) & senders.keys():
            warn(f"{name} has no one owner, so each of its senders is a candidate.")
            return [Attributed(w, d) for w in senders for d in collection.written_by([w]).files()]
        collection = _sent_by(owner, collection, warn)
    if not collection.documents:
        warn(f"{name} is left out as a candidate, since no text of theirs could be read.")
    return [Attributed(writer, document) for document in collection.files()]


def _sent_by(owner: Sequence[Writer], collection: Collection, warn: Warn) -> Collection:
    if not owner:
        raise InputError(
            f"{collection.name}: it is not plain whose messages these are. Name it after one of "
            f"its senders, by the whole name or address: {listed(collection.by_writer)}."
        )
    if not (senders := [party for party in owner if party in collection.by_writer]):
        warn(
            f"{collection.name}: its owner seems to be {owner[0].label}, who sent none of its "
            "messages."
        )
        return replace(collection, documents=())
    own = collection.written_by(senders)
    warn(
        f"{collection.name}: {' and '.join(s.label for s in senders)} is taken as its owner, with "
        f"{len(own.documents):,} of its {len(collection.documents):,} texts."
    )
    return own
