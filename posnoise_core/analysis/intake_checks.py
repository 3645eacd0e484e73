"""What could mislead in the way that a case's files were read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from posnoise_core.analysis.check import Check
from posnoise_core.analysis.preparation import Prepared
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document, left_out_of
from posnoise_core.documents.spans import Kind, Span, Tally, summary, tally
from posnoise_core.languages import Language

_WORDS_SHOWN, _MUCH = 5, 1 / 3


def intake_checks(prepared: Prepared, language: Language) -> Iterator[Check]:
    documents = prepared.marked
    yield from (_left_out(documents), _left_in(documents, language))
    words = left_out_of(documents[:1]).get(Kind.RECURRING, Tally(0, 0)).words
    if words > _MUCH * len(documents[0].text.split()):
        finding = (
            f"{words:,} words of the questioned text recur in it or in other texts, and were left "
            "out like an essay prompt or a footer. Review whether they were copied."
        )
        yield Check("Recurring passages", True, finding)
    if unread := [f"{d.name}: {warning}" for d in documents for warning in d.unread]:
        finding = "Not all that was given could be read, and the result is without it."
        yield Check("Unread parts", True, finding, unread, needs_examples=True)
    sides = {"The questioned text": documents[:1], "The known texts": documents[1:]}
    if mixed := [f"{side}: {names}." for side, own in sides.items() if (names := _senders(own))]:
        finding = "Messages of several senders were taken as one person's. Check that they are."
        yield Check("Several senders", True, finding, mixed, needs_examples=True)
    if prepared.known_pooled:
        finding = (
            f"There are {prepared.known_pooled:,} known texts or messages, so they were compared "
            "as one text, in the order of their names, and not checked against each other."
        )
        yield Check("Pooled texts", False, finding)
    if prepared.mixed_words:
        finding = (
            "Some words mix letters of two alphabets, such as Latin and Cyrillic. That can "
            "disguise a copy, or come from scanning or a keyboard. They were read as Latin letters."
        )
        examples = [
            f"{name}: {len(words):,}, such as {', '.join(words[:_WORDS_SHOWN])}."
            for name, words in prepared.mixed_words
        ]
        yield Check("Mixed alphabets", True, finding, examples, needs_examples=True)


def _left_out(documents: Sequence[Document]) -> Check:
    examples = [f"{d.name}: {summary(left_out_of([d]))}" for d in documents if d.left_out]
    if not examples:
        return Check(
            "Left out", False, "The rules found no title page, reference, reply or the like."
        )
    is_most = any(
        2 * sum(len(d.prose.split()) for d in side) < sum(len(d.text.split()) for d in side)
        for side in (documents[:1], documents[1:])
    )
    finding = "What is not the writer's own prose, such as references and replies, was left out."
    remark = " That is over half of one side's words: review whether it is right."
    return Check("Left out", is_most, finding + remark * is_most, examples)


def _left_in(documents: Sequence[Document], language: Language) -> Check:
    examples = [
        f"{document.name}: {summary(tally(document.text, spans))}"
        for document in documents
        if (spans := _unsettled(document, language))
    ]
    finding = (
        "Some passages may not be the writer's own prose, and they were compared with the rest. "
        "Review the texts, and leave out those that are someone else's words."
        if examples
        else "The rules found no long quotation in the prose. They miss short or unmarked ones."
    )
    return Check("Other people's words", bool(examples), finding, examples, needs_examples=True)


def _unsettled(document: Document, language: Language) -> list[Span]:
    if document.as_is:
        return list(searched(replace(document, as_is=False), language).apparatus)
    return [span for span in document.apparatus if span.doubtful and not span.overruled]


def _senders(documents: Sequence[Document]) -> str:
    """Name the senders, if there are several."""
    labels = {writer.key: writer.label for d in documents for writer in d.writers}
    return "; ".join(labels.values()) if len(labels) > 1 else ""
