"""Fit the ratio among candidates, on training authors. Each genre's model lacks that genre."""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis.attribute.own_texts import own_texts, separate_texts
from posnoise_core.calibration import attribution, trials
from posnoise_core.calibration.attribution import AttributionFit, OwnTexts, against_rivals
from posnoise_core.calibration.validation import Validation
from posnoise_core.languages import Language, all_languages, language_of
from posnoise_core.methods.built_in import Profile, Scorer
from posnoise_core.methods.contract import ANY_KIND, TWO_KINDS, Lengths
from posnoise_core.methods.learning import Floats, logistic_weights
from posnoise_core.methods.tokens import Tokens
from tools import data
from tools.training import authors, models

_WRITERS, _LINE_UPS, _LEAST_TO_DRAW_FROM = 5, 36, 12
# In half of the line-ups, the candidates' known texts differ in length by up to this factor.
_UNEVENNESS = 3
# How firmly another language's weights, and those for two kinds, are held to the English ones.
_PRECISION, _PRECISION_OF_A_CHANGE = 1.0, 30.0


class LineUp(NamedTuple):
    """A text by each candidate, against all of them."""

    terms: Floats
    own: OwnTexts
    lengths: list[Lengths]
    writers: list[str]


def line_ups(
    questioned: authors.Authors, known: authors.Authors, scorer: Scorer
) -> Iterator[LineUp]:
    """Yield line-ups of one topic where possible. Give the same authors twice for one kind."""
    rng, other_kind = np.random.default_rng(0), {one.name: one for one in questioned}
    is_one_kind = questioned is known
    able = [
        a for a in known if a.is_long_enough and a.name in other_kind and len(a.texts) > is_one_kind
    ]
    able.sort(key=lambda author: -author.size)
    for number in range(_LINE_UPS if len(able) >= _WRITERS else 0):
        wanted = trials.any_lengths(rng)
        enough = sum(author.size >= 0.6 * sum(wanted) for author in able)
        pool = able[: max(_LEAST_TO_DRAW_FROM, enough)]
        drawn = [pool[at] for at in rng.permutation(len(pool))]
        drawn = sorted(drawn, key=partial(_is_on_another_topic, drawn[0].topic))[:_WRITERS]
        sides: list[tuple[Tokens, Tokens]] = []
        for author in drawn:
            own, rest = (
                trials.split_texts(author, wanted.questioned / sum(wanted), rng)
                if is_one_kind
                else (trials.shuffled(other_kind[author.name], rng), trials.shuffled(author, rng))
            )
            size = max(150, round(wanted.known / _UNEVENNESS ** (rng.random() * (number % 2))))
            sides.append(
                (trials.excerpt(own, wanted.questioned, rng), trials.excerpt(rest, size, rng))
            )
        rows, columns = (
            [scorer.represent(Profile(one[at]), is_known=bool(at)) for one in sides]
            for at in (0, 1)
        )
        texts = [
            separate_texts(one, wanted.questioned) if is_one_kind else [one] for _, one in sides
        ]
        yield LineUp(
            attribution.terms_of(rows, columns, scorer),
            own_texts(texts, wanted.questioned, scorer),
            [Lengths(*map(len, one)) for one in sides],
            [author.name for author in drawn],
        )


def _is_on_another_topic(topic: str, author: trials.TrialAuthor[Tokens]) -> bool:
    return author.topic != topic


def measured(genre: str) -> list[LineUp]:
    if genre not in data.SETS_OF_TWO_KINDS:
        everyone = authors.masked(genre)
        return list(line_ups(everyone, everyone, models.without(genre).scorer))
    scorer = models.without(data.TEN_GENRES[0]).scorer
    kinds = list(permutations(authors.masked_by_kind(genre).values(), 2))[:2]
    return [one for sides in kinds for one in line_ups(*sides, scorer)]


def fit_weights(by_genre: Sequence[Sequence[LineUp]], start: Floats | None = None) -> Floats:
    leads = np.concatenate(
        [
            (np.diagonal(one.terms).T[:, None] - one.terms)[~np.eye(_WRITERS, dtype=bool)]
            for own in by_genre
            for one in own
        ]
    )
    shares = np.full(len(leads), 1 / (_WRITERS - 1))
    if start is None:
        return logistic_weights(leads, shares > 0, shares, _PRECISION)
    return start + logistic_weights(
        leads, shares > 0, shares, _PRECISION_OF_A_CHANGE, leads @ start
    )


def cases(own: Sequence[LineUp], weights: Floats, stratum: int, genre: int) -> Validation:
    """Return each text's ratios among two candidates, and among all five."""
    names, rows = sorted({name for one in own for name in one.writers}), []
    for one in own:
        for writer in range(_WRITERS):
            in_turn = np.roll(range(_WRITERS), -writer).tolist()
            for among in (in_turn[:2], in_turn[::2][:2], in_turn):
                strengths = one.terms[writer, among] @ weights * one.own.among(among).slope(weights)
                known = np.exp(np.log([one.lengths[at].known for at in among]).mean())
                case = (
                    one.lengths[writer].questioned,
                    known,
                    0.0,
                    1000 * genre + names.index(one.writers[writer]),
                )
                rows += [
                    (ratio, not at, *case, stratum, len(among) - 1.0, genre)
                    for at, ratio in enumerate(against_rivals(strengths)[:2])
                ]
    return Validation(*map(np.array, zip(*rows, strict=True)))


def line_ups_of(genres: Sequence[str]) -> list[list[LineUp]]:
    """Return each genre's line-ups. Delete `.cache/line-ups` after refitting the ratio."""
    found = (authors.cached(f"line-ups/{genre}", partial(measured, genre)) for genre in genres)
    return list(filter(None, found))


def fit(language: Language) -> AttributionFit:
    """Return the fit. Each genre is validated by weights that were fitted without it."""
    english, is_english = line_ups_of(data.genres_of(data.ENGLISH)), language == data.ENGLISH
    start, weights, parts = fit_weights(english), list[Floats](), list[Validation]()
    sets = {ANY_KIND: (line_ups_of(data.genres_of(language)), None if is_english else start)}
    if is_english:
        sets[TWO_KINDS] = line_ups_of(data.SETS_OF_TWO_KINDS), start
    for stratum, (by_genre, begun) in sets.items():
        weights.append(fit_weights(by_genre, begun))
        for own in by_genre:
            without = fit_weights([other for other in by_genre if other is not own], begun)
            parts.append(cases(own, without, stratum, len(parts)))
    return AttributionFit(np.array(weights), Validation.of_all(parts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=[one.code for one in all_languages()])
    for chosen in map(language_of, parser.parse_args().codes):
        attribution.fit_path(chosen).write_bytes((fitted := fit(chosen)).to_bytes())
        print(f"{chosen.name}: Cllr {fitted.validation.cllr:.3f} in the validation")
