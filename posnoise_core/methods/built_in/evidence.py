"""What in the texts moved the ratio: by token, and as habits in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.habits import Habit, habits
from posnoise_core.methods.built_in.method import BuiltIn, Factor, FusedScore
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


def explain(
    method: BuiltIn,
    score: FusedScore,
    line: tuple[float, float],
    prose: Case,
    sides: tuple[Tokens, Tokens],
    language: Language,
) -> Evidence:
    """Divide a score among factors, tokens and habits. `line` has its slope and shift."""
    (questioned, known), (slope, shift) = sides, line
    vocabulary, segments = method.usual_rates[0], score.segment_pairs
    by_ngram, by_token = np.zeros(len(vocabulary)), np.zeros(len(questioned))
    is_read = np.zeros(len(questioned), bool)
    for segment, known_segment in segments:
        weights = method.ngram_weights(Profile(questioned[segment]), Profile(known[known_segment]))
        weights *= slope / len(segments)
        by_ngram += weights
        by_token[segment] += _spread(weights, questioned[segment], vocabulary)
        is_read[segment] = True
    return Evidence(
        {
            str(factor): slope * part + (shift if factor == Factor.STARTING_POINT else 0)
            for factor, part in score.parts.items()
        },
        list(_shading(prose.questioned.text, questioned, by_token, is_read)),
        *habits(prose, sides, by_ngram, method, language),
    )


def _spread(weights: Floats, tokens: Tokens, vocabulary: Keys) -> Floats:
    """Share each n-gram's weight among its occurrences, and theirs among their tokens."""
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
