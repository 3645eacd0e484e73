"""Does the writer change within a document? With known texts: which stretches fit their writer?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise, starmap
from typing import NamedTuple, TypedDict

import numpy as np

from posnoise_core.analysis import inventory
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.attribute.ranking import rank_each
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.preparation import mark, plain_paragraphs
from posnoise_core.analysis.scan import rolling
from posnoise_core.analysis.scan.places import Place, Places
from posnoise_core.analysis.scan.rolling import Piece, Rolling
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import scale
from posnoise_core.calibration.collections import shipped_fits
from posnoise_core.calibration.decisions import ScanErrors
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import CannotAssessError, InputError, isolating
from posnoise_core.intake.files import Files
from posnoise_core.intake.reading import Text
from posnoise_core.intake.texts import texts_in
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import contrasts, sentence_starts
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, between, part, silent, tracked
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

LEAST_WORDS, MOST_WORDS, MOST_DOCUMENTS = 500, 100_000, 2000
LEAST_STRETCH_WORDS, MOST_STRETCH_WORDS = 200, 5000
_STRETCH_WORDS = 400
# Among candidates, a book's stretches are longer, since that gives firmer answers and fewer.
_USUAL_STRETCHES, _LONGEST_USUAL_WORDS = 20, 2500


class Against(NamedTuple):
    """Whose texts each stretch is compared with, if anyone's."""

    known: Sequence[Document] = ()
    candidates: Sequence[Author] = ()
    stretch_words: int | None = None

    def checked(self) -> "Against":
        words = self.stretch_words
        if words is not None and not LEAST_STRETCH_WORDS <= words <= MOST_STRETCH_WORDS:
            raise InputError(
                f"A stretch must have {LEAST_STRETCH_WORDS} to {MOST_STRETCH_WORDS:,} words."
            )
        if words and not (self.known or self.candidates):
            raise InputError("A stretch's length needs known texts or candidates to compare with.")
        return self

    def words_in_a_stretch(self, document_words: int) -> float:
        usual = np.clip(document_words / _USUAL_STRETCHES, _STRETCH_WORDS, _LONGEST_USUAL_WORDS)
        return self.stretch_words or (float(usual) if self.candidates else _STRETCH_WORDS)


class Unlike(TypedDict):
    """A stretch whose style is unlike the text around it."""

    start: Place
    last: Place
    """Where its last few words begin."""
    end: int
    """In characters of the prose."""
    words: int
    score: float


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
    unlike: list[Unlike]
    """The flagged stretches."""
    likeliest: Unlike | None
    """The stretch that scored highest, flagged or not."""
    places: list[Place]
    """Where a flagged stretch starts or ends within the text."""
    errors: ScanErrors | None
    """None without a score, or from a release that looked for single places."""
    reason: str | None
    stretches: list[Stretch]
    """The whole text, piece by piece against the known texts."""
    strangers_supported: float | None
    authors_opposed: float | None
    """With the one above, the shares of misleading support in cases like one stretch."""
    rolling: Rolling | None
    """The whole text, piece by piece among the candidates."""
    warnings: list[str]
    item: Entry | None
    known: list[Entry]
    curve: list[Place]
    """How far each block leans to the `likeliest`; without that, the contrast at each place."""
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
    against: Against,
    tagger: Tagger,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
) -> list[Scan]:
    against = against.checked()
    if workers.number > 1:
        return in_batches(
            workers, partial(scan, against=against, tagger=tagger), texts, progress, "Scanning"
        )
    return [
        scan(text, against, tagger, part(progress, at, len(texts))) for at, text in enumerate(texts)
    ]


