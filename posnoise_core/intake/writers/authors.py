"""Author collections: a folder or a file for each author, or a table with `author` and `text`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from unicodedata import normalize

from posnoise_core.corpora.case import Author, Case
from posnoise_core.documents import intake
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.collection import Collection, name_key
from posnoise_core.intake.files import Files, is_about_the_corpus
from posnoise_core.intake.readers import tables
from posnoise_core.intake.writers.file_names import authors_by_name

# An author, a topic and a text.
_Texts = Iterator[tuple[str, str, Document]]


def read_authors(files: Files) -> list[Author]:
    documents: dict[str, dict[str, Document]] = defaultdict(dict)
    topics: dict[str, tuple[str, str]] = {}
    for author, topic, document in _texts(files):
        key = name_key(author)
        documents[key].setdefault(document.text.strip(), replace(document, original=None))
        topics.setdefault(key, (normalize("NFC", author), topic))
    if not documents:
        raise InputError(f"{files.title}: holds no texts.")
    return [
        Author(name, tuple(documents[key].values()), topic) for key, (name, topic) in topics.items()
    ]


def known_authors(cases: Sequence[Case]) -> list[Author]:
    """The known side of each case. Cases that have the same known texts give one author."""
    names = {frozenset(document.text for document in case.known): case for case in reversed(cases)}
    documents: dict[str, dict[str, Document]] = defaultdict(dict)
    for case in reversed(names.values()):
        author = case.authors[0] if case.authors else f"Author of {case.name}"
        documents[author] |= {document.text: document for document in case.known}
    return [Author(name, tuple(by_text.values())) for name, by_text in documents.items()]


def _texts(files: Files) -> _Texts:
    paths = []
    for path in files.paths:
        if intake.is_media(path.name) or is_about_the_corpus(path):
            files.pass_over(path, "it is no author's text")
        else:
            paths.append(path)
    mailboxes = [path for path in paths if len(path.parts) == 1 and path.suffix.lower() == ".mbox"]
    for path in mailboxes:
        yield from _of_a_loose_file(path.name, files.messages(path))
        paths.remove(path)
    table_paths = [path for path in paths if tables.is_table(path.name)]
    nested = [path for path in paths if len(path.parts) > 1 and path not in table_paths]
    loose = [path for path in paths if len(path.parts) == 1 and path not in table_paths]
    if nested and len(loose) > len(files.folders):
        raise InputError(
            f"{files.title}: has both folders and loose texts, so it is not plain who wrote what. "
            "Give each author a folder, or leave out the folders."
        )
    if len(files.folders) == 1 and not mailboxes and not _has_loose_texts(files, table_paths):
        # A collection has several authors, so its one folder is no author, but holds them.
        for path in paths:
            if len(path.parts) == 1:
                files.pass_over(path, f"the texts are in {files.folders[0]}")
        yield from _texts(files.under(files.folders[0]))
        return
    tables_name_authors = False
    for path in table_paths:
        for text in _table(files, path, is_only_file=len(paths) == 1 and not mailboxes):
            tables_name_authors |= text[0] != path.parts[0]
            yield text
    for path in nested:
        yield from _of_one_author(path.parts[0], files.messages(path))
    if nested or tables_name_authors:
        for path in loose:
            files.pass_over(path, "nothing says who wrote it")
        return
    authors = authors_by_name(loose)
    if len(names := Counter(map(name_key, authors))) < len(loose):
        listed = ", ".join(dict.fromkeys(authors))[:300]
        files.warn(
            f"{files.title}: by their names, the files are by {len(names):,} authors: {listed}."
        )
    for path, author in zip(loose, authors, strict=True):
        yield from _of_a_loose_file(author, files.messages(path))


def _has_loose_texts(files: Files, table_paths: list[PurePosixPath]) -> bool:
    return any(
        sheet.text_column
        for path in table_paths
        if len(path.parts) == 1
        for sheet in tables.sheets(files.label(path), files.read(path))
    )


def _table(files: Files, path: PurePosixPath, *, is_only_file: bool) -> _Texts:
    """A table has `author` and `text`, or holds messages as a mailbox does."""
    sheets = tables.sheets(files.label(path), files.read(path))
    is_loose, has_text = len(path.parts) == 1, any(sheet.text_column for sheet in sheets)
    if any(sheet.has("author", "text") for sheet in sheets) and (
        is_loose or _has_other_authors(files, path)
    ):
        return _rows(files, path)
    collection = files.messages(path) if has_text else None
    if is_only_file and not (collection and collection.by_author):
        return _rows(files, path)  # which says what the table lacks
    if not collection:
        files.pass_over(path, "it has no column for the text")
        return iter(())
    return (_of_a_loose_file if is_loose else _of_one_author)(path.parts[0], collection)


def _rows(files: Files, path: PurePosixPath) -> _Texts:
    for row in files.rows(path, "author", "text"):
        if text := row.text("text"):
            if not (author := row.text("author")):
                raise InputError(f"{row.place}: has a text but no author.")
            yield author, row.text("topic"), reading.from_text(row.place, text)


def _has_other_authors(files: Files, path: PurePosixPath) -> bool:
    """Whether a table in a folder has several authors, and the folder is named after none."""
    collection = files.messages(path)
    return collection.is_mixed and not collection.authors_named(path.parts[0])


def _of_one_author(author: str, collection: Collection) -> _Texts:
    if collection.is_mixed:
        if not (own := collection.authors_named(author)):
            raise InputError(
                f"{collection.name}: has several senders, and none is {author}. Name its folder "
                f"after one of them: {collection.senders}."
            )
        collection = collection.written_by(own)
    return ((author, "", document) for document in collection.files())


def _of_a_loose_file(name: str, collection: Collection) -> _Texts:
    """A mailbox or a chat with several senders gives an author for each."""
    if not collection.is_mixed:
        return _of_one_author(name, collection)
    senders = collection.by_author.items()
    return ((sender, "", message) for sender, messages in senders for message in messages)
