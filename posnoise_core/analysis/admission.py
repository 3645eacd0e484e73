"""Mask prepared prose, or refuse it where a score would only mislead. Every job goes this way."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.calibration.trials import TrialAuthor, distinct_openings
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import plain_words, runs, runs_of, shared_spans
from posnoise_core.documents.typography import homogenise
from posnoise_core.errors import CannotAssessError, TextError, isolating
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.texts import check_speakers, with_chats_split
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.masking.vocabulary import foreign_notice, is_foreign
from posnoise_core.methods.built_in import is_in_order
from posnoise_core.methods.masked_case import LeastWords, MaskedCase
from posnoise_core.methods.masker import homogenised
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published.coav import MIN_KNOWN_WORDS, MIN_QUESTIONED_WORDS
from posnoise_core.methods.tokens import Tokens
from posnoise_core.plurals import counted

# COAV's thresholds are fitted from these lengths up.
LEAST_FOR_PUBLISHED = LeastWords(MIN_QUESTIONED_WORDS, MIN_KNOWN_WORDS)
_MOST_COPIED = 0.5
# Copying this share of a stranger's text moves the distance as far as sharing an author does.
_MOST_SHARED_IN_TRAINING = 0.03
_LEAST_DISTINCT = 0.8
_KNOWN = "The known texts"


class AdmittedAuthor(NamedTuple):
    tokens: TrialAuthor[Tokens]
    left_out: list[str]
    """The names of the texts that are in another language, or could not be masked."""


class Admission:
    """Keeps what it has masked. `case` and `text` raise CannotAssessError with the reason."""

    def __init__(self, tagger: Tagger) -> None:
        self.language = tagger.language
        self._tokens = lru_cache(maxsize=64)(lambda text: Tokens.read(tagger(text)))

    def case(self, prepared: Prepared, least: LeastWords) -> MaskedCase:
        """Return the case's prose under POSNoise."""
        prose = prepared.prose
        if prepared.shared_share > _MOST_COPIED:
            raise CannotAssessError(
                f"{prose.questioned.name}: {prepared.shared_share:.0%} of it stands in the known "
                "texts, word for word or nearly. It is one of them or a copy, which says nothing "
                "of style."
            )
        for document in prepared.marked:
            _check_one_speaker(document)
        _check_sides(prose, least, self.language, _not_counted(prepared))
        questioned, *known = (
            Passage.of_tokens(self._masked(document).numbered(at))
            for at, document in enumerate(prose.documents)
        )
        masked = MaskedCase(questioned, tuple(known))
        for name, side in ((prose.questioned.name, questioned), (_KNOWN, masked.known)):
            assert side.tokens
            self._check_sentences(name, side.tokens)
        return masked

    def text(self, prose: Document, least_words: int) -> Tokens:
        """Return the tokens of a text that stands on its own."""
        _check_language(prose, self.language)
        if (words := len(prose.text.split())) < least_words:
            raise CannotAssessError(
                f"Too little prose of its own: {counted(words, 'word')}, where {least_words} are "
                "needed."
            )
        _check_repetition(prose)
        self._check_sentences(prose.name, tokens := self._masked(prose))
        return tokens

    def author(
        self, author: Author, most_words: int = 50_000, elsewhere: Set[int] = frozenset()
    ) -> AdmittedAuthor:
        """Mask another writer's prose. `elsewhere` has the runs of words that others use too."""
        foreign = [d for d in author.documents if is_foreign(d.text[:5000], self.language)]
        readable = replace(author, documents=tuple(d for d in author.documents if d not in foreign))
        texts, left_out = [], [document.name for document in foreign]
        for opening in distinct_openings(readable, most_words, elsewhere):
            try:
                texts.append(self._masked(Document(opening.name, homogenise(opening.text))))
            except TextError:
                left_out.append(opening.name)
        return AdmittedAuthor(TrialAuthor(tuple(filter(len, texts)), author.topic), left_out)

    def _masked(self, prose: Document) -> Tokens:
        with isolating(prose.name):
            return self._tokens(prose.text)

    def _check_sentences(self, name: str, tokens: Tokens) -> None:
        if not is_in_order(tokens[:20_000], shipped_model(self.language).scorer):
            raise CannotAssessError(
                f"{name}: this does not read as prose: its words are not in the order of "
                f"{self.language.name} sentences."
            )


def admissible(corpus: Corpus, language: Language) -> Corpus:
    """Return the cases that a published method may be fitted on."""
    kept = []
    for at, case in enumerate(map(homogenised, corpus.cases)):
        with suppress(CannotAssessError):
            _check_sides(case, LEAST_FOR_PUBLISHED, language)
            kept += [] if _shares_text(case) else [at]
    return corpus.subset(kept)


def _check_sides(case: Case, least: LeastWords, language: Language, if_short: str = "") -> None:
    known = Document(_KNOWN, " ".join(document.text for document in case.known))
    for document in (*case.documents, known):
        _check_language(document, language)
    if shortfall := least.shortfall(*case.words):
        raise CannotAssessError(shortfall + if_short)
    _check_repetition(case.questioned)
    _check_repetition(known)


def _not_counted(prepared: Prepared) -> str:
    """Explain why a side may have fewer words than its files do."""
    shared = " Passages that also stand in the known texts do not count." if prepared.shared else ""
    if any(len(d.prose) < 0.9 * len(d.text) for d in prepared.marked):
        return f"{shared} What was left out as not the writer's own prose does not count."
    return shared


def _shares_text(case: Case) -> bool:
    text = case.questioned.text
    spans = shared_spans(text, runs_of(document.text for document in case.known))
    shared = sum(len(plain_words(text[start:end])) for start, end in spans)
    return shared > _MOST_SHARED_IN_TRAINING * max(1, len(plain_words(text)))


def _check_language(prose: Document, language: Language) -> None:
    if is_foreign(prose.text, language):
        raise CannotAssessError(foreign_notice(prose.name, prose.text, language))


def _check_one_speaker(document: Document) -> None:
    """Refuse a chat that was passed in whole. Files are split by sender when they are read."""
    if not (document.as_is or document.writers):
        speakers = with_chats_split(Collection(document.name, (document,))).by_writer
        if len(speakers) > 1:
            raise CannotAssessError(
                f"{document.name}: this is a chat between several people ({listed(speakers)}). "
                "Give one person's messages alone."
            )
        check_speakers(document, CannotAssessError)


def _check_repetition(prose: Document) -> None:
    passages = runs(plain_words(prose.text))
    if len(set(passages)) < _LEAST_DISTINCT * len(passages):
        raise CannotAssessError(
            f"{prose.name}: much of this is repeated word for word. Remove the repeats."
        )
