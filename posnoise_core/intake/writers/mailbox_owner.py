"""Whose mailbox it is. In an inbox, someone other than the owner has sent the most."""

import re
from collections import Counter
from collections.abc import Sequence
from email.utils import getaddresses

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers.decoding import decode
from posnoise_core.intake.writers.name_schemes import listed_words, plain_words, spellings

_RECIPIENTS = re.compile(rb"(?im)^(?:to|cc|delivered-to):(.*(?:\n[ \t].*)*)")


def owner_of(name: str, files: Sequence[File], collection: Collection) -> list[Writer]:
    """Return the owner's addresses, or none if it is not plain whose the messages are.

    The owner is the one whom `name` names, or who sent or got nearly every message.
    """
    were_read = {document.name for document in collection.documents}
    headers = (h for f in files if f.label in were_read for h in _RECIPIENTS.findall(f.read()))
    received = [
        Writer(person, Grounds.SENDER, address, is_lasting=True)
        for header in headers
        for person, address in getaddresses([" ".join(decode(header).split())])
        if "@" in address
    ]
    sent = [writer for document in collection.documents for writer in document.writers]
    parties = {party.key: party for party in (*received, *collection.by_writer)}
    (busiest, most), *others = Counter(party.key for party in sent + received).most_common(2)
    is_clear = all(count < most for _, count in others) and 2 * most > len(sent)
    whole = _named(name, list(parties.values()))
    name = name if whole or "@" in name else _without_labels(name)
    named = whole or _named(name, list(parties.values()))
    if named and is_clear and received and parties[busiest] in collection.by_writer:
        is_whole_name = len(plain_words(name)) > 1 or "@" in name
        return named if is_whole_name or parties[busiest] in named else []
    if not collection.is_mixed:
        return named or list(collection.by_writer)
    return named or ([parties[busiest]] if is_clear else [])


def _without_labels(name: str) -> str:
    """Return what may be a person in a name such as "Mailbox_Ann 2024"."""
    words = (word for word in plain_words(name) if word not in listed_words("documents"))
    return " ".join(word for word in words if not word.isdecimal())


def _named(name: str, parties: Sequence[Writer]) -> list[Writer]:
    """Return those whose name or address it is, or else the only one who has it as a part."""
    wanted, whole, in_part = spellings(name), [], []
    for party in parties:
        address = party.account or party.name
        if (spellings(party.name) | spellings(address)) & wanted:
            whole.append(party)
        elif any(spellings(p) & wanted for p in (*party.name.split(), address.partition("@")[0])):
            in_part.append(party)
    return whole or (in_part if len(in_part) == 1 else [])
