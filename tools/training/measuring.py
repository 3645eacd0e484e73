"""The slow half of the training: backgrounds, and trials measured against those that lack them."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple, TypeVar

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.trials import FOLDS, Draw
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.features import Segment, TextFeatures
from posnoise_core.methods.built_in.gauge import KindGauge, Misfits
from posnoise_core.methods.built_in.measures import Measures, measure
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.built_in.standing import (
    COMPARED,
    MOST_AMONG,
    MOST_OTHERS,
    OthersLevel,
    excess_at_usual_lengths,
    mean_among,
)
from posnoise_core.methods.built_in.stranger_curves import StrangerCurves
from posnoise_core.methods.learning import Floats, Labels, Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.workers import IN_PROCESS, Workers
from tools.training import estimation, gauges
from tools.training.authors import Authors
from tools.training.estimation import Sums
from tools.training.gauges import Excerpts

Joinable = TypeVar("Joinable")
_FEW_GENRES, _DRAWS_FOR_CURVES = 6, 2000
# How much text each other writer has. It is cut further to the trial's own lengths.
_OTHERS_TOKENS = np.array([200, 500, 1200, 3000])
_FEW_OTHERS, _MANY_OTHERS = (1, 2, 3, 3), (5, 10, MOST_OTHERS, MOST_OTHERS)


class Lacking(IntEnum):
    """What a trial's background and gauge lack, besides the trial's authors."""

    NOTHING = 0
    ITS_GENRE = 1
    ITS_KIND = 2


class View(NamedTuple):
    background: Background
    gauge: KindGauge
    genres: list[int]
    """The numbers of those that it has."""

    def represent(self, profile: Profile, *, is_known: bool) -> TextFeatures:
        segment = Segment.of(profile, self.background, is_known=is_known)
        return TextFeatures((segment,), self.gauge.position(profile))


class Trials(NamedTuple):
    """Trials come in twos, the first by one author. Each field has an entry for each trial."""

    measures: Measures
    misfits: Misfits
    """A genre that the view lacks has an infinite misfit."""
    log_volumes: Floats
    dimensions: Floats
    few_others: OthersLevel
    many_others: OthersLevel
    genres: Positions
    candidates: Positions


class MeasuredTrials(NamedTuple):
    whole: View
    without_genre: list[View]
    strangers: StrangerCurves
    by_lacking: list[Trials]
    of_two_kinds: Trials | None
    """Their genres number the sets that they come from."""


class Genre(NamedTuple):
    kind: str
    load: "partial[Authors]"
    """Workers read the authors from the cache, which is quicker than being sent them."""


def measure_trials(
    genres: Sequence[Genre],
    two_kinds: Sequence[dict[str, Authors]] = (),
    other_means: Sequence[Sequence[Tokens]] = (),
    draws: int = 640,
    workers: Workers = IN_PROCESS,
) -> MeasuredTrials:
    """Measure `draws` draws of each genre. Each of `other_means` adds a mean to the background."""
    numbers = range(len(genres))
    samples = [[author.sample for author in genre.load()] for genre in genres]
    candidates = estimation.candidate_ngrams([sample for own in samples for sample in own])
    sums = list(workers.map(partial(_sums, candidates, draws // FOLDS), genres))
    everyone = estimation.estimate(candidates, dict(enumerate(map(Sums.total, sums))))
    vocabulary, rates = gauges.commonest_ngrams(everyone)
    excerpts = list(workers.map(partial(_excerpts, vocabulary, rates), genres))
    other_profiles = [list(map(Profile, texts)) for texts in other_means]

    def view(lacking: Sequence[int] = (), fold: int | None = None) -> View:
        used = [at for at in numbers if at not in lacking] or [
            at for at in numbers if at != lacking[0]
        ]
        folds = [at for at in range(FOLDS) if at != fold]
        background = estimation.estimate(
            candidates, {at: Sums.total(sums[at][f] for f in folds) for at in used}
        )
        # A text's place needs several means. Where genres are few, a sample of each is one more.
        extra = [_fold_profiles(genres[at], folds[0]) for at in used if len(genres) < _FEW_GENRES]
        for profiles in (*extra, *other_profiles):
            background = background.with_kind(
                [p.counts(background.vocabulary) for p in profiles], -1
            )
        own = [Excerpts.join([excerpts[at][f] for f in folds]) for at in used]
        return View(background, gauges.estimate(own, vocabulary, rates), used)

    whole, without_fold = view(), [view(fold=fold) for fold in range(FOLDS)]
    without_genre = [view([at]) for at in numbers]
    by_kind = {
        genre.kind: [at for at in numbers if genres[at].kind == genre.kind] for genre in genres
    }
    without_kind = {
        k: view(own) if own[1:] else without_genre[own[0]] for k, own in by_kind.items()
    }
    for_curves = partial(
        _strangers, without_fold, min(draws, _DRAWS_FOR_CURVES // len(genres)) // FOLDS
    )
    strangers = StrangerCurves.fit(Measures.join(list(workers.map(for_curves, genres))))
    tasks = [
        (at, g, without_fold, without_genre[at], without_kind[g.kind])
        for at, g in enumerate(genres)
    ]
    by_genre = workers.map(partial(_of_genre, strangers, len(genres), draws // FOLDS), tasks)
    by_set = [
        _measured(list(_across_kinds(one, draws)), [whole], strangers, (at, len(genres)), [])[0]
        for at, one in enumerate(two_kinds)
    ]
    by_lacking = [join(own) for own in zip(*by_genre, strict=True)]
    return MeasuredTrials(
        whole, without_genre, strangers, by_lacking, join(by_set) if by_set else None
    )


def join(parts: Sequence[Joinable]) -> Joinable:
    """Concatenate trials, or any of their parts."""
    first = parts[0]
    if isinstance(first, np.ndarray):
        return np.concatenate(parts)  # type: ignore[arg-type, return-value]
    return type(first)(*map(join, zip(*parts, strict=True)))


def select(part: Joinable, chosen: Labels | Positions) -> Joinable:
    """Return the chosen entries of trials, or of any of their parts."""
    if isinstance(part, np.ndarray):
        return part[chosen]  # type: ignore[return-value]
    return type(part)(*(select(field, chosen) for field in part))  # type: ignore[attr-defined]


def _sums(candidates: Keys, draws: int, genre: Genre) -> list[Sums]:
    return [
        Sums.of(
            [Profile(author.sample).counts(candidates) for author in authors],
            (
                [Profile(text).counts(candidates) for text in (one.known, one.own, one.strangers)]
                for one in trials.draw(authors, draws, trials.any_lengths)
            ),
            len(candidates),
        )
        for authors in trials.in_folds(genre.load())
    ]


def _excerpts(vocabulary: Keys, rates: Numbers, genre: Genre) -> list[Excerpts]:
    return [Excerpts.of(authors, vocabulary, rates) for authors in trials.in_folds(genre.load())]


def _fold_profiles(genre: Genre, fold: int) -> list[Profile]:
    return [Profile(author.sample) for author in trials.in_folds(genre.load())[fold]]


def _strangers(without_fold: Sequence[View], draws: int, genre: Genre) -> Measures:
    return Measures.join(
        [
            measure(
                [view.represent(Profile(one.strangers), is_known=False)],
                [view.represent(Profile(one.known), is_known=True)],
                view.background,
            )
            for view, authors in zip(without_fold, trials.in_folds(genre.load()), strict=True)
            for one in trials.draw(authors, draws, trials.any_lengths)
        ]
    )


def _of_genre(
    strangers: StrangerCurves,
    genres: int,
    draws: int,
    task: tuple[int, Genre, Sequence[View], View, View],
) -> list[Trials]:
    """Measure one genre's trials for each `Lacking`. The draws are those of `_sums`."""
    number, genre, without_fold, *unfamiliar = task
    by_fold, rng = [], np.random.default_rng(trials.SEED)
    folds = trials.in_folds(genre.load())
    for fold, authors in enumerate(folds):
        drawn = [
            one._replace(
                candidate=one.candidate * FOLDS + fold, stranger=one.stranger * FOLDS + fold
            )
            for one in trials.draw(authors, draws, trials.any_lengths)
        ]
        # The fold's own authors come first, since the background has not seen them.
        turns = [(fold + turn) % FOLDS for turn in range(FOLDS)]
        places = [(f, at) for f in turns for at in rng.permutation(len(folds[f]))][
            : MOST_OTHERS + 2
        ]
        others = [(at * FOLDS + f, Profile(folds[f][at].sample)) for f, at in places]
        views = [without_fold[fold], *unfamiliar]
        by_fold.append(_measured(drawn, views, strangers, (number, genres), others))
    return [join(own) for own in zip(*by_fold, strict=True)]