def scan(
    text: Text,
    against: Against,
    tagger: Tagger,
    progress: Progress = silent,
    model: Model | None = None,
) -> Scan:
    result = Scan(
        file=text.name,
        score=None,
        flagged=False,
        unlike=[],
        likeliest=None,
        places=[],
        errors=None,
        reason=text.fault or None,
        stretches=[],
        strangers_supported=None,
        authors_opposed=None,
        rolling=None,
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
            return _scanned(result.copy(), text.document, against, tagger, progress, model)
    except CannotAssessError as reason:
        result["reason"] = str(reason)
        return result


def _scanned(
    result: Scan,
    document: Document,
    against: Against,
    tagger: Tagger,
    progress: Progress,
    model: Model | None,
) -> Scan:
    if (words := len(document.text.split())) > MOST_WORDS:
        raise CannotAssessError(
            f"It has {words:,} words, where {MOST_WORDS:,} is the limit. Scan it in parts."
        )
    fit = shipped_fits().scan_in(tagger.language)
    (marked,) = mark([document], tagger.language)
    prose = plain_paragraphs(marked)
    tokens, words = Admission(tagger).text(prose, LEAST_WORDS), len(prose.text.split())
    scorer = (model or shipped_model(tagger.language)).scorer
    share = 1 / (1 + bool(against.known) + bool(against.candidates))
    blocks = contrasts(tokens, scorer, between(progress, 0, share / 4, "Scanning"))
    search = blocks.search(fit.score, between(progress, share / 4, share, "Scanning"))
    places = Places(marked, prose.text, tokens)

    def unlike(start: int, end: int, score: float) -> Unlike:
        first = places.at(start, score)
        stop = places.at(end)["character"] if end < len(tokens) else len(prose.text)
        size = len(prose.text[first["character"] : stop].split())
        return Unlike(start=first, last=places.before(end), end=stop, words=size, score=score)

    edges = {at: one.score for one in search.stretches for at in one[:2] if 0 < at < len(tokens)}
    result["score"] = max(one.score for one in (search.best, *search.stretches))
    result["flagged"], result["errors"] = bool(search.stretches), fit.errors_at(words)
    result["unlike"], result["likeliest"] = (
        list(starmap(unlike, search.stretches)),
        unlike(*search.best),
    )
    result["places"] = list(starmap(places.at, edges.items()))
    result["curve"] = list(map(places.at, blocks.edges[:-1].tolist(), search.leanings.tolist()))
    result["item"], result["prose"] = inventory.entry(document, words), prose.text
    length = against.words_in_a_stretch(words) * len(tokens) / words
    pieces = _pieces(list(map(places.at, _stretch_starts(tokens, list(edges), length))), prose.text)
    verifier = Verifier(tagger, model=model)
    if against.known:
        known = [searched(document, tagger.language) for document in against.known]
        _add_stretches(result, pieces, known, verifier, between(progress, share, 2 * share))
    if against.candidates:
        _add_rolling(result, pieces, against.candidates, verifier, between(progress, 1 - share, 1))
    return result


def runs_against(result: Scan) -> list[int]:
    """Return the length of each run of stretches that speak against the known writer."""
    outcomes = (scale.outcome(one["log10_lr"] or 0) for one in result["stretches"])
    return [len(list(run)) for outcome, run in groupby(outcomes) if outcome == "different"]


def by_suspicion(scans: Sequence[Scan]) -> list[Scan]:
    """Return the scans with the most suspicious first. Known texts count before the score."""

    def suspicion(one: Scan) -> tuple[float, ...]:
        runs = runs_against(one)
        return one["score"] is not None, max(runs, default=0), sum(runs), one["score"] or 0

    return sorted(scans, key=suspicion, reverse=True)


def passage(result: Scan, start: int, end: int | None) -> Document:
    """Return the prose from one character to another, for a case of its own."""
    first, text = len(result["prose"][:start].split()) + 1, result["prose"][start:end].strip()
    name = f"{result['file']}, words {first:,} to {first + len(text.split()) - 1:,}"
    return Document(name, text, is_searched=True)


def without(result: Scan, stretches: Sequence[Unlike]) -> Document:
    """Return the prose outside these stretches."""
    edges = sorted(at for one in stretches for at in (one["start"]["character"], one["end"]))
    kept = zip([0, *edges[1::2]], [*edges[::2], None], strict=True)
    text = "\n\n".join(filter(None, (result["prose"][start:end].strip() for start, end in kept)))
    return Document(f"{result['file']}, the rest", text, is_searched=True)


def _stretch_starts(tokens: Tokens, changes_at: Sequence[int], length: float) -> list[int]:
    """Return where the stretches start. None runs across a change."""
    sentences, starts = np.append(sentence_starts(tokens), 0), []
    for start, end in pairwise([0, *changes_at, len(tokens)]):
        count = max(1, round((end - start) / length))
        starts.append(start)
        for even in np.linspace(start, end, count + 1, dtype=int)[1:-1]:
            nearest = sentences[np.abs(sentences - even).argmin()]
            starts.append(nearest if abs(nearest - even) < length / 4 else even)
    return list(map(int, starts))


def _pieces(starts: Sequence[Place], prose: str) -> list[Piece]:
    ends = [*(place["character"] for place in starts[1:]), len(prose)]
    return [
        Piece(start, end, len(prose[start["character"] : end].split()))
        for start, end in zip(starts, ends, strict=True)
    ]


def _add_rolling(
    result: Scan,
    pieces: Sequence[Piece],
    candidates: Sequence[Author],
    verifier: Verifier,
    progress: Progress,
) -> None:
    """Rank the candidates for each stretch, as for any questioned text."""
    search = partial(searched, language=verifier.language)
    candidates = [replace(one, documents=tuple(map(search, one.documents))) for one in candidates]
    passages = [passage(result, piece.start["character"], piece.end) for piece in pieces]
    line_ups = rank_each(passages, candidates, verifier, progress)
    result["rolling"] = rolling.summarised(pieces, line_ups)


def _add_stretches(
    result: Scan,
    pieces: Sequence[Piece],
    known: Sequence[Document],
    verifier: Verifier,
    progress: Progress,
) -> None:
    """Verify each stretch as an ordinary case."""
    for start, end, words in tracked(pieces, progress, "Comparing"):
        questioned = passage(result, start["character"], end)
        verdict = verifier.verify(Case(questioned, tuple(known)))
        result["stretches"].append(
            Stretch(
                start=start,
                end=end,
                words=words,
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
