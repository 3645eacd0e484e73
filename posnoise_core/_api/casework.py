"""Verdicts on one case and on many texts."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal
from warnings import warn

from posnoise_core._api.arguments import LONGEST_PATH, not_a_file
from posnoise_core.analysis import records
from posnoise_core.analysis.attribute import line_up, ranking
from posnoise_core.analysis.link import grouping
from posnoise_core.analysis.scan import scanning
from posnoise_core.analysis.screen import screening
from posnoise_core.analysis.text_checks import warnings_of
from posnoise_core.analysis.verify.ratio_checks import run_checks
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.files import Files
from posnoise_core.intake.reading import Text, from_text
from posnoise_core.intake.texts import read_together, sample
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.table import Corrections
from posnoise_core.languages.detection import set_or_detected
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import NamedKinds

_Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


@dataclass(frozen=True, kw_only=True)
class Verification:
    verdict: Literal["same", "different", "inconclusive"]
    log10_lr: float
    """Above 0 favours one author. It is 0 where the case cannot be assessed."""
    wording: str
    """The ratio in words."""
    reason: str | None
    """Why the case cannot be assessed, or None."""
    warnings: tuple[str, ...]
    kinds: Mapping[str, str | None] = field(compare=False)
    """The kind that the `questioned` and the `known` side were taken for."""


def read_text(path: str | os.PathLike[str]) -> str:
    """Return the whole text of a file. An unread part, or several senders, give a `UserWarning`."""
    collection, faults = read_together(_files(path))
    if faults:
        raise faults[0]
    document = pool(collection.files())
    mixed = [f"It has several senders: {document.senders}."] if len(document.writers) > 1 else []
    for warning in (*document.unread, *mixed):
        warn(f"{document.name}: {warning}", stacklevel=2)
    return document.text


def verify(
    questioned: str,
    known: str | Sequence[str],
    *,
    language: str | None = None,
    kind: str | None = None,
    questioned_kind: str | None = None,
    reference: Sequence[str] = (),
) -> Verification:
    """Return the built-in verdict. The arguments are texts, of which only the prose counts.

    `reference` has texts of the case's kind, each by another writer.
    """
    kinds = NamedKinds.checked(questioned_kind, kind)
    others = [Author(Writer(d.name), (d,)) for d in _documents("Reference text", reference)]
    case = Case(_document("The questioned text", questioned), _documents("Known text", known))
    verdict = Verifier(_tagger(language, questioned), Population("", others)).verify(
        case, kinds=kinds
    )
    return Verification(
        verdict=verdict.outcome,
        log10_lr=verdict.log10_lr,
        wording=verdict.wording,
        reason=verdict.reason,
        warnings=tuple(warnings_of(run_checks(verdict))),
        kinds=verdict.kinds,
    )


def screen(
    new: _Paths,
    earlier: _Paths,
    *,
    language: str | None = None,
    matching: Mapping[str, str] | None = None,
    prompt: str = "",
    rivals: Mapping[str, str | Sequence[str]] | None = None,
) -> list[dict[str, Any]]:
    """Return a record for each student, the lowest first. A doubtful match gives a warning.

    `matching` gives the student for a file, or "" for nobody. A guess must be confirmed in it.
    `rivals` gives sample texts by name, such as a chatbot's answers to the `prompt`.
    """
    corrections = Corrections(matching)
    submissions = roster.corrected(roster.read_class(_files(new), _files(earlier)), corrections)
    corrections.check_all_used()
    if guesses := {one.text.name: one.student for one in submissions if one.is_guess}:
        raise InputError(f"Who wrote what is a guess. Check it, and pass it: matching={guesses}")
    for notice in roster.unmatched(submissions):
        warn(notice, stacklevel=2)
    texts = (one.text.document.text for one in submissions if one.text.document)
    tagger = Tagger(set_or_detected(language, texts, "The class"))
    assignment = screening.Assignment(
        _documents("The prompt", prompt) if prompt else (), _authors(rivals or {})
    )
    return records.of_screening(screening.screen(submissions, tagger, assignment=assignment))


def rank(
    questioned: str,
    candidates: Mapping[str, str | Sequence[str]],
    *,
    language: str | None = None,
    kind: str | None = None,
    questioned_kind: str | None = None,
) -> list[dict[str, Any]]:
    """Return a record for each candidate, the best first. It takes texts, as `verify` does."""
    if not (isinstance(candidates, Mapping) and candidates):
        raise InputError("The candidates must be a dict from each name to that writer's texts.")
    authors = _authors(candidates)
    document = _document("The questioned text", questioned)
    kinds = NamedKinds.checked(questioned_kind, kind)
    found = line_up.rank(document, authors, Verifier(_tagger(language, questioned)), kinds=kinds)
    return records.of_candidates(map(ranking.row_of, found.ranked))


def group(
    path: _Paths, *, by: str | None = None, language: str | None = None
) -> list[dict[str, Any]]:
    """Return a record for each text. Those with one `group` seem to share a writer.

    `by` pools the texts into accounts: by a table's column, by "writer" or by "folder".
    """
    files = _files(path)
    chosen = set_or_detected(language, (d.text for d in sample(files)), "The collection")
    texts = grouping.read_texts(files, chosen, by=by)
    return records.of_grouping(grouping.group(texts, Tagger(chosen)))


def scan(
    text: str, known: str | Sequence[str] = (), *, language: str | None = None
) -> dict[str, Any]:
    """Return where the writer changes in a text, and which stretches fit the `known` texts."""
    document = _document("The text", text)
    others = _documents("Known text", known) if known else ()
    found = scanning.scan(
        Text(document.name, document), scanning.Against(others), _tagger(language, text)
    )
    return records.of_scan(found)


def _authors(by_name: Mapping[str, str | Sequence[str]]) -> list[Author]:
    return [Author(Writer(name), _documents(f"{name}, text", own)) for name, own in by_name.items()]


def _tagger(language: str | None, text: str) -> Tagger:
    return Tagger(set_or_detected(language, [text]))


def _files(paths: _Paths) -> Files:
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    if not given or any(len(os.fspath(path)) > LONGEST_PATH for path in given):
        raise InputError("Give the path of a folder, a zip or a table here, and not the texts.")
    return Files.at(*map(Path, given))


def _document(name: str, text: object) -> Document:
    return from_text(name, not_a_file(name, text))


def _documents(name: str, given: object) -> tuple[Document, ...]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes | bytearray)
    texts = list(given) if is_many and isinstance(given, Iterable) else [given]
    return tuple(_document(f"{name} {at}", text) for at, text in enumerate(texts, start=1))
