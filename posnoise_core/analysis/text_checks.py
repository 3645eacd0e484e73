"""What could mislead in a case's texts, whichever method scores them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.conventions import LAYOUT, clash, conventions
from posnoise_core.documents.document import Document, left_out_of
from posnoise_core.documents.overlap import RUN_WORDS
from posnoise_core.documents.spans import Kind, Span, Tally, summary, tally
from posnoise_core.languages import Language

_WORDS_SHOWN, _EXAMPLES_IN_A_WARNING = 5, 10
_MUCH, _UNEQUAL = 1 / 3, 10
# A doubtful heading of two words in an essay is no reason to act.
_NEGLIGIBLE = 0.01


class Check(NamedTuple):
    title: str
    flagged: bool
    finding: str
    """What was found, which may quote the user's texts and file names."""
    examples: Sequence[str] = ()
    needs_examples: bool = False
    """Whether the finding says too little without them."""

    @property
    def warning(self) -> str:
        shown = self.examples[:_EXAMPLES_IN_A_WARNING] if self.needs_examples else ()
        more = len(self.examples) - len(shown) if shown else 0
        ending = [f"And {more:,} more."] if more else []
        return " ".join([f"{self.title}:", self.finding, *shown, *ending])


def warnings_of(checks: Iterable[Check]) -> list[str]:
    return [check.warning for check in checks if check.flagged]


def text_checks(
    prepared: Prepared, language: Language, *, is_fiction: bool = False
) -> Iterator[Check]:
    documents = prepared.marked
    yield from (_shared(prepared.shared), _left_out(documents))
    yield _left_in(documents, language, is_fiction=is_fiction)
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
    yield from (_typography(documents), _lengths(prepared.prose))


def _shared(passages: Sequence[str]) -> Check:
    finding = (
        f"{sum(len(passage.split()) for passage in passages):,} words of the questioned text also "
        "stand in the known texts, word for word or nearly. Copying says nothing of style, so "
        "they were left out of the questioned text."
        if passages
        else f"The prose of the two sides shares no run of {RUN_WORDS} words."
    )
    return Check("Shared passages", bool(passages), finding, passages)


def _typography(documents: Sequence[Document]) -> Check:
    questioned, known = conventions(documents[:1]), conventions(documents[1:])
    differing = [
        f"questioned: {', '.join(sorted(forms))}; known: {', '.join(sorted(known[kind]))}"
        for kind, forms in questioned.items()
        if kind not in LAYOUT and clash(forms, known[kind])
    ]
    finding = (
        "The two sides seem to come from different software. Quotes, dashes and ellipses were made "
        "alike before the comparison, but autocorrect and spelling checks cannot be undone."
        if differing
        else "Nothing suggests that the two sides come from different software."
    )
    return Check("Typography", bool(differing), finding, differing)


def _lengths(case: Case) -> Check:
    questioned, known = case.words
    unequal = max(questioned, known) > _UNEQUAL * min(questioned, known)
    finding = f"{questioned:,} questioned and {known:,} known words."
    remark = " They are very unequal: the shorter side limits what can be said."
    return Check("Lengths", False, finding + remark if unequal else finding)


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
    return Check("Left out", is_most, finding + remark if is_most else finding, examples)


def _left_in(documents: Sequence[Document], language: Language, *, is_fiction: bool) -> Check:
    """In fiction, what stands in quotation marks is dialogue, and the writer's own."""
    own = {Kind.LONG_QUOTATION} if is_fiction else set()
    examples = [
        f"{document.name}: {summary(tally(document.text, spans))}"
        for document in documents
        if (spans := [span for span in _unsettled(document, language) if span.kind not in own])
        and sum(span.end - span.start for span in spans) > _NEGLIGIBLE * len(document.text)
    ]
    finding = (
        "Some passages may not be the writer's own prose, and they were compared with the rest. "
        "Review the texts, and leave out those that are someone else's words."
        if examples
        else "The rules found no long quotation from another. They miss short or unmarked ones."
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
