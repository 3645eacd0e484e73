"""Bring the entries that earlier releases stored up to the present format of case files."""

import re
from typing import Any

from posnoise_core.documents.writer import Writer

_POOLED_FROM = re.compile(r"(?s)pooled from (.*?) \(SHA-256 ([0-9a-f]{64})\)")


def document_entry(entry: Any, version: int) -> Any:
    if version < 2:  # the text is what the analyst left of it, so no apparatus is searched for
        entry = entry | {"as_is": True, "is_searched": False, "author": "", "date": ""}
        entry |= dict.fromkeys(("apparatus", "metadata", "unread"), ())
    if version < 3:
        senders = filter(None, entry["author"].split("; "))
        pooled = filter(None, map(_POOLED_FROM.match, entry["changes"]))
        entry = entry | {
            "writers": list(map(Writer.parse, senders)),
            "pooled_from": [match.groups() for match in pooled],
        }
    return entry


def author_entry(entry: Any, version: int) -> Any:
    return entry | {"writer": Writer(entry["name"]), "remarks": ()} if version < 3 else entry
