"""From documents to comparable prose: for a case, for a text on its own, and for a population.

Apparatus and recurring passages are marked, disguised letters restored, and typography made plain.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from pathlib import PurePath
from typing import NamedTuple

from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.copying import copied
from posnoise_core.documents.disguises import Undisguised, undisguised
from posnoise_core.documents.document import BETWEEN_MESSAGES, Document
from posnoise_core.documents.overlap import without
from posnoise_core.documents.recurrence import LEAST_WORDS, with_recurring
from posnoise_core.documents.spans import Kind, Span, summary, tally
from posnoise_core.documents.typography import homogenise, homogenise_with_log
from posnoise_core.errors import TextError, isolating
from posnoise_core.intake.listing import natural_order
from posnoise_core.intake.reading import Text
from posnoise_core.languages import Language

# With so little left of it, a text is the template that it shares with the known ones.
_ALL_TEMPLATE = 0.85
_MOST_SEPARATE_TEXTS = 50


class Prepared(NamedTuple):
    prose: Case
    """The homogenised case that is scored."""
    marked: Sequence[Document]
    """The documents as they were given, with all that was left out marked."""
    shared: list[str]
    """Passages that stood on both sides. The questioned text is now without them."""
    shared_share: float
    changes: list[tuple[str, str]]
    """A text's name, and what was done to it."""
    mixed_words: list[tuple[str, list[str]]]
    """A text's name, and its words that have letters of two alphabets."""
    known_pooled: int
    """How many known texts or messages were made one; 0 if they are compared singly."""
    words_used: list[int]
    """How many words of each of `marked` count."""


def search_text(language: Language, text: Text) -> Text:
    """Return the text with its apparatus marked, or with the fault that the search met."""
    try:
        return text._replace(document=text.document and _searched(text.document, language))
    except TextError as error:
        return Text(text.name, None, str(error))


def mark(
    documents: Sequence[Document], language: Language, stock: Set[int] = frozenset()
) -> list[Document]:
    """Mark the apparatus in texts that stand side by side, and what recurs among them."""
    return with_recurring([_searched(document, language) for document in documents], stock=stock)


def prose_of(document: Document) -> Document:
    """Return what is left of a marked document, still in its own layout and typography."""
    text = undisguised(document.prose).text
    return Document(document.name, text, is_searched=True, as_is=document.as_is)


def plain_paragraphs(document: Document) -> Document:
    """Return the prose in plain typography, with its paragraphs, which move no tag."""
    paragraphs = map(homogenise, re.split(r"\n\s*\n", prose_of(document).text))
    return Document(document.name, "\n\n".join(filter(None, paragraphs)), is_searched=True)


def unprepared(case: Case) -> Prepared:
    """Stand in for a preparation that failed."""
    return Prepared(case, case.documents, [], 0, [], [], 0, [0] * len(case.documents))


def prepare(case: Case, language: Language, stock: Set[int] = frozenset()) -> Prepared:
    """Prepare a case, and log every change. `stock` has runs of words that are nobody's own."""
    searched_documents = [_searched(document, language) for document in case.documents]
    repeats = _repeats(searched_documents)
    distinct = {at: d for at, d in enumerate(searched_documents) if at not in repeats}
    recurring = with_recurring(list(distinct.values()), has_questioned=True, stock=stock)
    by_place = dict(zip(distinct, recurring, strict=True))
    marked = [by_place.get(at, document) for at, document in enumerate(searched_documents)]

    changes: list[tuple[str, str]] = []
    mixed_words, proses = [], []
    for at, document in enumerate(marked):
        plain = undisguised(document.prose)
        changes += [(document.name, change) for change in _log(document, plain)]
        if at in repeats:
            changes.append(
                (document.name, f"left out, because it repeats {marked[repeats[at]].name}")
            )
        else:
            proses.append(Document(document.name, plain.text, as_is=document.as_is))
        if plain.mixed_words:
            mixed_words.append((document.name, plain.mixed_words))

    name, questioned = case.questioned.name, homogenise(proses[0].text)
    known, pooled = _known_texts(proses[1:], changes)
    sources = list(map(_plain, searched_documents[1:]))
    copy = copied(questioned, sources, [document.text for document in known])
    shared = [questioned[start:end] for start, end in copy.spans]
    if shared:
        changes.append(
            (name, f"passages left out that also stand in a known text ({len(shared):,})")
        )
    share = max(
        copy.share, _share_if_all_template(_plain(searched_documents[0]), questioned, sources)
    )
    prose = Case(Document(name, without(questioned, copy.spans)), known, case.name, case.authors)
    used = dict(zip(distinct, _words_used(prose, proses, are_pooled=bool(pooled)), strict=True))
    words = [used.get(at, 0) for at in range(len(marked))]
    return Prepared(prose, marked, shared, share, changes, mixed_words, pooled, words)


