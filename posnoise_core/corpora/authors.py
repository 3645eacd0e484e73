"""Author collections: a folder for each author, or a table with `author` and `text`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.files import Files
from posnoise_core.errors import InputError
from posnoise_core.texts import reading, tables
from posnoise_core.texts.reading import Document


def read_authors(files: Files) -> list[Author]:
    documents: dict[str, dict[str, Document]] = defaultdict(dict)
    topics: dict[str, tuple[str, str]] = {}
    for author, topic, document in _texts(files):
        # A spreadsheet's "Ann" and "ann " must not pass for two people.
        key = " ".join(author.casefold().split())
        documents[key].setdefault(document.text.strip(), document)
        topics.setdefault(key, (author, topic))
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


def _texts(files: Files) -> Iterator[tuple[str, str, Document]]:
    """Author, topic and text. With no folders or tables, each file is another author's."""
    table_paths = [path for path in files.paths if path.suffix.lower() in tables.SUFFIXES]
    nested = [path for path in files.paths if len(path.parts) > 1 and path not in table_paths]
    if nested and len(files.paths) - len(nested) - len(table_paths) > len(files.folders):
        raise InputError(
            f"{files.title}: has both folders and loose texts, so it is not plain who wrote what. "
            "Give each author a folder, or leave out the folders."
        )
    if nested or not table_paths:
        for path in nested or files.paths:
            yield path.parts[0], "", files.document(path)
        return
    for path in table_paths:
        for row in files.rows(path, "author", "text"):
            if text := row.text("text"):
                if not row.text("author"):
                    raise InputError(f"{row.place}: has a text but no author.")
                yield row.text("author"), row.text("topic"), reading.from_text(row.place, text)
