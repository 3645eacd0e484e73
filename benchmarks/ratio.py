"""The built-in likelihood ratio on test authors, through the verdict's whole path.

Give languages' codes to measure only those. Ideas are chosen with `benchmarks.cross_validation`.
"""

import argparse
import random
from collections.abc import Iterator, Mapping, Sequence

from benchmarks import calibration_plot, ratio_cases
from benchmarks.figures import HEADER, Figures, Scored, mean
from benchmarks.markdown import print_table
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.model import Model
from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.pairing import pair_authors, take_words
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.languages import all_languages, language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import UNNAMED, NamedKinds
from posnoise_core.workers import start_workers
from tools import data
from tools.training import models

SHIPPED, LEFT_OUT = "As it ships", "Left out"
_SHORTER, _LEAST_LONG_CASES = ((110, 110), (250, 500)), 16
_CASES_PER_DRAW, _WORDS_OF_ANOTHER = 10, 1000
_NAMED_SIDES = NamedKinds("mail", "other")
ByCondition = dict[str, Scored]


def scored(
    corpus: Corpus,
    tagger: Tagger = data.tagger,
    model: Model | None = None,
    kinds: NamedKinds = UNNAMED,
) -> Scored:
    verifier = Verifier(tagger, model=model)
    return Scored.of((verifier.verify(c, kinds=kinds) for c in corpus.cases), corpus.same_author)


def _with_three_others(corpus: Corpus, tagger: Tagger, model: Model) -> Scored:
    """Give every few cases three new training authors, with one text each."""
    rng, authors = random.Random(0), data.population(corpus.name).authors

    def verifiers() -> Iterator[Verifier]:
        while True:
            three = [
                Author(one.writer, tuple(take_words(one.documents, _WORDS_OF_ANOTHER)))
                for one in rng.sample(authors, 3)
            ]
            yield from [Verifier(tagger, Population("", three), model)] * _CASES_PER_DRAW

    verdicts = (v.verify(case) for case, v in zip(corpus.cases, verifiers(), strict=False))
    return Scored.of(verdicts, corpus.same_author)


def of_genre(genre: str) -> ByCondition:
    language, corpus = data.language_in(genre), data.corpus(genre, "test")
    tagger, lacking = Tagger(language, texts_kept=None), models.without(genre)
    found = {
        SHIPPED: scored(corpus, tagger),
        "Kind named": scored(corpus, tagger, kinds=NamedKinds.checked(None, data.KIND_OF[genre])),
        LEFT_OUT: scored(corpus, tagger, lacking),
        "Left out, three other writers": _with_three_others(corpus, tagger, lacking),
    }
    if language != data.ENGLISH:
        return found
    for words in _SHORTER:
        found["{:,} / {:,} words".format(*words)] = scored(ratio_cases.cut(corpus, *words), tagger)
    if len((long := ratio_cases.long_cases(genre, "test")).cases) >= _LEAST_LONG_CASES:
        found["Long texts"] = scored(long, tagger)
    return found


def of_other_set(name: str) -> ByCondition:
    if name == "presidents":
        return {"Other sets": scored(pair_authors(name, examples.presidents()))}
    corpus = ratio_cases.across_kinds(name, "test")
    return {"Other sets": scored(corpus), "Two kinds named": scored(corpus, kinds=_NAMED_SIDES)}


def print_conditions(by_set: Mapping[str, ByCondition]) -> None:
    for condition in dict.fromkeys(name for own in by_set.values() for name in own):
        own = {name: found[condition] for name, found in by_set.items() if condition in found}
        rows = {name: Figures.of(cases) for name, cases in own.items()}
        means = {"Mean": mean(rows.values())}
        if set(data.TEN_GENRES) < set(rows):
            means["The first ten"] = mean(rows[genre] for genre in data.TEN_GENRES)
        cells: list[Sequence[object]] = [[n, len(own[n].same), *r.cells] for n, r in rows.items()]
        cells += [[name, "", *row[:2], *row.cells[2:]] for name, row in means.items()]
        print_table([condition, "Cases", *HEADER], cells)


def main(codes: Sequence[str]) -> None:
    with start_workers(-1) as workers:
        for language in map(language_of, codes):
            genres = data.genres_of(language)
            by_genre = dict(zip(genres, workers.map(of_genre, genres), strict=True))
            print_conditions(by_genre)
            if language == data.ENGLISH:
                plotted = {c: [own[c] for own in by_genre.values()] for c in (SHIPPED, LEFT_OUT)}
                calibration_plot.draw(plotted)
                names = ("kernel", "books", "presidents")
                print_conditions(dict(zip(names, workers.map(of_other_set, names), strict=True)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=[one.code for one in all_languages()])
    main(parser.parse_args().codes)