def for_review(prepared: Prepared, number: int) -> Document:
    """Return one marked document. In the questioned one, shared passages are marked too."""
    document = prepared.marked[number]
    if number or document.as_is or not prepared.shared:
        return document
    copy = copied(document.blanked, [_plain(known) for known in prepared.marked[1:]])
    return document.with_spans(Span(*span, Kind.SHARED) for span in copy.spans)


def _searched(document: Document, language: Language) -> Document:
    with isolating(document.name):
        return searched(document, language)


def _words_used(case: Case, proses: Sequence[Document], *, are_pooled: bool) -> Iterator[int]:
    """Yield each text's words. A repeated message counts once, unless all were pooled."""
    yield len(case.questioned.text.split())
    seen: set[str] = set()
    for prose in proses[1:]:
        texts = [message.text for message in _messages(prose)]
        counted = texts if are_pooled else set(texts) - seen
        yield sum(len(text.split()) for text in counted)
        seen.update(texts)


def _plain(document: Document) -> str:
    return homogenise(prose_of(document).text)


def _repeats(documents: Sequence[Document]) -> dict[int, int]:
    """Map each known text that repeats an earlier one to that one. Short ones may recur."""
    firsts: dict[str, int] = {}
    texts = ((at, _plain(document)) for at, document in enumerate(documents) if at)
    long = ((at, text) for at, text in texts if len(text[:999].split()) >= LEAST_WORDS)
    return {at: first for at, text in long if (first := firsts.setdefault(text, at)) != at}


def _log(document: Document, plain: Undisguised) -> list[str]:
    counts = Counter(homogenise_with_log(plain.text)[1])
    counts["invisible characters removed"] += plain.invisible
    counts["words with look-alike letters restored"] += len(plain.mixed_words)
    log = [*document.changes, *_apparatus_log(document)]
    log += [f"{change} ({times:,})" for change, times in counts.items() if times]
    return log if plain.text.strip() else [*log, "not used, because no prose is left"]


def _apparatus_log(document: Document) -> Iterator[str]:
    if document.as_is:
        yield "used as it is, with any apparatus"
        return
    for is_left_out, overruled, title in (
        (True, False, "left out"),
        (True, True, "left out by the analyst"),
        (False, True, "kept in by the analyst"),
    ):
        state = is_left_out, overruled
        if spans := [s for s in document.apparatus if (s.is_left_out, s.overruled) == state]:
            yield f"{title}: {summary(tally(document.text, spans))}"


def _known_texts(
    proses: Sequence[Document], log: list[tuple[str, str]]
) -> tuple[tuple[Document, ...], int]:
    """Return the known texts, a message each, or pooled if they are many; and how many were."""
    ordered = sorted(proses, key=lambda d: (natural_order(PurePath(d.name).name), d.text))
    are_many = sum(1 for d in proses for _ in _messages(d)) > _MOST_SEPARATE_TEXTS
    is_pooled = are_many and not all(document.as_is for document in proses)
    messages = [m for document in (ordered if is_pooled else proses) for m in _messages(document)]
    if not is_pooled:
        firsts: dict[str, Document] = {}
        for message in messages:
            if (first := firsts.setdefault(message.text, message)) is not message:
                log.append((message.name, f"left out, because it repeats {first.name}"))
        return tuple(firsts.values()), 0
    name = ordered[0].name + (f" and {len(ordered) - 1:,} more" if ordered[1:] else "")
    log.append((name, f"{len(messages):,} texts compared as one, in the order of their names"))
    return (Document(name, homogenise(" ".join(message.text for message in messages))),), len(
        messages
    )


def _messages(prose: Document) -> Iterator[Document]:
    texts = [prose.text] if prose.as_is else prose.text.split(BETWEEN_MESSAGES)
    for number, text in enumerate(map(homogenise, texts), start=1):
        if text:
            yield Document(prose.name + (f", message {number}" if texts[1:] else ""), text)


def _share_if_all_template(whole: str, rest: str, sources: Sequence[str]) -> float:
    """Return the copied share if a shared template is next to all of the text, and else 0."""
    if len(rest) >= (1 - _ALL_TEMPLATE) * len(whole):
        return 0
    share = copied(whole, sources).share
    return share if share > _ALL_TEMPLATE else 0
