"""Read the texts to be grouped: one by one, or pooled by account."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from posnoise_core.analysis.preparation import mark, search_text
from posnoise_core.documents.document import Document
from posnoise_core.documents.writer import NO_SENDER, Grounds, Writer
from posnoise_core.errors import InputError, isolating
from posnoise_core.intake.collection import Collection, pool
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.reading import Text
from posnoise_core.intake.table_rows import texts_in_table
from posnoise_core.intake.texts import texts_in
from posnoise_core.languages import Language
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_TEXTS, MOST_POSTS = 5000, 100_000
BY_TEXT, BY_WRITER, BY_FOLDER = "text", "writer", "folder"
"""What `by` can be, besides the title of a table's column."""


class _Post(NamedTuple):
    text: Text
    file: str
    account: Writer | None = None
    """Without one, the text stands by itself."""


def read_texts(
    files: Files,
    language: Language,
    column: str | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    by: str | None = None,
) -> list[Text]:
    """Read and pool the texts, and mark their apparatus and the passages that recur among them.

    Without `by`, only the senders within one chat or mailbox are pooled.
    """
    _check_number(len(files.listed), MOST_POSTS if by and by != BY_TEXT else MOST_TEXTS)
    read = partial(_posts_in, column=column, by=by)
    by_file = in_batches(workers, read, files.listed, progress, "Reading")
    if by in (BY_WRITER, BY_FOLDER):
        by_file = _with_folders(by_file, files)
    posts = [post for own in by_file for post in own]
    _check_number(len(posts), MOST_POSTS)
    _check_number(len({p.account.key if p.account else at for at, p in enumerate(posts)}))
    if len(posts) == 1 and posts[0].text.fault:
        raise InputError(posts[0].text.fault)
    if by and by != BY_TEXT and not any(post.account for post in posts):
        raise InputError(_nothing_to_pool_by(by, files))
    search = partial(search_text, language)
    searched = in_batches(workers, search, [p.text for p in posts], progress, "Finding the prose")
    texts = _pooled([post._replace(text=text) for post, text in zip(posts, searched, strict=True)])
    marked = iter(mark([text.document for text in texts if text.document], language))
    return [text._replace(document=next(marked)) if text.document else text for text in texts]


def columns_of(files: Files) -> list[str]:
    """Return the titles of the first table's columns, or none if it cannot be read."""
    table = next((file for file in files if tables.is_table(file.label)), None)
    try:
        sheets = tables.sheets(table.label, table.read()) if table else []
        return list(dict.fromkeys(title for sheet in sheets for title in sheet.columns))
    except InputError:  # the analysis names the fault
        return []


def _check_number(texts: int, most: int = MOST_TEXTS) -> None:
    if texts > most:
        raise InputError(f"These are {texts:,} texts, where {most:,} is the limit.")


def _nothing_to_pool_by(by: str, files: Files) -> str:
    if by in (BY_WRITER, BY_FOLDER):
        stated = " or name their writer" if by == BY_WRITER else ""
        return f"None of the texts lie in subfolders{stated}, so they cannot be pooled by {by}."
    if titles := columns_of(files):
        return (
            f'No row has an account in a column "{by}". The table has: {", ".join(titles)[:300]}.'
        )
    return f'There is no table with a column "{by}". Other files can be pooled by writer or folder.'


def _posts_in(file: File, column: str | None, by: str | None) -> list[_Post]:
    is_table = tables.is_table(file.label)
    if by and is_table and (rows := _rows_by_column(file, column, by)):
        return rows
    texts = texts_in(file, column)
    senders = [_sender(text.document) for text in texts]
    if by == BY_WRITER:
        return [_Post(text, file.label, one) for text, one in zip(texts, senders, strict=True)]
    labels = {one.key: one.label for one in sorted(filter(None, senders))}
    if by or is_table or len(labels) < 2:
        return [_Post(text, file.label) for text in texts]
    # One name in two chats may be two people, so each file keeps its own senders.
    return [
        _Post(text, file.label, one and Writer(f"{file.label}, {labels[one.key]}"))
        for text, one in zip(texts, senders, strict=True)
    ]


def _sender(document: Document | None) -> Writer | None:
    writers = document.writers if document else ()
    return writers[0] if len(writers) == 1 and writers[0].name != NO_SENDER else None


def _rows_by_column(file: File, column: str | None, by: str) -> list[_Post]:
    """Return a table's rows with their accounts, or nothing if it lacks the column."""
    try:
        with isolating(file.label):
            title, data = tables.folded(by), file.read()
            sheets = [sheet for sheet in tables.sheets(file.label, data) if sheet.has(title)]
            names = {row.place: row.text(title) for s in sheets for row in s.rows([title])}
            rows = [row.text for row in texts_in_table(file, column)] if names else []
    except InputError as error:
        return [_Post(Text(file.label, None, str(error)), file.label)]
    return [
        _Post(
            row._replace(document=row.document and replace(row.document, original=data)),
            file.label,
            Writer(names[row.name], Grounds.COLUMN) if names.get(row.name) else None,
        )
        for row in rows
    ]


def _with_folders(by_file: Sequence[list[_Post]], files: Files) -> list[list[_Post]]:
    """Give each post without an account that of its top folder, below any that holds them all."""
    below = {file.label: file.parts for file in files.unwrapped()}
    return [
        [
            post._replace(account=post.account or Writer(parts[0], Grounds.FOLDER))
            if len(parts := below.get(post.file, ())) > 1
            else post
            for post in own
        ]
        for own in by_file
    ]


def _pooled(posts: Sequence[_Post]) -> list[Text]:
    """Return a text for each account, where its first post stood. A faulty post stays listed."""
    units: dict[str | int, list[_Post]] = defaultdict(list)
    for at, post in enumerate(posts):
        units[post.account.key if post.account and post.text.document else at].append(post)
    texts, times = [], Counter[str]()
    for key, own in units.items():
        text = _account(own) if isinstance(key, str) else own[0].text
        times[text.name] += 1
        name = text.name if times[text.name] == 1 else f"{text.name} ({times[text.name]})"
        texts.append(Text(name, text.document and replace(text.document, name=name), text.fault))
    return texts


def _account(posts: Sequence[_Post]) -> Text:
    name = max((post.account.label for post in posts if post.account), key=lambda n: (len(n), n))
    # Under their file's name, its rows or messages are recorded as that one file.
    documents = (replace(p.text.document, name=p.file) for p in posts if p.text.document)
    try:
        return Text(name, pool(Collection(name, tuple(documents)).files()))
    except InputError as error:
        return Text(name, None, str(error))
