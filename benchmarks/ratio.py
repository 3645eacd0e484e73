"""The built-in likelihood ratio on test authors. Parts: `shipped`, `lengths` and `left-out`."""

import random
import sys
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from benchmarks.markdown import print_table
from posnoise_core.analysis.populations import PopulationCalibrations
from posnoise_core.analysis.verify import Verifier
from posnoise_core.calibration import training
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.calibration.validation import cllr
from posnoise_core.corpora import examples, files, loading
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.pairing import pair_authors, take_words
from posnoise_core.corpora.population import ProsePopulation
from posnoise_core.errors import CannotAssessError
from posnoise_core.evaluation.metrics import measure_all
from tools import data, fit_ratio

_POPULATION = 50
_HEADER = ["AUC", "Accuracy", "Cllr", "Y from 2", "N from 2", "N from 10", "Not assessed"]


class Figures(NamedTuple):
    auc: float
    accuracy: float
    cllr: float
    same_author_supported: float
    strangers_supported: float
    strangers_at_ten: float
    not_assessed: float


def figures(corpus: Corpus, model: Model | None = None) -> Figures:
    verifier, same = Verifier(data.tagger, model=model), np.array(corpus.same_author)
    answers = [
        (a.log10_lr, a.pan_score, bool(a.reason)) for a in map(verifier.verify, corpus.cases)
    ]
    log10_lrs, scores, refused = np.array(answers).T
    measures, supported = measure_all(scores, same), log10_lrs >= np.log10(2)
    return Figures(
        measures["auc"],
        measures["accuracy"],
        cllr(log10_lrs, same),
        supported[same].mean(),
        supported[~same].mean(),
        (log10_lrs[~same] >= 1).mean(),
        refused.mean(),
    )


def mean(rows: Mapping[str, Figures]) -> Figures:
    return Figures(*np.mean(list(rows.values()), axis=0))


def shipped() -> dict[str, Figures]:
    return {genre: figures(data.corpus(genre, "test")) for genre in data.splits("test")}


def without(genre: str) -> Model:
    genres = {name: writers for name, writers in fit_ratio.genres().items() if name != genre}
    return fit_ratio.with_other_kinds(training.fit(genres))


def with_population(genre: str, model: Model) -> Model:
    """Training authors who have two texts or more, drawn at random."""
    authors = [author for author in data.population(genre).authors if len(author.documents) > 1]
    sample = ProsePopulation(genre, random.Random(0).sample(authors, _POPULATION), data.ENGLISH)
    return PopulationCalibrations(sample, model, data.tagger).calibrate().model


def _print(title: str, rows: Mapping[str, Figures]) -> None:
    cells = ([name, *row[:3], *(f"{share:.1%}" for share in row[3:])] for name, row in rows.items())
    print_table([title, *_HEADER], cells)


def print_shipped() -> None:
    rows = shipped()
    _print("Genre", rows | {"**Mean**": mean(rows)})
    rows = {genre: figures(data.corpus(genre, "test")) for genre in data.OTHER_GENRES}
    _print("Other genre", rows | {"**Mean**": mean(rows)})
    corpora = {
        folder.name: loading.load_corpus(files.from_path(folder), "test")
        for folder in sorted(data.data_folder().glob("pan/*"))
    }
    corpora["presidents"] = pair_authors("presidents", examples.presidents())
    rows, model = (
        {name: figures(corpus) for name, corpus in corpora.items()},
        shipped_model(data.ENGLISH),
    )
    background = model.method.background
    directions = background.genre_directions[: -fit_ratio.OTHER_KINDS]
    method = replace(model.method, background=replace(background, genre_directions=directions))
    for name in ("pan14_essays", "presidents"):
        rows[f"{name}, unseen"] = figures(corpora[name], replace(model, method=method))
    _print("Set", rows)


def print_lengths() -> None:
    def cut(corpus: Corpus, questioned: int, known: int) -> Corpus:
        cases = [
            replace(
                case,
                questioned=take_words([case.questioned], questioned)[0],
                known=tuple(take_words(case.known, known)),
            )
            for case in corpus.cases
        ]
        return replace(corpus, cases=cases)

    rows = {
        f"{questioned} / {known:,}": mean(
            {
                g: figures(cut(data.corpus(g, "test"), questioned, known))
                for g in data.splits("test")
            }
        )
        for questioned, known in ((110, 1000), (200, 400), (200, 1000), (400, 800))
    }
    _print("Words at most", rows)
    validation = shipped_model(data.ENGLISH).calibrator.validation
    edges = [300, 450, 550, 700, 1000, 2000, 4000]
    bins = np.digitize(validation.questioned_tokens + validation.known_tokens, edges)
    print_table(
        ["Tokens in all", *(f"{low:,}-{high:,}" for low, high in pairwise(edges))],
        [
            [
                "Cllr",
                *(
                    cllr(validation.log10_lrs[bins == n], validation.same_author[bins == n])
                    for n in range(1, 7)
                ),
            ]
        ],
    )


def print_left_out() -> None:
    alone, helped = {}, {}
    for genre in data.splits("test"):
        corpus, model = data.corpus(genre, "test"), without(genre)
        alone[genre] = figures(corpus, model)
        try:
            helped[genre] = figures(corpus, with_population(genre, model))
        except CannotAssessError as refusal:
            print(f"{genre}: {refusal}")
    _print("Genre left out", alone | {"**Mean**": mean(alone)})
    _print(f"With {_POPULATION} authors", helped | {"**Mean**": mean(helped)})


if __name__ == "__main__":
    parts = {"shipped": print_shipped, "lengths": print_lengths, "left-out": print_left_out}
    for part in sys.argv[1:] or parts:
        parts[part]()
