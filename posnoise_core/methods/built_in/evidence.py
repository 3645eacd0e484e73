"""What in the texts moved the ratio: by token, and as habits in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.habits import Habit, habits
from posnoise_core.methods.built_in.ngrams import Keys, columns_of, occurrences
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.scorer import CaseScore, Scorer
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Tokens

# By the first word of a term's name.
FACTORS = {
    "likeness": "Both sides depart from the usual in the same ways",
    "balance": "Both sides use the same patterns at the same rates",
    "overlap": "Both sides have the same rare patterns",
    "allowance": "Allowance for how unusual such texts are",
    "start": "Starting point: a typical stranger, at these lengths",
    "others:": "How alike your other writers are to the two sides",
    "kind": "How much writers vary in this kind of text",
}


@dataclass(frozen=True)
class Evidence:
    parts: dict[str, float]
    """They add up to the log10 ratio, before it is bounded."""
    shading: list[tuple[str, int]]
    """The compared stretches of the questioned text. Levels run from -2 (against) to 2 (for)."""
    for_candidate: list[Habit]
    against_candidate: list[Habit]


def explain(
    scorer: Scorer,
    score: CaseScore,
    line: tuple[float, float],
    prose: Case,
    sides: tuple[Tokens, Tokens],
    language: Language,
) -> Evidence:
    """Divide a score among factors, tokens and habits. `line` has its slope and shift."""
    (questioned, _), (slope, shift) = sides, line
    vocabulary, segments = scorer.usual_rates[0], score.segment_pairs
    by_ngram, by_token = np.zeros(len(vocabulary)), np.zeros(len(questioned))
    is_read, profiles = np.zeros(len(questioned), bool), list(map(Profile, sides))
    for segment, known_segment in segments:
        pair = profiles[0].stretch(segment), profiles[1].stretch(known_segment)
        weights = scorer.ngram_weights(*pair, score) * slope / len(segments)
        by_ngram += weights
        by_token[segment] += _spread(weights, questioned[segment], vocabulary)
        is_read[segment] = True
    parts: dict[str, float] = {}
    for term, part in score.by_term.items():
        factor = FACTORS.get(term.split()[0], term)
        parts[factor] = parts.get(factor, 0) + slope * part
    parts[FACTORS["start"]] += shift
    return Evidence(
        {factor: part for factor, part in parts.items() if part},
        list(_shading(prose.questioned.text, questioned, by_token, is_read)),
        *habits(prose, sides, by_ngram, scorer, language),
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
