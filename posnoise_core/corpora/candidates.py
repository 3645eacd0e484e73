"""Candidates: each a folder, a file or a mailbox, and named after it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from email.utils import getaddresses
from pathlib import PurePosixPath
from unicodedata import normalize

from posnoise_core.corpora import class_tables
from posnoise_core.corpora.case import Author
from posnoise_core.corpora.file_names import authors_by_name
from posnoise_core.corpora.files import Warn
from posnoise_core.corpora.items import Item, texts_in
from posnoise_core.corpora.name_schemes import exact_key, spellings
from posnoise_core.documents import intake
from posnoise_core.documents.collection import Collection, sender_key
from posnoise_core.documents.document import Document
from posnoise_core.documents.readers import tables
from posnoise_core.errors import InputError

MOST_CANDIDATES = 500
_ABOUT_THE_FOLDER = re.compile(r"(?i)(?:readme|licen[cs]e)(?:\.\w+)?")
_RECIPIENTS = re.compile(rb"(?im)^(?:to|cc):(.*(?:\n[ \t].*)*)")


def read_candidates(items: Sequence[Item], warn: Warn, column: str | None = None) -> list[Author]:
    """`warn` is told of each mailbox's owner, and of all that was not read."""
    by_name: dict[str, tuple[str, list[Document]]] = {}
    for name, own in _by_candidate(items, warn).items():
        for author, documents in _authors(name, own, warn, column, is_alone=len(own) == len(items)):
            by_name.setdefault(exact_key(author), (normalize("NFC", author), []))[1].extend(
                documents
            )
    if not by_name:
        raise InputError(f"{items[0].parts[0] if items else 'The upload'}: holds no texts.")
    if len(by_name) > MOST_CANDIDATES:
        raise InputError(f"These are {len(by_name):,} candidates. The limit is {MOST_CANDIDATES}.")
    return [Author(name, tuple(documents)) for name, documents in by_name.values()]


def _by_candidate(items: Sequence[Item], warn: Warn) -> dict[str, list[Item]]:
    depth = int(len({item.parts[0] for item in items}) == 1 and len(items[0].parts) > 1)
    is_zip = depth and items[0].parts[0].lower().endswith(".zip")
    if is_zip and len({item.parts[1] for item in items}) == 1 and len(items[0].parts) > 2:
        depth += 1  # zipping a folder puts it on top
    candidates, loose = defaultdict(list), []
    for item in items:
        if intake.is_media(item.label) or _ABOUT_THE_FOLDER.fullmatch("/".join(item.parts[depth:])):
            warn(f"{item.label} was not read, as it is no candidate's text.")
        elif len(item.parts) > depth + 1:
            candidates[item.parts[depth]].append(item)
        else:
            loose.append(item)
    names = authors_by_name([PurePosixPath(item.parts[-1]) for item in loose])
    if len(set(names)) < len(loose):
        warn(
            f"By their names, the files are by these candidates: {', '.join(dict.fromkeys(names))}."
        )
    for name, item in zip(names, loose, strict=True):
        candidates[name].append(item)
    return candidates


def _authors(
    name: str, items: Sequence[Item], warn: Warn, column: str | None, *, is_alone: bool
) -> list[tuple[str, list[Document]]]:
    """One, unless this is a table of authors, or a single archive that belongs to nobody."""
    is_loose_file = items[0].parts[-1] == name
    if is_loose_file and tables.is_table(name) and _names_authors(items[0]):
        rows = list(class_tables.rows_of(items[0], column, is_new=False))
        if nameless := [text.name for text, owner in rows if text.document and not owner.name]:
            raise InputError(f"{nameless[0]}: has a text but no author.")
        return [(owner.name, [text.document]) for text, owner in rows if text.document]
    documents = []
    for item in items:
        for text in texts_in(item, column):
            if text.document:
                documents.append(replace(text.document, name=item.label))
            else:
                warn(f"Not read: {text.fault}")
    collection = Collection(name, tuple(documents))
    if collection.is_mixed:
        stem = PurePosixPath(name).stem if is_loose_file else name
        owner = _named(stem, collection) or _addressed(items, collection)
        if not owner and is_alone:
            warn(f"{name} has no one owner, so each of its senders is a candidate.")
            return [(a, collection.written_by([a]).files()) for a in collection.by_author]
        collection = _sent_by(owner or _busiest(collection), collection, warn)
    if not collection.documents:
        warn(f"{name} is left out as a candidate, since no text of theirs could be read.")
    return [(name, collection.files())] if collection.documents else []


def _names_authors(item: Item) -> bool:
    return any(sheet.has("author") for sheet in tables.sheets(item.label, item.data))


def _named(name: str, collection: Collection) -> list[str]:
    """The senders whose name or address it is, or else the only one whose name has it as a word."""
    wanted = spellings(name)
    whole, in_part = [], []
    for sender in collection.by_author:
        address = sender_key(sender)
        forms = (sender.partition("<")[0], address, address.partition("@")[0])
        if any(spellings(form) & wanted for form in forms):
            whole.append(sender)
        elif any(spellings(word) & wanted for word in forms[0].split()):
            in_part.append(sender)
    return whole or (in_part if len(in_part) == 1 else [])


def _addressed(items: Sequence[Item], collection: Collection) -> list[str]:
    """The owner sent or got nearly every message. In an inbox, someone else has sent the most."""
    headers = (header for item in items for header in _RECIPIENTS.findall(item.data))
    received = Counter(
        address.casefold()
        for header in headers
        for _, address in getaddresses([" ".join(header.decode("latin-1").split())])
    )
    senders = {sender_key(sender): sender for sender in collection.by_author}
    involved = received + Counter(sender_key(d.author) for d in collection.documents if d.author)
    (first, most), (_, next_most) = involved.most_common(2)
    if received[first] and most > next_most:
        return [senders.get(first, first)]
    if received[first]:
        raise _no_owner(collection)
    return []


def _busiest(collection: Collection) -> list[str]:
    """Where nothing says who got the messages, only one who sent most of them can be the owner."""
    sent = {sender: len(own) for sender, own in collection.by_author.items()}
    if not (owner := [sender for sender in sent if 2 * sent[sender] > sum(sent.values())]):
        raise _no_owner(collection)
    return owner


def _sent_by(owner: Sequence[str], collection: Collection, warn: Warn) -> Collection:
    if not set(owner) & collection.by_author.keys():
        warn(f"{collection.name}: its owner seems to be {owner[0]}, who sent none of its messages.")
        return replace(collection, documents=())
    own = collection.written_by(owner)
    warn(
        f"{collection.name}: {' and '.join(owner)} is taken as its owner, with "
        f"{len(own.documents):,} of its {len(collection.documents):,} texts."
    )
    return own


def _no_owner(collection: Collection) -> InputError:
    return InputError(
        f"{collection.name}: it is not plain whose messages these are. Name it after one of its "
        f"senders: {collection.senders}."
    )
