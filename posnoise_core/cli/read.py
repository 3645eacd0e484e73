"""Print the prose of a file that a verdict would rest on."""

import argparse
import json
import re

from posnoise_core.analysis.preparation import mark, prose_of
from posnoise_core.cli import console, inputs
from posnoise_core.documents.document import BETWEEN_MESSAGES, Document, left_out_of
from posnoise_core.documents.spans import Span, summary
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.texts import check_speakers, tell_unread


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a file, a folder or -; several are pooled"
    )
    inputs.add_author_argument(parser)
    inputs.add_column_argument(parser)
    inputs.add_as_is_argument(parser)
    parser.add_argument(
        "--json", action="store_true", help="add what was left out, and the file's own metadata"
    )


def run(options: argparse.Namespace) -> int:
    given = inputs.collections(options.files, options.column)
    texts = inputs.by_one_writer(given, options.author or (), "--author", as_is=options.as_is)
    for text in texts:
        check_speakers(text)
    (document,) = mark([pool(texts)], console.language(options, texts))
    prose = _prose(document)
    tell_unread([document], console.tell)
    if len(document.writers) > 1:
        console.tell(f"the messages of several senders are pooled: {document.senders}.")
    if options.json:
        print(json.dumps(_record(document, prose)))
    elif counts := left_out_of([document]):
        console.tell(f"{document.name}: left out: {summary(counts)}.")
    if not prose:
        raise InputError(f"{document.name}: no prose is left. To see all of it, add --as-is.")
    if not options.json:
        print(prose)
    return 0


def _prose(document: Document) -> str:
    """Return the prose in its own layout, which is made plain only for a comparison."""
    messages = prose_of(document).text.split(BETWEEN_MESSAGES)
    trimmed = (re.sub(r"\A\s*\n", "", message).rstrip() for message in messages)
    return "\n\n".join(filter(None, trimmed))


def _record(document: Document, prose: str) -> dict[str, object]:
    def passage(span: Span) -> dict[str, object]:
        text = document.text[span.start : span.end]
        return {"kind": span.kind, "words": len(text.split()), "text": text}

    return {
        "name": document.name,
        "sha256": document.sha256,
        "prose": prose,
        "left_out": list(map(passage, document.left_out)),
        "doubtful": [passage(span) for span in document.apparatus if span.doubtful],
        "metadata": dict(document.metadata),
        "changes": document.changes,
        "warnings": document.unread,
    }
