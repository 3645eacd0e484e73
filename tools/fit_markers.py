"""Fit how many of a text's markers a stranger of the same genre shares, on training authors."""

import argparse
import json
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import QuantileRegressor

from posnoise_core.analysis.markers import by_chance
from posnoise_core.analysis.markers.concordance import searchable
from posnoise_core.analysis.markers.finding import Side
from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.analysis.markers.table import QuestionedMarkers
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Document
from posnoise_core.languages import Language, all_languages, language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Tokens
from tools import data

_WRITERS, _STRANGERS = 24, 6
_QUESTIONED_WORDS, _KNOWN_WORDS = (120, 3000), (200, 8000)


def trials(genre: str, split: str = "train") -> Iterator[tuple[Floats, int]]:
    """Yield the terms of a case by two writers, and how many markers they share."""
    language, rng = data.language_in(genre), np.random.default_rng(0)
    everyone, tagger = data.authors(genre, split), Tagger(language)
    drawn = [everyone[at] for at in rng.permutation(len(everyone))[:_WRITERS]]
    texts = [
        searchable("", take_words(one.documents, _KNOWN_WORDS[1]), language).documents
        for one in drawn
    ]

    def cut(own: Sequence[Document], lengths: tuple[int, int]) -> list[Document]:
        return take_words(own, round(np.exp(rng.uniform(*np.log(lengths)))))

    for at, own in enumerate(texts):
        text = " ".join(document.text for document in cut(own, _QUESTIONED_WORDS))
        if not text.strip():
            continue
        side = Side(Prose("", [Document("", text)]), Tokens.read(tagger(text)))
        found = QuestionedMarkers(side, shipped_model(language).scorer, language)
        strangers = rng.permutation(np.delete(np.arange(len(texts)), at))
        for other in sorted(strangers, key=lambda n: drawn[n].topic != drawn[at].topic)[
            :_STRANGERS
        ]:
            stranger = Prose("", cut(texts[other], _KNOWN_WORDS))
            yield found.terms_with(stranger), len(found.shared_with(stranger))


def fit(language: Language) -> list[list[float]]:
    by_genre = {genre: list(trials(genre)) for genre in data.genres_of(language)}
    terms, shared = map(np.array, zip(*(t for own in by_genre.values() for t in own), strict=True))
    lines = (
        QuantileRegressor(quantile=q, alpha=0, fit_intercept=False) for q in by_chance.QUANTILES
    )
    weights = np.array([line.fit(terms, np.log1p(shared)).coef_ for line in lines])
    for genre, own in by_genre.items():
        above = np.mean([count > np.ceil(np.expm1(weights[1] @ one)) for one, count in own])
        print(f"{genre}: {above:.0%} of strangers share more than is printed for nine in ten")
    return list(weights.round(3).tolist())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=[one.code for one in all_languages()])
    for chosen in map(language_of, parser.parse_args().codes):
        by_chance.fit_path(chosen).write_text(json.dumps(fit(chosen)) + "\n", "utf-8")
