"""Tracked changes. The writer's own are accepted, and anyone else's are undone."""

from collections import Counter
from typing import NamedTuple

from posnoise_core.documents.writer import name_key
from posnoise_core.plurals import counted


class Revisers(NamedTuple):
    others: frozenset[str] = frozenset()
    """Those whose changes are to be undone."""
    warnings: tuple[str, ...] = ()


def revisers(inserted: Counter[str], words: int, creator: str) -> Revisers:
    """Judge each person's tracked insertions, given in words, in a text of so many words.

    The writer is whoever inserted most of the text, or else the file's creator.
    """
    named = {person: count for person, count in inserted.items() if person and count}
    writers = {person for person, count in named.items() if 2 * count > words}
    writers = writers or {person for person in named if name_key(person) == name_key(creator)}
    warnings = (
        f"The tracked changes by {person} ({counted(count, 'word')} inserted) were taken as the "
        "writer's own. If they are not, reject them and save the file again."
        if person in writers
        else f"The tracked changes by {person} ({counted(count, 'word')} inserted) were left out. "
        "If they are the writer's own, accept them and save the file again."
        for person, count in named.items()
    )
    return Revisers(frozenset(named.keys() - writers), tuple(warnings))
