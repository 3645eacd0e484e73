"""Fit the numbers for screening a class, on training authors. Give languages' codes to fit those.

The shipped model has seen these authors, which flatters, and one that lacks their genre is too
harsh. Half of the classes are scored by each.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import QuantileRegressor

from posnoise_core.calibration import screening
from posnoise_core.calibration.class_standing import (
    ClassScores,
    Spreads,
    above_strangers,
    fits_with_own_texts,
)
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.calibration.screening import ScreenFit, Standings
from posnoise_core.calibration.validation import Rate, elub
from posnoise_core.documents.typography import homogenise
from posnoise_core.languages import Language, all_languages, language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import Profile, Scorer, TextFeatures
from posnoise_core.methods.learning import Floats, Labels, logistic_weights
from posnoise_core.methods.tokens import Tokens
from tools import data
from tools.classes import ONE_TASK, OWN_TASKS, STUDENTS, Essay, draw_class, essays_by_writer
from tools.training import authors, models

# By language: the genres, and what reports call them.
GENRES = {
    "en": (["students"], "essays by Swedish students of English"),
    "es": (["es/essays"], "short essays by learners of Spanish"),
    "de": (["de/comments", "de/speeches"], "German comments and speeches, and no student essays"),
    "fr": (
        ["fr/reviews", "fr/fanfiction"],
        "French reviews and fan fiction, and no student essays",
    ),
}
# A little under what is promised, since other students scatter about it.
_HONEST_FLAGGED, _OWN_TEXTS_NAMED = 0.04, 0.02
# By the number of students, how many classes each genre, scorer and condition gives.
_CLASSES = {2: 50, 3: 40, 5: 30, 10: 16, STUDENTS: 24}
_SHARE_OF_OUTSIDERS, _MOST_WRITERS, _MOST_TEXTS, _MOST_TOKENS = 0.13, 150, 5, 1200
Writers = list[list[Essay[Tokens]]]


class Trial(NamedTuple):
    scores: ClassScores
    """The last column is a rival: eight other people's essays for the task."""
    is_honest: Labels
    condition: str
    own_fits: Floats


def masked_essays(genre: str) -> Writers:
    """Return the writers' texts. Only essays have tasks."""
    if data.KIND_OF[genre] != "essay":
        several = [a.texts for a in authors.masked(genre) if len(a.texts) > 1][:_MOST_WRITERS]
        return [[Essay(text[:_MOST_TOKENS], "") for text in own[:_MOST_TEXTS]] for own in several]

    def mask() -> Writers:
        tagger = Tagger(data.language_in(genre))
        return [
            [Essay(Tokens.read(tagger(homogenise(text))), task) for text, task in own]
            for own in essays_by_writer(genre, "train")[:_MOST_WRITERS]
        ]

    return authors.cached(f"masked/{genre} by task", mask)


