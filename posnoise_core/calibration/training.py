"""Fit the built-in model, on trials scored with and without their genre in the background."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS, Writer
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in import estimation, fusion
from posnoise_core.methods.built_in.background import Background, Counts, Numbers, count
from posnoise_core.methods.built_in.measures import Pair, measure, score
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.learning import Floats, Labels

Genres = Mapping[str, Sequence[Writer]]
_DRAWS_PER_GENRE = 1000


class _Group(NamedTuple):
    """The writers of one genre and fold, and their trials."""

    genre: str
    fold: int
    samples: list[Counts]
    pairs: list[Pair]
    same_author: list[bool]
    varying: Numbers


class _Scored(NamedTuple):
    """Every trial's scores. No background had seen the trial's writers."""

    familiar: Floats
    unfamiliar: Floats
    same_author: Labels
    genres: np.ndarray


def fit(genres: Genres, draws: int = _DRAWS_PER_GENRE) -> Model:
    background, scored = _score_trials(genres, draws)
    familiar, unfamiliar, same, names = scored

    def fused(used: Labels) -> fusion.Fusion:
        return fusion.fit(familiar[used], unfamiliar[used], same[used], names[used])

    # No trial's own genre sets its weights, and for every second draw the background lacks it too.
    scores = np.where((np.arange(len(same)) // 2 % 2 == 0)[:, None], familiar, unfamiliar)
    log10_lrs = np.zeros(len(same))
    for own in (names == genre for genre in genres):
        log10_lrs[own] = fused(~own).log10_lr(scores[own])
    writers = sum(len(writer.texts) > 1 for found in genres.values() for writer in found)
    return Model(
        background,
        fused(np.ones_like(same)),
        Validation(log10_lrs, same, scores[:, -2:], writers),
        fusion.fit_familiar(familiar, same, names),
    )


def _score_trials(genres: Genres, draws: int) -> tuple[Background, _Scored]:
    vocabulary = estimation.vocabulary_of([w.sample for found in genres.values() for w in found])
    groups = [g for name in genres for g in _groups(name, genres[name], vocabulary, draws)]

    def background(used: Sequence[_Group]) -> Background:
        samples = [[s for g in used if g.genre == name for s in g.samples] for name in genres]
        varying = np.sum([group.varying for group in used], axis=0)
        return estimation.estimate(vocabulary, list(filter(None, samples)), varying)

    def held_out(key: Callable[[_Group], object]) -> Floats:
        found = {}
        for value in dict.fromkeys(map(key, groups)):
            rest = background([group for group in groups if key(group) != value])
            for at, group in enumerate(groups):
                if key(group) == value:
                    found[at] = [score(pair, rest) for pair in group.pairs]
        return np.array([scores for at in sorted(found) for scores in found[at]])

    return background(groups), _Scored(
        held_out(lambda group: group.fold),
        held_out(lambda group: group.genre),
        np.concatenate([group.same_author for group in groups]),
        np.array([group.genre for group in groups for _ in group.pairs]),
    )


def _groups(genre: str, writers: Sequence[Writer], vocabulary: Keys, draws: int) -> list[_Group]:
    writers = trials.in_folds(writers)
    drawn, groups = list(trials.draw(writers, draws, trials.any_lengths)), []
    for fold in range(FOLDS):
        own = [trial for trial in drawn if trial.fold == fold]
        pairs = [measure(trial.questioned, trial.known, vocabulary) for trial in own]
        same = [trial.same_author for trial in own]
        samples = [count(writer.sample, vocabulary) for writer in writers if writer.fold == fold]
        varying = estimation.variation(pairs, same, len(vocabulary))
        groups.append(_Group(genre, fold, samples, pairs, same, varying))
    return groups
