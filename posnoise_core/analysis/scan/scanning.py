"""Does the writer change within a document? With known texts: which stretches fit their writer?"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import TypedDict

import numpy as np

from posnoise_core.analysis import inventory
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.preparation import mark, plain_paragraphs
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.collections import shipped_fits
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document
from posnoise_core.errors import CannotAssessError, InputError, isolating
from posnoise_core.intake.files import Files
from posnoise_core.intake.reading import Text
from posnoise_core.intake.texts import texts_in
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import contrasts, sentence_starts
from posnoise_core.methods.learning import Floats, Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, between, part, silent, tracked
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

LEAST_WORDS, MOST_WORDS, MOST_DOCUMENTS = 500, 100_000, 2000
_TOKENS_BETWEEN_CHANGES, _STRETCH_TOKENS, _OPENING_WORDS = 400, 480, 12


class Place(TypedDict):
    word: int
    """How many words of prose stand before it."""
    character: int
    score: float
    opening: str
    """The words that follow it."""


class Stretch(TypedDict):
    start: Place
    end: int
    """In characters of the prose."""
    words: int
    log10_lr: float | None
    wording: str
    reason: str | None


class Scan(TypedDict):
    file: str
    score: float | None
    flagged: bool
    places: list[Place]
    reason: str | None
    stretches: list[Stretch]
    strangers_supported: float | None
    authors_opposed: float | None
    """With the one above, the shares of misleading support in cases like one stretch."""
    warnings: list[str]
    item: Entry | None
    known: list[Entry]
    curve: list[Place]
    prose: str


def read_texts(files: Files, column: str | None = None) -> list[Text]:
    texts = [text for file in files.listed for text in texts_in(file, column)]
    if len(texts) > MOST_DOCUMENTS:
        raise InputError(f"These are {len(texts):,} texts, where {MOST_DOCUMENTS:,} is the limit.")
    if len(texts) == 1 and texts[0].fault:
        raise InputError(texts[0].fault)
    return texts


def scan_all(
    texts: Sequence[Text],
    known: Sequence[Document],
    tagger: Tagger,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
) -> list[Scan]:
    if workers.number > 1:
        return in_batches(
            workers, partial(scan, known=known, tagger=tagger), texts, progress, "Scanning"
        )
    return [
        scan(text, known, tagger, part(progress, at, len(texts))) for at, text in enumerate(texts)
    ]


def scan(
    text: Text,
    known: Sequence[Document],
    tagger: Tagger,
    progress: Progress = silent,
    model: Model | None = None,
) -> Scan:
    result = Scan(
        file=text.name,
        score=None,
        flagged=False,
        places=[],
        reason=text.fault or None,
        stretches=[],
        strangers_supported=None,
        authors_opposed=None,
        warnings=[],
        item=None,
        known=[],
        curve=[],
        prose="",
    )
    if not text.document:
        return result
    result["item"], result["warnings"] = inventory.entry(text.document, 0), [*text.document.unread]
    try:
        with isolating(text.name):
            return _scanned(result.copy(), text.document, known, tagger, progress, model)
    except CannotAssessError as reason:
        result["reason"] = str(reason)
        return result


def _scanned(
    result: Scan,
    document: Document,
    known: Sequence[Document],
    tagger: Tagger,
    progress: Progress,
    model: Model | None,
) -> Scan:
    if (words := len(document.text.split())) > MOST_WORDS:
        raise CannotAssessError(
            f"It has {words:,} words, where {MOST_WORDS:,} is the limit. Scan it in parts."
        )
    prose = plain_paragraphs(*mark([document], tagger.language))
    tokens = Admission(tagger).text(prose, LEAST_WORDS)
    fit, share = shipped_fits().scan, 0.5 if known else 1
    scorer = (model or shipped_model(tagger.language)).scorer
    at, values = contrasts(tokens, scorer, between(progress, 0, share, "Scanning"))
    scores = values - fit.threshold(len(tokens))
    curve, peaks = list(_places(prose.text, tokens, at, scores)), _peaks(at, scores)
    result["score"], result["flagged"] = float(scores.max()), bool(peaks)
    result["places"], result["curve"] = [curve[peak] for peak in peaks], curve
    result["item"] = inventory.entry(document, len(prose.text.split()))
    result["prose"] = prose.text
    if known:
        known = [searched(document, tagger.language) for document in known]
        starts = _stretch_starts(tokens, at[peaks])
        places = list(_places(prose.text, tokens, starts, np.zeros(len(starts))))
        _add_stretches(
            result, places, known, Verifier(tagger, model=model), between(progress, share, 1)
        )
    return result


def passage(result: Scan, start: int, end: int | None) -> Document:
    """Return the prose from one character to another, for a case of its own."""
    first, text = len(result["prose"][:start].split()) + 1, result["prose"][start:end].strip()
    name = f"{result['file']}, words {first:,} to {first + len(text.split()) - 1:,}"
    return Document(name, text, is_searched=True)


def _places(prose: str, tokens: Tokens, at: Positions, scores: Floats) -> Iterator[Place]:
    words_before = np.cumsum([typed.startswith(" ") for typed in tokens.rows["typed"]]) - 1
    for token, score in zip(at.tolist(), scores.tolist(), strict=True):
        start = int(tokens.rows["start"][token])
        opening = " ".join(prose[start : start + 400].split()[:_OPENING_WORDS])
        yield Place(word=int(words_before[token]), character=start, score=score, opening=opening)


def _peaks(at: Positions, scores: Floats) -> list[int]:
    """Return the places above the threshold that are the highest in their neighbourhood."""
    is_near = np.abs(at[:, None] - at) < _TOKENS_BETWEEN_CHANGES
    is_highest = np.where(is_near, scores, -np.inf).argmax(axis=1) == np.arange(len(at))
    peaks: list[int] = np.flatnonzero(is_highest & (scores > 0)).tolist()
    return peaks


def _stretch_starts(tokens: Tokens, changes_at: Positions) -> Positions:
    """Return where the stretches start. None runs across a change."""
    sentences, starts = np.append(sentence_starts(tokens), 0), []
    for start, end in pairwise([0, *changes_at.tolist(), len(tokens)]):
        count = max(1, round((end - start) / _STRETCH_TOKENS))
        starts.append(start)
        for even in np.linspace(start, end, count + 1, dtype=int)[1:-1]:
            nearest = sentences[np.abs(sentences - even).argmin()]
            starts.append(nearest if abs(nearest - even) < _STRETCH_TOKENS / 4 else even)
    return np.array(starts)


def _add_stretches(
    result: Scan,
    starts: Sequence[Place],
    known: Sequence[Document],
    verifier: Verifier,
    progress: Progress,
) -> None:
    """Verify each stretch as an ordinary case."""
    ends = [*(place["character"] for place in starts[1:]), len(result["prose"])]
    for start, end in tracked(list(zip(starts, ends, strict=True)), progress, "Comparing"):
        questioned = passage(result, start["character"], end)
        verdict = verifier.verify(Case(questioned, tuple(known)))
        result["stretches"].append(
            Stretch(
                start=start,
                end=end,
                words=len(questioned.text.split()),
                log10_lr=verdict.log10_lr if verdict.comparison else None,
                wording=verdict.wording,
                reason=verdict.reason,
            )
        )
        result["known"] = result["known"] or inventory.entries_of(verdict.prepared)[1:]
        if verdict.comparison and result["authors_opposed"] is None:
            strangers, one_author = verdict.comparison.validation.misleading()
            result["strangers_supported"] = strangers.share
            result["authors_opposed"] = one_author.share
