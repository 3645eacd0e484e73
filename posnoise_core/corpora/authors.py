"""Author collections: a folder or a file for each author, or a table with `author` and `text`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from unicodedata import normalize

from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.files import Files
from posnoise_core.documents import intake, reading
from posnoise_core.documents.collection import Collection, name_key
from posnoise_core.documents.document import Document
from posnoise_core.documents.readers import tables
from posnoise_core.errors import InputError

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
    return [Author(name, tuple(found.values())) for name, found in documents.items()]


def _texts(files: Files) -> _Texts:
    paths = []
    for path in files.paths:
        if intake.is_media(path.name):
            files.warn(f"{files.label(path)} was not read, as it is no text.")
        else:
            paths.append(path)
    table_paths = [path for path in paths if tables.is_table(path.name)]
    nested = [path for path in paths if len(path.parts) > 1 and path not in table_paths]
    loose = [path for path in paths if len(path.parts) == 1 and path not in table_paths]
    if nested and len(loose) > len(files.folders):
        raise InputError(
            f"{files.title}: has both folders and loose texts, so it is not plain who wrote what. "
            "Give each author a folder, or leave out the folders."
        )
    has_authors = False
    for path in table_paths:
        rows = list(_table(files, path, is_alone=len(paths) == 1))
        has_authors |= any(author != path.parts[0] for author, _, _ in rows)
        yield from rows
    for path in nested:
        yield from _of_one_author(path.parts[0], files.messages(path))
    if nested or (has_authors and len(loose) <= len(table_paths)):
        for path in loose:  # most often a README
            files.warn(f"{files.label(path)} was not read, as it is in no author's folder.")
        return
    for path, author in zip(loose, _authors_by_name(loose), strict=True):
        yield from _of_a_loose_file(author, files.messages(path))


def _table(files: Files, path: PurePosixPath, *, is_alone: bool) -> _Texts:
    sheets = tables.sheets(files.label(path), files.read(path))
    if any(sheet.has("author", "text") for sheet in sheets) and (
        len(path.parts) == 1 or len(files.folders) == 1 or _is_a_collection(files, path)
    ):
        for row in files.rows(path, "author", "text"):
            if text := row.text("text"):
                if not (author := row.text("author")):
                    raise InputError(f"{row.place}: has a text but no author.")
                yield author, row.text("topic"), reading.from_text(row.place, text)
    elif not any(sheet.text_column for sheet in sheets):
        if is_alone:
            next(files.rows(path, "author", "text"), None)  # says what it lacks
        files.warn(f"{files.label(path)} was not read, as it has no column for the text.")
    elif len(path.parts) > 1:
        yield from _of_one_author(path.parts[0], files.messages(path))
    elif (collection := files.messages(path)).by_author or not is_alone:
        yield from _of_a_loose_file(path.name, collection)
    else:
        next(files.rows(path, "author", "text"), None)


def _is_a_collection(files: Files, path: PurePosixPath) -> bool:
    """A table in a folder holds several authors, unless the folder is named after one of them."""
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


def _authors_by_name(paths: Sequence[PurePosixPath]) -> list[str]:
    """`Austen_Emma.txt` is Austen's, if that groups the files. Otherwise each is an author."""

    def groups(names: Sequence[str]) -> Counter[str]:
        return Counter(map(name_key, names))

    first = [path.stem.partition("_")[0] if "_" in path.stem else path.name for path in paths]
    last = [path.stem.rpartition("_")[0] or path.name for path in paths]
    if not 1 < len(groups(first)) < len(paths):
        first = [path.name for path in paths]
    # In `Jane_Doe_essay.txt` the name has two parts, and another Jane is another person.
    has_two_parts = len({path.stem.count("_") for path in paths}) == 1 and len(groups(last)) > 1
    return last if has_two_parts and 2 * len(groups(last)) <= len(paths) + 1 else first
