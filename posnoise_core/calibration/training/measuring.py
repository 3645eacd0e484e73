"""The slow half of the training: backgrounds, and trials measured against those that lack them."""

from collections.abc import Mapping, Sequence, Set, Sized
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.trials import FOLDS, TrialAuthor
from posnoise_core.methods.built_in import estimation
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.estimation import Sums
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.learning import Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.workers import IN_PROCESS, Workers

_DRAWS_PER_GENRE, _SHARE_OF_GENRES_THAT_ARE_NEAR = 1000, 0.2
_LEAST_AUTHOR_TOKENS, _FEW_GENRES = 200, 5


class Familiarity(IntEnum):
    """What a trial's background lacks, besides the trial's authors."""

    NOTHING = 0
    ITS_GENRE = 1
    NEAR_GENRES_TOO = 2


class MeasuredTrials(NamedTuple):
    """Trials come in twos, the first by one author. A genre is its place in `Language.kinds`."""

    background: Background
    without_genre: dict[int, Background]
    measures: list[Measures]
    """Of all trials, for each `Familiarity`."""
    genres: Positions
    authors: Positions


class _Group(NamedTuple):
    genre: int
    fold: int
    authors: list[TrialAuthor[Tokens]]


def measure(
    genres: Mapping[int, Sequence[TrialAuthor[Tokens]]],
    other_kinds: Sequence[tuple[int, Sequence[Tokens]]] = (),
    draws: int = _DRAWS_PER_GENRE,
    workers: Workers = IN_PROCESS,
) -> MeasuredTrials:
    """Each of `other_kinds` gives a mean alone, so who wrote its texts is not needed."""
    groups = [
        _Group(genre, fold, of_fold)
        for genre, authors in genres.items()
        for fold, of_fold in enumerate(trials.in_folds(list(filter(_has_enough, authors))))
    ]
    candidates = estimation.candidate_ngrams([a.sample for g in groups for a in g.authors])
    sums = list(workers.map(partial(_sums, candidates, draws // FOLDS), groups))
    other_profiles = [(kind, list(map(Profile, texts))) for kind, texts in other_kinds]

    def background(lacking: Sequence[int] = (), fold: int | None = None) -> Background:
        used = [(g.genre, own) for g, own in zip(groups, sums, strict=True) if g.fold != fold]
        by_genre = {
            genre: Sums.total(own for of, own in used if of == genre)
            for genre in genres
            if genre not in lacking
        }
        made = estimation.estimate(candidates, by_genre)
        # A text's place needs a few kinds. Where genres are few, a sample of each is one more.
        samples = [
            (g.genre, _profiles(g)) for g in groups if _is_sample(g, fold, by_genre.keys(), genres)
        ]
        for kind, profiles in (*samples, *other_profiles):
            made = made.with_kind([profile.counts(made.vocabulary) for profile in profiles], kind)
        return made

    whole, without_fold = background(), [background(fold=fold) for fold in range(FOLDS)]
    without_genre = {genre: background([genre]) for genre in genres}
    without_near = {genre: background(_near(genre, whole, len(genres))) for genre in genres}
    tasks = [
        (g, [without_fold[g.fold], without_genre[g.genre], without_near[g.genre]]) for g in groups
    ]
    measures, authors = zip(*workers.map(partial(_measured, draws // FOLDS), tasks), strict=True)
    first_authors = np.cumsum([0, *(len(group.authors) for group in groups[:-1])])
    return MeasuredTrials(
        whole,
        without_genre,
        [Measures.join(of_groups) for of_groups in zip(*measures, strict=True)],
        np.repeat([group.genre for group in groups], list(map(len, authors))),
        np.concatenate([own + first for own, first in zip(authors, first_authors, strict=True)]),
    )


def _is_sample(group: _Group, fold: int | None, used: Set[int], genres: Sized) -> bool:
    is_its_turn = group.fold == (0 if fold is None else (fold + 1) % FOLDS)
    return len(genres) < _FEW_GENRES and group.genre in used and is_its_turn


def _profiles(group: _Group) -> list[Profile]:
    return [Profile(author.sample) for author in group.authors]


def _has_enough(author: TrialAuthor[Tokens]) -> bool:
    return author.size >= _LEAST_AUTHOR_TOKENS


def _near(genre: int, background: Background, genres: int) -> list[int]:
    """The genre, and those most like it."""
    means, kinds = background.kind_means[:genres], background.kinds[:genres]
    distances = ((means - means[kinds == genre]) ** 2 / background.variance).sum(axis=1)
    return list(kinds[np.argsort(distances)][: 1 + int(_SHARE_OF_GENRES_THAT_ARE_NEAR * genres)])


def _sums(candidates: Keys, draws: int, group: _Group) -> Sums:
    samples = [Profile(author.sample).counts(candidates) for author in group.authors]
    drawn = trials.draw(group.authors, draws, trials.any_lengths)
    counted = (
        [Profile(text).counts(candidates) for text in (d.known, d.own, d.strangers)] for d in drawn
    )
    return Sums.of(samples, counted, len(candidates))


def _measured(
    draws: int, task: tuple[_Group, Sequence[Background]]
) -> tuple[list[Measures], Positions]:
    """The same draws are made again, since keeping them would take gigabytes."""
    (group, backgrounds), by_draw, authors = task, [], []
    for drawn in trials.draw(group.authors, draws, trials.any_lengths):
        known, *questioned = map(Profile, (drawn.known, drawn.own, drawn.strangers))
        by_draw.append([Measures.against(known, questioned, one) for one in backgrounds])
        authors += [drawn.candidate] * 2
    return [Measures.join(column) for column in zip(*by_draw, strict=True)], np.array(authors)
