"""What in the texts moved the ratio: by token, and as habits in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from posnoise_core.analysis.verify.verdict import Comparison
from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.habits import Habit, habits
from posnoise_core.methods.built_in.method import Factor
from posnoise_core.methods.built_in.ngrams import (
    Keys,
    columns_of,
    occurrences,
)
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Tokens


@dataclass(frozen=True)
class Evidence:
    parts: dict[str, float]
    """They add up to the log10 ratio, before it is bounded."""
    shading: list[tuple[str, int]]
    """The compared stretches of the questioned text. Levels run from -2 (against) to 2 (for)."""
    for_candidate: list[Habit]
    against_candidate: list[Habit]


def explain(case: Case, comparison: Comparison, language: Language) -> Evidence:
    """`case` is the prepared one, to which the tokens' places refer."""
    method, questioned = comparison.model.method, comparison.questioned
    vocabulary, segments = method.usual_rates[0], comparison.score.segment_pairs
    by_ngram, by_token = np.zeros(len(vocabulary)), np.zeros(len(questioned))
    is_read = np.zeros(len(questioned), bool)
    for segment, known in segments:
        weights = method.ngram_weights(
            Profile(questioned[segment]), Profile(comparison.known[known])
        )
        weights *= comparison.model.calibrator.line.slope / len(segments)
        by_ngram += weights
        by_token[segment] += _spread(weights, questioned[segment], vocabulary)
        is_read[segment] = True
    return Evidence(
        _parts(comparison),
        list(_shading(case.questioned.text, questioned, by_token, is_read)),
        *habits(case, (questioned, comparison.known), by_ngram, method, language),
    )


def _parts(comparison: Comparison) -> dict[str, float]:
    slope, shift = comparison.model.calibrator.line
    return {
        str(factor): slope * part + shift * (factor == Factor.STARTING_POINT)
        for factor, part in comparison.score.parts.items()
    }


def _spread(weights: Floats, tokens: Tokens, vocabulary: Keys) -> Floats:
    """An n-gram's weight is shared by its occurrences, and theirs by their tokens."""
    keys, first, last = occurrences(tokens)
    columns = columns_of(keys, vocabulary)
    columns, first, last = (array[columns >= 0] for array in (columns, first, last))
    each = weights[columns] / np.bincount(columns)[columns] / (last - first + 1)
    size = len(tokens) + 1
    return np.cumsum(np.bincount(first, each, size) - np.bincount(last + 1, each, size))[:-1]


def _shading(
    text: str, tokens: Tokens, weights: Floats, read: np.ndarray
) -> Iterator[tuple[str, int]]:
    marks = np.quantile(np.abs(weights[read]), [0.6, 0.88])
    levels = np.searchsorted(marks, np.abs(weights)) * np.sign(weights).astype(int)
    position = 0
    for (level, is_read), group in groupby(range(len(tokens)), lambda at: (levels[at], read[at])):
        run = list(group)
        start, end = tokens.rows["start"][run[0]], tokens.rows["end"][run[-1]]
        yield text[position:start], 0
        yield (text[start:end], int(level)) if is_read else ("[…]", 0)
        position = end
