"""The built-in model's training authors: masked once, measured once, and kept in `.cache/`.

A change to the fusion is then tried in seconds, and one to the measures in minutes. Delete the
folder after changing the corpora, or how texts are read or masked.
"""

import hashlib
from functools import cache
from pathlib import Path

from joblib import Memory

from posnoise_core.calibration import measuring, training, trials
from posnoise_core.calibration.measuring import MeasuredTrials
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import AuthorTokens
from posnoise_core.corpora import examples, files, loading
from posnoise_core.corpora.case import Author
from posnoise_core.corpora.population import Population, ProsePopulation
from posnoise_core.documents.document import Document
from posnoise_core.masking.tagger import Tagger
from posnoise_core.methods.built_in import background, capitals, estimation, measures, ngrams
from posnoise_core.workers import start_workers
from tools import data
from tools.data import ENGLISH

_ESSAYS, _SPEECHES, _ERAS = "essays", "speeches", 4
_CACHE = Memory(Path(__file__).parents[1] / ".cache", verbose=0)
_MEASURING_CODE = (background, capitals, estimation, measures, measuring, ngrams, trials)


def kind_number(genre: str) -> int:
    return list(ENGLISH.kinds).index(genre)


def measured_trials() -> MeasuredTrials:
    code = b"".join(Path(str(module.__file__)).read_bytes() for module in _MEASURING_CODE)
    measured: MeasuredTrials = _CACHE.cache(_measured_trials)(hashlib.sha256(code).hexdigest())
    return measured


def _measured_trials(code_sha256: str) -> MeasuredTrials:
    with start_workers(-1) as workers:
        by_genre = dict(zip(ENGLISH.kinds, workers.map(masked, list(ENGLISH.kinds)), strict=True))
        speeches = [author.sample for author in by_genre.pop(_SPEECHES)]
        size = -(-len(speeches) // _ERAS)
        eras = [(kind_number(_SPEECHES), speeches[at * size :][:size]) for at in range(_ERAS)]
        genres = {kind_number(genre): authors for genre, authors in by_genre.items()}
        return measuring.measure(genres, eras, workers=workers)


@cache
def without(genre: str) -> Model:
    return training.fit(measured_trials(), kind_number(genre))


def masked(genre: str) -> list[AuthorTokens]:
    authors: list[AuthorTokens] = _CACHE.cache(_masked)(genre)
    return authors


def _masked(genre: str) -> list[AuthorTokens]:
    tagger = Tagger(ENGLISH)
    return [trials.read_author(author, tagger) for author in _authors(genre)]


def _authors(genre: str) -> list[Author]:
    if genre == _SPEECHES:  # in order of time, and without names, since presidents have staff
        return [Author("", (Document("", text),)) for text in examples.closings()]
    population = students("train") if genre == _ESSAYS else data.population(genre)
    return ProsePopulation.of(population, ENGLISH).everyone


def students(split: str) -> Population:
    """Of PAN 2014's essays. Two cases that share an essay have one student."""
    corpus = loading.load_corpus(files.from_path(data.data_folder() / "pan/pan14_essays" / split))
    writers: list[set[str]] = []
    for case, same in zip(corpus.cases, corpus.same_author, strict=True):
        essays = {document.text for document in (case.documents if same else case.known)}
        essays = essays.union(*(earlier for earlier in writers if earlier & essays))
        writers = [*(earlier for earlier in writers if not earlier & essays), essays]
    authors = [
        Author(f"Student {at}", tuple(Document("", text) for text in sorted(essays)))
        for at, essays in enumerate(writers)
    ]
    return Population(_ESSAYS, authors)