def _across_kinds(by_kind: dict[str, Authors], draws: int) -> Iterator[Draw[Tokens]]:
    """Draw trials whose questioned texts are of another kind than the known one."""
    rng, pairs = np.random.default_rng(trials.SEED), list(permutations(by_kind, 2))
    numbers = {
        name: at
        for at, name in enumerate(sorted({a.name for own in by_kind.values() for a in own}))
    }
    for turn in range(draws):
        known_kind, questioned_kind = (
            {a.name: a for a in by_kind[k]} for k in pairs[turn % len(pairs)]
        )
        name = rng.choice(sorted(known_kind.keys() & questioned_kind.keys()))
        stranger = rng.choice(sorted(questioned_kind.keys() - {name}))
        wanted, writers = (
            trials.any_lengths(rng),
            (questioned_kind[name], questioned_kind[stranger]),
        )
        size = min(wanted.questioned, *(writer.size for writer in writers))
        own, strangers = (trials.excerpt(trials.shuffled(w, rng), size, rng) for w in writers)
        known = trials.excerpt(trials.shuffled(known_kind[name], rng), wanted.known, rng)
        yield Draw(known, own, strangers, numbers[name], numbers[stranger])


def _measured(
    drawn: Sequence[Draw[Tokens]],
    views: Sequence[View],
    strangers: StrangerCurves,
    genre: tuple[int, int],
    others: Sequence[tuple[int, Profile]],
) -> list[Trials]:
    """Measure draws in each view. `genre` is their genre's number, and the count of genres."""
    represented: list[tuple[list[TextFeatures], list[TextFeatures]]] = [([], []) for _ in views]
    for one in drawn:
        known, *questioned = map(Profile, (one.known, one.own, one.strangers))
        for view, (rows, columns) in zip(views, represented, strict=True):
            rows += (view.represent(text, is_known=False) for text in questioned)
            columns.append(view.represent(known, is_known=True))
    measured = []
    for view, (rows, columns) in zip(views, represented, strict=True):
        pairs = [(rows[2 * at : 2 * at + 2], [known]) for at, known in enumerate(columns)]
        measures = Measures.join([measure(*pair, view.background) for pair in pairs])
        left = np.array([text.position for text in rows])
        right = np.repeat([text.position for text in columns], 2, axis=0)
        tokens = measures.questioned_tokens, measures.known_tokens
        by_genre = np.full((3, len(rows), genre[1]), np.inf)
        by_genre[:, :, view.genres] = np.broadcast_arrays(
            *map(view.gauge.misfits, (left, right), tokens), view.gauge.log_volumes
        )
        gaps = np.diag(view.gauge.gaps(left, tokens[0], right, tokens[1]))
        measured.append(
            Trials(
                measures,
                Misfits(by_genre[0], by_genre[1], gaps),
                by_genre[2],
                np.full(len(rows), float(left.shape[1])),
                *_others_levels(drawn, rows, columns, others, view, strangers),
                np.full(len(rows), genre[0]),
                np.repeat([one.candidate for one in drawn], 2),
            )
        )
    return measured


