"""Make a case's texts comparable, and log every change."""

from typing import NamedTuple

from posnoise_core.corpora.case import Case
from posnoise_core.texts.overlap import runs_of, shared_spans, without
from posnoise_core.texts.reading import Document
from posnoise_core.texts.typography import homogenise_with_log


class Prepared(NamedTuple):
    case: Case
    shared: list[str]
    """Passages that stood on both sides. The questioned text is now without them."""
    shared_share: float
    changes: list[tuple[str, str]]
    """A text's name, and what was done to it."""


def prepare(case: Case) -> Prepared:
    changes, plain = [], []
    for document in case.documents:
        text, log = homogenise_with_log(document.text)
        plain.append(Document(document.name, text))
        changes += [(document.name, change) for change in document.changes]
        changes += [(document.name, f"{change} ({times:,})") for change, times in log.items()]

    questioned, known = plain[0], dict[str, Document]()
    for document in plain[1:]:
        if (first := known.setdefault(document.text, document)) is not document:
            changes.append((document.name, f"left out, because it repeats {first.name}"))

    spans = shared_spans(questioned.text, runs_of(known))
    shared = [questioned.text[start:end] for start, end in spans]
    if shared:
        change = f"passages left out that also stand in a known text ({len(shared):,})"
        changes.append((questioned.name, change))
    return Prepared(
        Case(Document(questioned.name, without(questioned.text, spans)), tuple(known.values())),
        shared,
        sum(map(len, shared)) / max(1, len(questioned.text)),
        changes,
    )
