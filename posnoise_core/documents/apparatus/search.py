"""Run every finder on a document."""

from dataclasses import replace

from posnoise_core.documents.apparatus import (
    chat,
    citations,
    code,
    ebooks,
    front_matter,
    headings,
    mail_headers,
    markup,
    numbering,
    quotations,
    references,
    replies,
    signatures,
    tables,
)
from posnoise_core.documents.apparatus.layout import Layout, with_plain_spaces
from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Kind, Span, around, without_overlap
from posnoise_core.documents.writer import Grounds
from posnoise_core.languages import Language

# Where two find the same stretch, the earlier one names it.
_FINDERS = (
    *(ebooks.find, mail_headers.find, chat.find, replies.find, front_matter.find, signatures.find),
    *(references.find, tables.find, code.find, headings.find, quotations.find, markup.find),
    *(numbering.find, citations.find),
)


def find_apparatus(
    text: str, language: Language, sender: str = "", *, is_mail: bool = False
) -> list[Span]:
    """Return the spans of apparatus in one message. They may overlap."""
    layout = Layout(with_plain_spaces(text), language, sender, is_mail)
    if not chat.messages(text):
        return [span for find in _FINDERS for span in find(layout)]
    # A message's later lines are neither headings nor signatures.
    return [span for find in (chat.find, citations.find, markup.find) for span in find(layout)]


def searched(document: Document, language: Language) -> Document:
    """Return the document with all its apparatus marked. The user's decisions stay."""
    if document.is_searched or document.as_is:
        return document
    spans = list(document.apparatus)
    is_mail = any(writer.grounds == Grounds.SENDER for writer in document.writers)
    for start, message in document.messages():
        spans += (
            span.shifted(start)
            for span in find_apparatus(message, language, document.senders, is_mail=is_mail)
        )
    text = document.text
    decided = [span for span in spans if span.overruled]
    certain = around(text, decided, (s for s in spans if not s.doubtful and not s.overruled))
    apparatus = around(text, certain, without_overlap(span for span in spans if span.doubtful))
    return replace(document, apparatus=apparatus, is_searched=True)


def without_long_quotations(document: Document, language: Language) -> Document:
    """Leave out long quotations, which by default stay in since dialogue looks the same."""
    spans = (
        span._replace(overruled=True) if span.kind == Kind.LONG_QUOTATION else span
        for span in searched(document, language).apparatus
    )
    return replace(document, apparatus=tuple(spans), is_searched=True)
