"""The files of a class or another large collection. One that fails stops no other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from posnoise_core.documents import intake
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.collection import natural_order
from posnoise_core.intake.files import MAX_MEGABYTES
from posnoise_core.intake.readers import archives, formats

# A zip of exports can hold a zip that a student handed in.
_DEEPEST_ZIP = 3
_SAMPLED = 9


class Item(NamedTuple):
    label: str
    """The path as the user gave it."""
    parts: tuple[str, ...]
    """From the name of what was given down to the file's. A zip counts as a folder."""
    data: bytes = b""
    fault: str = ""

    @property
    def stem(self) -> str:
        return PurePosixPath(self.parts[-1]).stem


class Text(NamedTuple):
    """A document, or the reason why a file gave none."""

    name: str
    document: Document | None
    fault: str = ""


def items_at(paths: Sequence[Path]) -> list[Item]:
    """Each path is a folder, a zip or a file."""

    names = Counter(path.resolve().name for path in set(paths))

    def on_disk(path: Path) -> Iterator[Item]:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder.")
        if not (files := intake.files_in(path)):
            raise InputError(f"{path}: holds no files. Check that it is the right folder.")
        name = path.resolve().name
        for file in files:
            item = Item(
                str(file), (name if names[name] == 1 else str(path), *file.relative_to(path).parts)
            )
            try:
                with file.open("rb") as stream:
                    most = 0 if intake.is_media(file.name) else MAX_MEGABYTES * 10**6 + 1
                    yield item._replace(data=stream.read(most))
            except OSError as error:
                yield item._replace(fault=f"{file}: cannot be read ({error.strerror}).")

    return _unpacked(item for path in dict.fromkeys(paths) for item in on_disk(path))


def items_of(uploads: Sequence[tuple[str, bytes]]) -> list[Item]:
    given = (Item(name, PurePosixPath(name).parts, data) for name, data in uploads)
    wanted = (item for item in given if not reading.is_clutter(PurePosixPath(item.label)))
    return _unpacked(sorted(wanted, key=lambda item: natural_order(item.label)))


def texts_in(item: Item, column: str | None = None) -> list[Text]:
    """One for each row of a table, message of a mailbox or sender in a chat. Most files are one."""
    try:
        if item.fault or intake.is_media(item.label):
            raise InputError(item.fault or f"{item.label}: is no text, but a picture or the like.")
        collection = intake.with_chats_split(intake.messages_of(item.label, item.data, column))
    except InputError as error:
        return [Text(item.label, None, str(error))]
    first, *others = collection.documents
    documents = [replace(first, unread=first.unread + collection.unread), *others]
    names = [
        f"{item.label}, text {at + 1}" if others else item.label for at in range(len(documents))
    ]
    return [Text(n, replace(d, name=n)) for n, d in zip(names, documents, strict=True)]


def sample(items: Sequence[Item], column: str | None = None) -> list[Document]:
    """A few documents from all over, by which to tell the language."""
    texts = (
        text
        for item in items[:: 1 + len(items) // _SAMPLED]
        for text in texts_in(item, column)[:_SAMPLED]
    )
    return [text.document for text in texts if text.document]


def _unpacked(given: Iterable[Item]) -> list[Item]:
    items, size, names = [], 0, Counter[str]()
    for item in (member for outer in given for member in _members(outer, 1)):
        names[item.label] += 1  # two downloads can both be called submissions.zip
        times = names[item.label]
        items.append(item._replace(label=f"({times}) {item.label}") if times > 1 else item)
        size += len(item.data)
        if size > MAX_MEGABYTES * 10**6 or len(items) > archives.MAX_FILES:
            raise InputError(
                f"{item.parts[0]}: is over the limit of {archives.MAX_FILES:,} files or "
                f"{MAX_MEGABYTES} MB. Use a part of it."
            )
    return items


def _members(item: Item, depth: int) -> Iterator[Item]:
    def path_of(name: str) -> PurePosixPath:
        return PurePosixPath(name.replace("\\", "/").replace("../", "").lstrip("/"))

    try:
        if depth > _DEEPEST_ZIP or not formats.is_archive(item.label, item.data):
            yield item
            return
        members = archives.unzipped(
            item.label, item.data, MAX_MEGABYTES, lambda name: not reading.is_clutter(path_of(name))
        )
        if not members:
            raise InputError(f"{item.label}: holds no files. Zip the texts again.")
    except InputError as error:
        if len(item.parts) == 1 and item.label.lower().endswith(".zip"):
            raise  # the whole export, and not one student's file
        yield item._replace(data=b"", fault=str(error))
        return
    for name in sorted(members, key=natural_order):
        parts = (*item.parts, *path_of(name).parts)
        yield from _members(Item(f"{item.label}/{path_of(name)}", parts, members[name]), depth + 1)
