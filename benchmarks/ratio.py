"""The built-in likelihood ratio on test authors, through the verdict's whole path.

Parts: `genres`, `lengths`, `others` and `populations`. Give `--split train` to try them on the
training authors, where only the left-out figures mean anything.
"""

import argparse
import random
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from benchmarks import calibration_plot
from benchmarks.figures import Figures, mean, print_figures, with_mean
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.analysis.verify.population_models import PopulationModels
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.model import Model
from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.corpora.pairing import pair_authors, take_words
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.learning import Floats
from tools import data
from tools.training_data import without

_LONG, _LEAST_LONG, _LEAST_LONG_AUTHORS = (2000, 5000), (1200, 2000), 2
_SHORTER = ((110, 1000), (200, 400), (400, 800))
_POPULATION_SIZE = 15
Ratios = Mapping[str, tuple[Floats, np.ndarray]]
"""By genre, the cases' log10 ratios and whether each is by one author."""


def ratios(corpus: Corpus, model: Model | None = None) -> tuple[Floats, np.ndarray]:
    """A case that cannot be assessed counts with a ratio of 1."""
    verdicts = map(Verifier(data.tagger, model=model).verify, corpus.cases)
    return np.array([verdict.log10_lr for verdict in verdicts]), np.array(corpus.same_author)


def by_genre(split: str, model: Callable[[str], Model | None] = lambda genre: None) -> Ratios:
    return {genre: ratios(data.corpus(genre, split), model(genre)) for genre in data.GENRES}


def figures(scored: Ratios) -> dict[str, Figures]:
    return {name: Figures.of(*cases) for name, cases in scored.items()}


def long_cases(genre: str, split: str) -> Corpus:
    """A stranger's questioned text is by the next author, on the same topic if possible."""
    authors = sorted(data.authors(genre, split), key=lambda author: author.topic)
    sides = list(filter(None, map(_long_sides, authors)))
    cases = [
        Case(sides[(at + step) % len(sides)][0], known)
        for at, (_, known) in enumerate(sides)
        for step in (0, 1)
    ]
    return Corpus(genre, cases, [True, False] * len(sides))


def _long_sides(author: Author) -> tuple[Document, tuple[Document, ...]] | None:
    ends = np.cumsum([len(document.text.split()) for document in author.documents])
    enough = (ends >= _LEAST_LONG[0]) & (ends[-1] - ends >= _LEAST_LONG[1])
    if not enough.any():
        return None
    distances = np.where(enough, np.abs(ends - min(_LONG[0], ends[-1] / 3)), np.inf)
    cut = int(distances.argmin()) + 1
    questioned = "\n\n".join(d.text for d in take_words(author.documents[:cut], _LONG[0]))
    return Document("q", questioned), tuple(take_words(author.documents[cut:], _LONG[1]))


def _cut(corpus: Corpus, questioned: int, known: int) -> Corpus:
    cases = [
        Case(take_words([case.questioned], questioned)[0], tuple(take_words(case.known, known)))
        for case in corpus.cases
    ]
    return replace(corpus, cases=cases)


def with_population(genre: str, size: int) -> Model:
    """Of training authors who have two texts or more, drawn at random."""
    authors = [author for author in data.population(genre).authors if len(author.documents) > 1]
    sample = ProsePopulation(genre, random.Random(0).sample(authors, size), data.ENGLISH)
    return PopulationModels(sample, without(genre), Admission(data.tagger)).calibrate().model


def print_genres(split: str) -> None:
    left_out, shipped = by_genre(split, without), by_genre(split)
    print_figures("Genre left out", with_mean(figures(left_out)))
    print_figures("Genre", with_mean(figures(shipped)))
    if split == "test":
        calibration_plot.draw({"As it ships": shipped, "With the genre left out": left_out})


def print_lengths(split: str) -> None:
    corpora = {genre: long_cases(genre, split) for genre in data.GENRES}
    long = {g: ratios(c) for g, c in corpora.items() if len(c.cases) >= 2 * _LEAST_LONG_AUTHORS}
    print_figures("Long texts", with_mean(figures(long)))
    rows = {}
    for questioned, known in _SHORTER:
        cut = {g: ratios(_cut(data.corpus(g, split), questioned, known)) for g in data.GENRES}
        rows[f"{questioned} / {known:,}"] = mean(figures(cut))
    print_figures("Words at most", rows)


def print_others(split: str) -> None:
    corpora = {
        folder.name: loading.load_corpus(corpus_at(folder / split))
        for folder in sorted(data.data_folder().glob("pan/*"))
    }
    corpora["presidents"] = pair_authors("presidents", examples.presidents())
    scored = {name: ratios(corpus) for name, corpus in corpora.items()}
    scored["pan14_essays, left out"] = ratios(corpora["pan14_essays"], without("essays"))
    print_figures("Set", figures(scored))


def print_populations(split: str) -> None:
    scored = {}
    for genre in data.GENRES:
        corpus = data.corpus(genre, split)
        try:
            scored[genre] = ratios(corpus, with_population(genre, _POPULATION_SIZE))
        except CannotAssessError as refusal:
            print(f"{genre}: {refusal}")
            scored[genre] = np.zeros(len(corpus.cases)), np.array(corpus.same_author)
    print_figures(f"Left out, with {_POPULATION_SIZE} authors", with_mean(figures(scored)))


if __name__ == "__main__":
    parts = {
        "genres": print_genres,
        "lengths": print_lengths,
        "others": print_others,
        "populations": print_populations,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--split", choices=("train", "test"), default="test")
    options = parser.parse_args()
    for part in options.parts:
        parts[part](options.split)
