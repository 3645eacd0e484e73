"""Fit the built-in model, on trials measured with and without their genre in the background."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS, AuthorTokens
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in import estimation, fusion
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.measures import CountedPair, Measures, measure
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Counts, Profile
from posnoise_core.methods.learning import Labels

Genres = Mapping[str, Sequence[AuthorTokens]]
_DRAWS_PER_GENRE = 1000


class _Group(NamedTuple):
    """The authors of one genre and fold, and their trials."""

    genre: str
    fold: int
    samples: list[Counts]
    pairs: list[CountedPair]
    same_author: list[bool]
    variation: estimation.Variation


class _MeasuredTrials(NamedTuple):
    """No background had seen a trial's authors."""

    familiar: Measures
    unfamiliar: Measures
    """By a background that had not seen its genre either."""
    same_author: Labels
    genres: np.ndarray


def fit(genres: Genres, draws: int = _DRAWS_PER_GENRE) -> Model:
    background, measured = _measure_trials(genres, draws)
    familiar, unfamiliar, same, genre_of = measured

    def fused(used: Labels) -> fusion.Fusion:
        return fusion.fit(familiar.of(used), unfamiliar.of(used), same[used], genre_of[used])

    # No trial's own genre sets its weights, and for every second draw the background lacks it too.
    is_familiar = np.arange(len(same)) // 2 % 2 == 0
    measures = Measures(*np.where(is_familiar, familiar, unfamiliar))
    log10_lrs = np.zeros(len(same))
    for own in (genre_of == genre for genre in genres):
        log10_lrs[own] = fused(~own).log10_odds(measures.of(own))
    authors = sum(len(author.texts) > 1 for genre in genres.values() for author in genre)
    validation = Validation(
        log10_lrs, same, measures.questioned_tokens, measures.known_tokens, authors
    )
    return Model(
        BuiltIn(background, fused(np.ones_like(same))),
        Calibrator(Line(), validation),  # the fusion's regression is calibrated already
        fusion.fit_familiar(familiar, same, genre_of),
    )


def _measure_trials(genres: Genres, draws: int) -> tuple[Background, _MeasuredTrials]:
    vocabulary = estimation.vocabulary_of([a.sample for genre in genres.values() for a in genre])
    groups = [g for name in genres for g in _groups(name, genres[name], vocabulary, draws)]

    def background(used: Sequence[_Group]) -> Background:
        samples = [[s for g in used if g.genre == name for s in g.samples] for name in genres]
        variations = [group.variation for group in used]
        return estimation.estimate(vocabulary, list(filter(None, samples)), variations)

    def held_out(key: Callable[[_Group], object]) -> Measures:
        by_group = {}
        for value in dict.fromkeys(map(key, groups)):
            rest = background([group for group in groups if key(group) != value])
            for at, group in enumerate(groups):
                if key(group) == value:
                    by_group[at] = measure(group.pairs, rest)
        return Measures.join([by_group[at] for at in sorted(by_group)])

    return background(groups), _MeasuredTrials(
        held_out(lambda group: group.fold),
        held_out(lambda group: group.genre),
        np.concatenate([group.same_author for group in groups]),
        np.array([group.genre for group in groups for _ in group.pairs]),
    )


def _groups(
    genre: str, authors: Sequence[AuthorTokens], vocabulary: Keys, draws: int
) -> list[_Group]:
    authors = trials.in_folds(authors)
    drawn, groups = list(trials.draw(authors, draws, trials.any_lengths)), []
    for fold in range(FOLDS):
        own = [trial for trial in drawn if trial.fold == fold]
        pairs = [trial.counted(vocabulary) for trial in own]
        same = [trial.same_author for trial in own]
        samples = [Profile(a.sample).counts(vocabulary) for a in authors if a.fold == fold]
        variation = estimation.variation(pairs, same, len(vocabulary))
        groups.append(_Group(genre, fold, samples, pairs, same, variation))
    return groups
