"""The built-in model's training authors: masked once, measured once, and kept in `.cache/`.

A change to the fusion is then tried in seconds, and one to the measures in minutes. Delete the
folder after changing the corpora, or how texts are read or masked.
"""

import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from joblib import Memory

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.calibration import trials
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.calibration.training import fitting, measuring
from posnoise_core.calibration.training.fitting import BorrowedTrials
from posnoise_core.calibration.training.measuring import MeasuredTrials
from posnoise_core.calibration.trials import TrialAuthor
from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.languages import Language, all_languages, language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import background, capitals, estimation, measures, ngrams
from posnoise_core.methods.tokens import Tokens
from posnoise_core.workers import start_workers
from tools import data
from tools.data import ENGLISH

_ESSAYS, _SPEECHES, _ERAS = "essays", "speeches", 4
# Of English's trials and of the other languages', by cross-validation: the most English with which
# at most 12% of strangers get support in a genre that is left out.
_BORROWED_WEIGHTS = {"es": (0.1, 1.0), "fr": (1.0, 0.3)}
_CACHE = Memory(Path(__file__).parents[1] / ".cache", verbose=0)
_MEASURING_CODE = (background, capitals, estimation, measures, measuring, ngrams, trials)


def kind_number(genre: str) -> int:
    return data.genres_of(data.language_in(genre)).index(genre)


def measured_trials(language: Language = ENGLISH) -> MeasuredTrials:
    code = b"".join(Path(str(module.__file__)).read_bytes() for module in _MEASURING_CODE)
    measure = _CACHE.cache(_measured_trials)
    measured: MeasuredTrials = measure(language.code, hashlib.sha256(code).hexdigest())
    return measured


def _measured_trials(language_code: str, code_sha256: str) -> MeasuredTrials:
    names = data.genres_of(language_of(language_code))
    with start_workers(-1) as workers:
        by_genre = dict(zip(names, workers.map(masked, names), strict=True))
        speeches = [author.sample for author in by_genre.pop(_SPEECHES, ())]
        size = -(-len(speeches) // _ERAS)
        eras = [
            (kind_number(_SPEECHES), speeches[at * size :][:size]) for at in range(_ERAS) if size
        ]
        genres = {kind_number(genre): authors for genre, authors in by_genre.items()}
        return measuring.measure(genres, eras, workers=workers)


def fitted(language: Language, without_genre: int | None = None) -> Model:
    model = fitting.fit(measured_trials(language), without_genre, _borrowed(language))
    return replace(model, language_code=language.code)


@cache
def without(genre: str) -> Model:
    return fitted(data.language_in(genre), kind_number(genre))


def _borrowed(language: Language) -> BorrowedTrials | None:
    if language == ENGLISH:
        return None
    of_english, of_others = _BORROWED_WEIGHTS.get(language.code, (1, 1))
    lent = [
        fitting.for_borrowing(measured_trials(other), of_english if other == ENGLISH else of_others)
        for other in all_languages()
        if other != language
    ]
    method = shipped_model(ENGLISH).method
    return BorrowedTrials(lent, method.gauge.novelty_weights)


def masked(genre: str) -> list[TrialAuthor[Tokens]]:
    authors: list[TrialAuthor[Tokens]] = _CACHE.cache(_masked)(genre)
    return authors


def _masked(genre: str) -> list[TrialAuthor[Tokens]]:
    admission = Admission(Tagger(data.language_in(genre)))
    return [admission.author(author).tokens for author in _authors(genre)]


def _authors(genre: str) -> list[Author]:
    if genre == _SPEECHES:  # in order of time, and without names, since presidents have staff
        return [Author(Writer(""), (Document("", text),)) for text in examples.closings()]
    population = students("train") if genre == _ESSAYS else data.population(genre)
    prose = ProsePopulation(genre, population.authors, data.language_in(genre))
    return prose.prepared(prose.apart_from([]))


def students(split: str) -> Population:
    """Of PAN 2014's essays. Two cases that share an essay have one student."""
    corpus = loading.load_corpus(corpus_at(data.data_folder() / "pan/pan14_essays" / split))
    writers: list[set[str]] = []
    for case, same in zip(corpus.cases, corpus.same_author, strict=True):
        essays = {document.text for document in (case.documents if same else case.known)}
        essays = essays.union(*(earlier for earlier in writers if earlier & essays))
        writers = [*(earlier for earlier in writers if not earlier & essays), essays]
    authors = [
        Author(Writer(f"Student {at}"), tuple(Document("", text) for text in sorted(essays)))
        for at, essays in enumerate(writers)
    ]
    return Population(_ESSAYS, authors)
