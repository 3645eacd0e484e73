"""The files and folders that a command is given."""

import argparse
import csv
import glob
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from posnoise_core.cli import console
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import MAX_MEGABYTES, is_clutter, natural_order
from posnoise_core.intake.texts import read_together, with_chats_split
from posnoise_core.intake.writers import matching
from posnoise_core.intake.writers.candidates import candidates_of, match_candidates
from posnoise_core.intake.writers.table import Corrections, UnconfirmedError, as_records
from posnoise_core.outputs import escape_formula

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
    """Return the names with wildcards expanded, as Windows does not. An existing name stays."""

    def matches(argument: str) -> list[str]:
        if not {"*", "?"} & set(argument) or Path(argument).exists():
            return [argument]
        names = glob.glob(argument.replace("[", "[[]"))  # noqa: PTH207
        wanted = (name for name in names if not is_clutter(Path(name).name))
        return sorted(wanted, key=natural_order) or [argument]

    return [name for argument in arguments for name in matches(argument)]


def paths(arguments: Sequence[str]) -> list[Path]:
    return [Path("/dev/stdin" if name == STANDARD_INPUT else name) for name in expanded(arguments)]


def collections(arguments: Sequence[str], column: str | None) -> list[Collection]:
    """Return a collection for each argument. Every fault is told, and then nothing goes on."""
    read = [read_together(_files(name), column) for name in expanded(arguments)]
    if faults := [fault for _, own in read for fault in own]:
        for fault in faults[:-1]:
            console.tell(str(fault))
        raise faults[-1]
    return [collection for collection, _ in read]


def _files(name: str) -> Files:
    if name != STANDARD_INPUT:
        return Files.at(Path(name))
    return Files.uploaded([("standard input", sys.stdin.buffer.read(MAX_MEGABYTES * 10**6 + 1))])


def by_one_writer(
    given: Sequence[Collection], names: Sequence[str], flag: str, *, as_is: bool
) -> list[Document]:
    """Return a document for each file. Of files that name senders, only those in `names` count."""
    given = [c if as_is and not names else with_chats_split(c) for c in given]
    everyone = Collection("", tuple(d for collection in given for d in collection.documents))
    if names and not everyone.by_writer:
        console.tell(
            f"{flag} has no effect, as no file there names its senders. All of it is used."
        )
    for name in names if everyone.by_writer else ():
        if len(fitting := everyone.writers_named(name)) != 1:
            many = "fits several senders. Give the address of each that is meant"
            problem = many if fitting else "is none of"
            raise InputError(f'{flag} "{name}" {problem}: {listed(fitting or everyone.by_writer)}.')
    documents = []
    for collection in given:
        if collection.is_mixed and not names:
            raise InputError(
                f"{collection.name}: has messages by several senders. Say whose are meant with "
                f"{flag} NAME: {listed(collection.by_writer)}."
            )
        if names and collection.by_writer:
            wanted = dict.fromkeys(w for name in names for w in collection.writers_named(name))
            if others := [writer for writer in collection.by_writer if writer not in wanted]:
                console.tell(f"{collection.name}: left out the messages of {listed(others)}.")
            collection = collection.written_by(wanted)
        documents += collection.files()
    return [replace(document, as_is=as_is) for document in documents]


def corpus(path: Path) -> Files:
    return corpus_at(path, cache(console.tell))  # a large corpus is read more than once


def as_they_are(authors: Sequence[Author]) -> list[Author]:
    return [
        replace(author, documents=tuple(replace(d, as_is=True) for d in author.documents))
        for author in authors
    ]


def as_it_is(case: Case) -> Case:
    questioned, *known = (replace(document, as_is=True) for document in case.documents)
    return replace(case, questioned=questioned, known=tuple(known))


def add_matching_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--matching",
        type=Path,
        metavar="FILE",
        help="who wrote what: a table with 'file', 'writer' or 'student', and optionally 'sender'",
    )


@contextmanager
def corrections(options: argparse.Namespace) -> Iterator[Corrections]:
    """Yield the user's matching. By the end of the block, each file in it must have been read."""
    path, given = options.matching, Corrections()
    if path:
        given = Corrections.read(str(path), console.read_bytes(path, MAX_MEGABYTES))
    try:
        yield given
    except UnconfirmedError as error:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        records = as_records(error.rows)
        for row in (records[0], *(record.values() for record in records)):
            writer.writerow(escape_formula(console.printable(cell)) for cell in row)
        raise InputError(
            f"{error} Nothing was scored. Save the table that was printed as a .csv file, check "
            "it, and give it as --matching."
        ) from error
    given.check_all_used()


def add_candidates_argument(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--candidates",
        nargs="+",
        action="extend",
        metavar="PATH",
        help=f"{purpose}: a folder with a folder, a file or a mailbox for each",
    )


def candidates(options: argparse.Namespace, given: Corrections) -> Sequence[Author]:
    """Return the candidates, if any were named. Their table of writers is kept for the report."""
    options.writer_rows = []
    if not options.candidates:
        return []
    files = Files.at(*paths(options.candidates))
    matches = matching.corrected(match_candidates(files, console.tell, options.column), given)
    options.writer_rows = [one.row for one in matches]
    return candidates_of(matching.confirmed(matches))
