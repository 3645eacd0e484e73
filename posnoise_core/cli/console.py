"""What the commands share: messages, reading a named file, the masking options, the tagger."""

import argparse
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError, MissingCorpusError, WorkbenchError
from posnoise_core.languages import Language, all_languages, default_language, detection
from posnoise_core.masking.distortion import DEFAULT_K, MAX_K
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress
from posnoise_core.workers import Workers, start_workers

BAD_INPUT = 2


def printable(message: str) -> str:
    """Return the message escaped, so that a file's name cannot add a line or steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in message)


def tell(message: str) -> None:
    print(f"posnoise: {printable(message)}", file=sys.stderr)


def explained(error: WorkbenchError | OSError) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or 'output'}: {error.strerror}."
    if isinstance(error, MissingCorpusError):
        return f"{error} Give --{error.lacking} PATH."
    return str(error)


@contextmanager
def despite_failure(options: argparse.Namespace) -> Iterator[None]:
    """Tell of a file that cannot be written, and go on. The command then ends with status 2."""
    try:
        yield
    except (WorkbenchError, OSError) as error:
        tell(explained(error))
        options.has_failed = True


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Yield a progress callback that writes over one line, on a terminal only."""
    width = shutil.get_terminal_size().columns - 1

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(line[:width].ljust(width), end="\r", file=sys.stderr, flush=True)

    try:
        yield lambda share, doing: show(f"{share:4.0%} {printable(doing)}")
    finally:
        show("")


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--train", type=Path, metavar="DIR", help="a corpus to fit methods on")
    parser.add_argument(
        "--reference", type=Path, metavar="PATH", help="texts of the same kind by other authors"
    )


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=int, default=1, metavar="N", help="cores to use; -1 for all")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    if path.stat().st_size > most_megabytes * 10**6:
        raise InputError(f"{path}: is over the limit of {most_megabytes} MB.")
    return path.read_bytes()


def add_masking_arguments(parser: argparse.ArgumentParser, names: Sequence[str]) -> None:
    parser.add_argument(
        "--masking", type=str.lower, choices=names, default="posnoise", help="default: posnoise"
    )
    parser.add_argument(
        "--k",
        type=int,
        metavar="N",
        help=f"how many frequent words dv-sa and dv-ma keep: 1 to {MAX_K} (default: {DEFAULT_K})",
    )


def chosen_masking(options: argparse.Namespace) -> Masking:
    masking = Masking(options.masking, DEFAULT_K if options.k is None else options.k)
    if options.k is not None and not masking.is_distortion:
        tell("--k has no effect without --masking dv-sa or dv-ma.")
    return masking


def tagger(language: Language, texts_kept: int = 0) -> Tagger:
    """Return a tagger that loads on first use, so that bad input is refused before any wait."""
    model = language.tagger_model

    @cache  # says each tenth once
    def report(tenths: int) -> None:
        tell(f"fetching {model.name} ({model.megabytes} MB, once): {tenths * 10}%")

    return Tagger(
        language, texts_kept=texts_kept, on_download=lambda share: report(int(share * 10))
    )


@contextmanager
def working(
    options: argparse.Namespace, own: Language
) -> Iterator[tuple[Tagger, Workers, Progress]]:
    """Yield the tagger, workers and progress line of a command with `add_worker_arguments`."""
    shared = tagger(own)
    with (
        start_workers(options.jobs, options.scheduler, shared.load) as workers,
        progress_line() as line,
    ):
        yield shared, workers, line


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        dest="language_code",
        type=str.lower,
        choices=[language.code for language in all_languages()],
        help="of the texts (default: detected)",
    )


def language(
    options: argparse.Namespace, documents: Iterable[Document], name: str = ""
) -> Language:
    chosen = detection.set_or_detected(options.language_code, (d.text for d in documents), name)
    if not options.language_code and chosen != default_language():
        tell(f"read as {chosen.name}; --language sets another.")
    return chosen
