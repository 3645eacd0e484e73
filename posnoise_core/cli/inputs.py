"""The files and folders that a command is given."""

import argparse
import glob
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from posnoise_core.cli import console
from posnoise_core.corpora.case import Author, Case
from posnoise_core.documents import intake
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake import files, reading
from posnoise_core.intake.collection import Collection, natural_order

STANDARD_INPUT = "-"


def add_column_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--column", metavar="NAME", help="the column of a table that has the text")


def add_as_is_argument(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--as-is",
        action="store_true",
        help="leave title pages, references, replies and the like in",
    )


def add_author_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--author",
        action="append",
        metavar="NAME",
        help="whose messages to take from a mailbox, chat or table; repeat it for a second address",
    )


def expanded(arguments: Sequence[str]) -> list[str]:
    """Windows leaves wildcards to the program. A name that exists is taken as it is."""

    def matches(argument: str) -> list[str]:
        if not {"*", "?"} & set(argument) or Path(argument).exists():
            return [argument]
        names = glob.glob(argument.replace("[", "[[]"))  # noqa: PTH207
        wanted = (name for name in names if not reading.is_clutter(Path(Path(name).name)))
        return sorted(wanted, key=natural_order) or [argument]

    return [name for argument in arguments for name in matches(argument)]


def paths(arguments: Sequence[str]) -> list[Path]:
    """Standard input may be a file too."""
    return [Path("/dev/stdin" if name == STANDARD_INPUT else name) for name in expanded(arguments)]


def collections(arguments: Sequence[str], column: str | None) -> list[Collection]:
    """One for each argument. Each fault is told, and then nothing goes on."""
    intakes = [
        intake.read_upload("standard input", sys.stdin.buffer.read(reading.MAX_BYTES + 1), column)
        if name == STANDARD_INPUT
        else intake.read_path(Path(name), column)
        for name in expanded(arguments)
    ]
    if faults := [fault for _, own in intakes for fault in own]:
        for fault in faults[:-1]:
            console.tell(str(fault))
        raise faults[-1]
    return [collection for collection, _ in intakes]


def by_one_writer(
    given: Sequence[Collection], names: Sequence[str], flag: str, *, as_is: bool
) -> list[Document]:
    """Where files name their senders, only the named ones' messages are taken."""
    given = [c if as_is and not names else intake.with_chats_split(c) for c in given]
    everyone = Collection("", tuple(d for collection in given for d in collection.documents))
    if names and not everyone.by_author:
        console.tell(
            f"{flag} has no effect, as no file there names its senders. All of it is used."
        )
    for name in names if everyone.by_author else ():
        matching = everyone.authors_named(name)
        if len(matching) != 1:
            many = Collection("", tuple(d for a in matching for d in everyone.by_author[a]))
            problem = "fits several senders. Give the address of each that is meant"
            listed = many.senders if matching else everyone.senders
            raise InputError(f'{flag} "{name}" {problem if matching else "is none of"}: {listed}.')
    documents = []
    for collection in given:
        if collection.is_mixed and not names:
            raise InputError(
                f"{collection.name}: has messages by several senders. Say whose are meant with "
                f"{flag} NAME: {collection.senders}."
            )
        if names and collection.by_author:
            wanted = dict.fromkeys(a for name in names for a in collection.authors_named(name))
            others = (d for a, own in collection.by_author.items() if a not in wanted for d in own)
            if senders := Collection("", tuple(others)).senders:
                console.tell(f"{collection.name}: left out the messages of {senders}.")
            collection = collection.written_by(wanted)
        documents += collection.files()
    return [replace(document, as_is=as_is) for document in documents]


def tell_unread(documents: Sequence[Document]) -> None:
    for document in documents:
        for warning in document.unread:
            console.tell(f"{document.name}: {warning}")


def corpus(path: Path) -> files.Files:
    return files.from_path(path, cache(console.tell))  # a large corpus is read more than once


def as_they_are(authors: Sequence[Author]) -> list[Author]:
    return [
        replace(author, documents=tuple(replace(d, as_is=True) for d in author.documents))
        for author in authors
    ]


def as_it_is(case: Case) -> Case:
    questioned, *known = (replace(document, as_is=True) for document in case.documents)
    return replace(case, questioned=questioned, known=tuple(known))