def trials(writers: Writers, scorer: Scorer, rng: np.random.Generator) -> Iterator[Trial]:
    def features(texts: Sequence[Tokens], *, is_known: bool) -> TextFeatures:
        joined = Tokens.join([text.numbered(at) for at, text in enumerate(texts)])
        return scorer.represent(Profile(joined), is_known=is_known)

    @cache
    def single(writer: int, at: int) -> TextFeatures:
        return features([writers[writer][at].text], is_known=False)

    @cache
    def all_but(writer: int, at: int) -> TextFeatures:
        others = [essay.text for number, essay in enumerate(writers[writer]) if number != at]
        return features(others, is_known=True)

    for condition in (ONE_TASK, OWN_TASKS) if writers[0][0].task else (OWN_TASKS,):
        for size in np.repeat(list(_CLASSES), list(_CLASSES.values())).tolist():
            outsiders = min(size // 2, int(rng.binomial(size, _SHARE_OF_OUTSIDERS)))
            drawn = draw_class(writers, condition, rng, size, outsiders)
            samples = [writers[writer][at].text for writer, at in drawn.others[:8]]
            columns = [all_but(*one) for one in drawn.own]
            columns += [features(samples, is_known=True)] if samples and size == STUDENTS else []
            earlier = [
                [single(writer, other) for other in range(len(writers[writer])) if other != at]
                for writer, at in drawn.own
                if len(writers[writer]) > 3
            ]
            fits = fits_with_own_texts(earlier, scorer) if len(earlier) > 2 else [np.zeros(0)]
            scores = ClassScores.of([single(*one) for one in drawn.handed_in], columns, scorer)
            yield Trial(scores, drawn.is_honest, condition, np.concatenate(fits))


def usual_spreads(classes: Sequence[Trial]) -> Spreads:
    def spread(scores: Floats, tasks: Floats) -> float:
        is_own, everyone = np.eye(len(tasks), dtype=bool), np.ones(len(tasks), bool)
        return above_strangers(scores[:, : len(tasks)], tasks, is_own, everyone, 0)[1]

    large = [one.scores for one in classes if len(one.is_honest) >= STUDENTS]
    return Spreads(*np.median([[spread(m, one.tasks) for m in one[:2]] for one in large], axis=0))


def fit(classes: Sequence[Trial], writers: int, texts: str) -> ScreenFit:
    spreads, sizes = usual_spreads(classes), [len(one.is_honest) for one in classes]
    standings = [
        Standings.of(one.scores, spreads, np.ones(len(one.is_honest), bool)) for one in classes
    ]
    terms = np.vstack([one.terms for one in standings])
    class_terms = np.repeat([one.class_terms for one in standings], sizes, axis=0)
    honest = np.concatenate([one.is_honest for one in classes])
    term_weights = logistic_weights(
        terms, honest, np.where(honest, 1 - honest.mean(), honest.mean())
    )
    ratios = terms @ term_weights
    line = QuantileRegressor(quantile=_HONEST_FLAGGED, alpha=0, fit_intercept=False)
    threshold_weights = line.fit(class_terms[honest], ratios[honest]).coef_
    flagged, bounds = (
        ratios < np.minimum(0, class_terms @ threshold_weights),
        elub(ratios, honest, writers),
    )
    conditions = np.repeat([f"{one.condition}, {len(one.is_honest)}" for one in classes], sizes)
    for name in dict.fromkeys(conditions):
        shares = (flagged[(conditions == name) & side].mean() for side in (honest, ~honest))
        print("{}: flagged {:.1%} of the honest, {:.0%} of the outsiders".format(name, *shares))
    with_rival = [one for one in classes if one.scores.odds.shape[1] > len(one.is_honest)]
    fitting = (screening.fitting_rivals(one.scores, spreads) for one in with_rival)
    fit_rival = np.array([rival is not None for own in fitting for rival in own])
    of_honest = fit_rival[np.concatenate([one.is_honest for one in with_rival])]
    print(f"{of_honest.mean():.1%} of the honest fit a rival")
    false_flags, misses = (
        Rate(int(w.sum()), len(w), writers) for w in (flagged[honest], ~flagged[~honest])
    )
    bounded, steps = np.clip(ratios, *bounds), np.linspace(0, 1, 51)
    return ScreenFit(
        spreads,
        list(term_weights),
        list(threshold_weights),
        list(bounds),
        float(np.quantile(np.concatenate([one.own_fits for one in classes]), _OWN_TEXTS_NAMED)),
        false_flags,
        misses,
        list(np.quantile(bounded[honest], steps)),
        list(np.quantile(bounded[~honest], steps)),
        texts,
    )


def measured(language: Language) -> tuple[list[Trial], int]:
    rng, classes, count = np.random.default_rng(0), list[Trial](), 0
    for genre in GENRES[language.code][0]:
        count += len(writers := masked_essays(genre))
        for model in (shipped_model(language), models.without(genre)):
            classes += trials(writers, model.scorer, rng)
    return classes, count


def write(language: Language, fitted: ScreenFit) -> None:
    rounded = json.loads(json.dumps(fitted._asdict()), parse_float=lambda n: round(float(n), 4))
    screening.fit_path(language).write_text(json.dumps(rounded) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=[one.code for one in all_languages()])
    for language in map(language_of, parser.parse_args().codes):
        write(language, fit(*measured(language), GENRES[language.code][1]))
