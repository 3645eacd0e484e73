"""Candidates: each a folder, a file or a mailbox, and named after it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from email.utils import getaddresses
from pathlib import PurePosixPath
from unicodedata import normalize

from posnoise_core.corpora.case import Author
from posnoise_core.corpora.items import Item, texts_in
from posnoise_core.documents import intake
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, sender_key
from posnoise_core.intake.files import Warn
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import decode
from posnoise_core.intake.writers import class_tables
from posnoise_core.intake.writers.file_names import authors_by_name
from posnoise_core.intake.writers.name_schemes import exact_key, spellings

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
    for name, item in zip(names, loose, strict=True):
        candidates[name].append(item)
    for name in (name for name, files in Counter(names).items() if files > 1):
        listed = ", ".join(item.parts[-1] for item in candidates[name])[:300]
        warn(f"By their names, these are one candidate's: {listed}. If not, give each a folder.")
    return candidates


def _authors(
    name: str, items: Sequence[Item], warn: Warn, column: str | None, *, is_alone: bool
) -> list[tuple[str, list[Document]]]:
    """One, unless this is a table of authors, or a single archive that belongs to nobody."""
    is_loose_file = items[0].parts[-1] == name
    if is_loose_file and tables.is_table(name) and _names_authors(items[0], is_alone=is_alone):
        rows = list(class_tables.rows_of(items[0], column, is_new=False))
        if nameless := [text.name for text, owner in rows if text.document and not owner.name]:
            raise InputError(f"{nameless[0]}: has a text but no author.")
        for text in (text for text, _ in rows if text.fault):
            warn(f"Not read: {text.fault}")
        return [(owner.name, [text.document]) for text, owner in rows if text.document]
    documents = []
    for item in items:
        for text in texts_in(item, column):
            if text.document:
                documents.append(replace(text.document, name=item.label))
            else:
                warn(f"Not read: {text.fault}")
    collection = Collection(name, tuple(documents))
    if collection.by_author:
        owner = _owner(PurePosixPath(name).stem if is_loose_file else name, items, collection)
        if is_alone and collection.is_mixed and not set(owner) & collection.by_author.keys():
            warn(f"{name} has no one owner, so each of its senders is a candidate.")
            return [(a, collection.written_by([a]).files()) for a in collection.by_author]
        collection = _sent_by(owner, collection, warn)
    if not collection.documents:
        warn(f"{name} is left out as a candidate, since no text of theirs could be read.")
    return [(name, collection.files())] if collection.documents else []


def _names_authors(item: Item, *, is_alone: bool) -> bool:
    """Beside other candidates, a table with a "name" may be one person's messages."""
    columns = ("author", "student", "writer", *["name"] * is_alone)
    return any(sheet.has(c) for sheet in tables.sheets(item.label, item.data) for c in columns)


def _owner(name: str, items: Sequence[Item], collection: Collection) -> list[str]:
    """One person's addresses, or none if it is not plain whose the messages are.

    The owner sent or got nearly every message. In an inbox, someone else has sent the most.
    """
    headers = (header for item in items for header in _RECIPIENTS.findall(item.data))
    received = [
        f"{person} <{address}>".strip()
        for header in headers
        for person, address in getaddresses([" ".join(decode(header).split())])
        if "@" in address
    ]
    sent = [document.author for document in collection.documents if document.author]
    parties = {sender_key(party): party for party in (*received, *collection.by_author)}
    (busiest, most), *others = Counter(map(sender_key, sent + received)).most_common(2)
    is_clear = all(count < most for _, count in others) and 2 * most > len(sent)
    named = _named(name, list(parties.values()))
    if named and is_clear and received and busiest in map(sender_key, collection.by_author):
        is_whole_name = len(name.replace("_", " ").split()) > 1 or "@" in name
        return named if is_whole_name or parties[busiest] in named else []
    if not collection.is_mixed:
        return named or list(collection.by_author)
    return named or [parties[busiest]] * is_clear


def _named(name: str, parties: Sequence[str]) -> list[str]:
    """Those whose name or address it is, or else the only one who has it as a part of either."""
    wanted = spellings(name)
    whole, in_part = [], []
    for party in parties:
        person, address = party.partition("<")[0], sender_key(party)
        if (spellings(person) | spellings(address)) & wanted:
            whole.append(party)
        elif any(spellings(part) & wanted for part in (*person.split(), address.partition("@")[0])):
            in_part.append(party)
    return whole or (in_part if len(in_part) == 1 else [])


def _sent_by(owner: Sequence[str], collection: Collection, warn: Warn) -> Collection:
    if not owner:
        raise InputError(
            f"{collection.name}: it is not plain whose messages these are. Name it after one of "
            f"its senders, by the whole name or address: {collection.senders}."
        )
    if not set(owner) & collection.by_author.keys():
        warn(f"{collection.name}: its owner seems to be {owner[0]}, who sent none of its messages.")
        return replace(collection, documents=())
    owner = [party for party in owner if party in collection.by_author]
    own = collection.written_by(owner)
    warn(
        f"{collection.name}: {' and '.join(owner)} is taken as its owner, with "
        f"{len(own.documents):,} of its {len(collection.documents):,} texts."
    )
    return own