def _others_levels(
    drawn: Sequence[Draw[Tokens]],
    rows: Sequence[TextFeatures],
    columns: Sequence[TextFeatures],
    others: Sequence[tuple[int, Profile]],
    view: View,
    strangers: StrangerCurves,
) -> tuple[OthersLevel, OthersLevel]:
    """Give each draw a few other writers, and then many. Without `others`, it gets none."""
    shape = len(rows), len(COMPARED)
    levels = tuple(OthersLevel(np.zeros(len(rows)), np.zeros(shape), np.zeros(shape)) for _ in "fm")
    rng = np.random.default_rng(trials.SEED)
    available = rng.choice(_OTHERS_TOKENS[1:], len(drawn))
    wanted = np.array([(len(one.own), len(one.known)) for one in drawn]).clip(
        max=available[:, None]
    )
    steps = np.abs(np.log(wanted[..., None] / _OTHERS_TOKENS)).argmin(axis=2)

    def excess(left: Sequence[TextFeatures], right: Sequence[TextFeatures]) -> Floats:
        return excess_at_usual_lengths(strangers.excess(measure(left, right, view.background)))

    @cache
    def cut(step: int) -> list[TextFeatures]:
        stretch = slice(_OTHERS_TOKENS[step])
        return [view.represent(profile.stretch(stretch), is_known=True) for _, profile in others]

    for left, right in np.unique(steps, axis=0) if others else ():
        (own,) = (steps == (left, right)).all(axis=1).nonzero()
        of_rows = excess([rows[2 * at + side] for at in own for side in (0, 1)], cut(right))
        of_columns = excess(cut(left), [columns[at] for at in own])
        among = excess(*(cut(step)[: MOST_AMONG + 2] for step in (left, right)))
        for turn, at in enumerate(own):
            free = [n for n, (writer, _) in enumerate(others) if writer not in drawn[at][3:]]
            for level, counts in zip(levels, (_FEW_OTHERS, _MANY_OTHERS), strict=True):
                first = rng.permutation(free[:MOST_AMONG])[: (count := rng.choice(counts))]
                chosen, both = [*first, *free[MOST_AMONG:count]], slice(2 * at, 2 * at + 2)
                sides = of_rows[2 * turn : 2 * turn + 2, chosen] + of_columns[chosen, turn]
                level.writers[both], level.against_sides[both] = len(chosen), sides.mean(axis=1) / 2
                level.among_themselves[both] = mean_among(among[np.ix_(first, first)])
    return levels[0], levels[1]
