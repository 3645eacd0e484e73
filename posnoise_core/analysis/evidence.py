"""What in the texts moved the ratio: by token, and as habits in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis.verdict import Comparison
from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.methods.built_in.ngrams import (
    FAMILIES,
    Keys,
    Positions,
    Unit,
    columns_of,
    family_of,
    occurrences,
)
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.ratio_method import Factor, RatioMethod
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Reading, Tokens

_HABITS_EACH_WAY, _LINES_EACH_SIDE, _CONTEXT = 6, 25, 45
_LEAST_USES = 3
_CLASS_OF_MASK = {symbol: reason.value.lower() for reason, symbol in SYMBOLS.items()}


class Line(NamedTuple):
    """One line of a concordance."""

    side: str
    text_name: str
    before: str
    match: str
    after: str


class Habit(NamedTuple):
    name: str
    weight: float
    """Its part of the log10 ratio. Above 0 it speaks for the candidate."""
    rates: tuple[float, float, float]
    """Per 1,000 tokens: in the questioned text, the known texts and the population."""
    lines: list[Line]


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
    named = (("Questioned", questioned), ("Known", comparison.known))
    sides = [_Side(name, tokens, case, vocabulary) for name, tokens in named]
    return Evidence(
        _parts(comparison),
        list(_shading(case.questioned.text, questioned, by_token, is_read)),
        *(list(_habits(by_ngram, sign, sides, method, language)) for sign in (1, -1)),
    )


def _parts(comparison: Comparison) -> dict[str, float]:
    slope, shift = comparison.model.calibrator.line
    return {
        factor.value: slope * part + shift * (factor == Factor.STARTING_POINT)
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


class _Side:
    """Where each n-gram of the vocabulary occurs on one side of the case."""

    def __init__(self, name: str, tokens: Tokens, case: Case, vocabulary: Keys) -> None:
        self.tokens, self._name, self._documents = tokens, name, case.documents
        keys, self._first, _ = occurrences(tokens)
        self._columns = columns_of(keys, vocabulary)
        known = self._columns[self._columns >= 0]
        self.counts = np.bincount(known, minlength=len(vocabulary))

    def covered(self, column: int, length: int) -> Positions:
        """A row of token positions for each occurrence."""
        return self._first[self._columns == column, None] + np.arange(length)

    def lines(self, covered: Positions) -> Iterator[Line]:
        for rows in self.tokens.rows[covered[:_LINES_EACH_SIDE]]:
            number, start, end = rows["text_number"][0], rows["start"][0], rows["end"][-1]
            if number == rows["text_number"][-1]:
                name, text = self._documents[number].name, self._documents[number].text
                before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                yield Line(self._name, name, before, text[start:end], after)


def _habits(
    weights: Floats, sign: int, sides: list[_Side], method: RatioMethod, language: Language
) -> Iterator[Habit]:
    """The heaviest first. One that mostly repeats the tokens of an earlier one is passed over."""
    vocabulary, usual_rates = method.usual_rates
    families = family_of(vocabulary)
    is_of_tokens = np.array([isinstance(family.unit, Reading) for family in FAMILIES])[families]
    rates = np.array([*(s.counts / len(s.tokens) for s in sides), usual_rates]) * 1000
    low, high = np.sort(rates[:2], axis=0)
    # Only what a reader can check in the rates: both well above the usual, or well apart.
    plain = (low > 1.5 * rates[2]) & (high <= 3 * low) if sign > 0 else high > 2 * low
    usable = (sides[0].counts + sides[1].counts >= _LEAST_USES) & is_of_tokens
    columns = np.flatnonzero(usable & plain & (sign * weights > 0))
    taken, names = [np.zeros(len(side.tokens), bool) for side in sides], set()
    for column in columns[np.argsort(-sign * weights[columns], kind="stable")][:100].tolist():
        reading, length = FAMILIES[families[column]]
        covered = [side.covered(column, length) for side in sides]
        repeats = [seen[places].any(axis=1) for seen, places in zip(taken, covered, strict=True)]
        side = int(not len(covered[0]))
        name = _name(sides[side].tokens.rows[covered[side][0]], reading, language)
        if name in names or np.concatenate(repeats).mean() > 0.5:
            continue
        names.add(name)
        for seen, places in zip(taken, covered, strict=True):
            seen[places] = True
        lines = [line for s, places in zip(sides, covered, strict=True) for line in s.lines(places)]
        yield Habit(name, float(weights[column]), tuple(rates[:, column].tolist()), lines)
        if len(names) == _HABITS_EACH_WAY:
            return


def _name(rows: np.ndarray, reading: Reading | Unit, language: Language) -> str:
    """Kept words in quotes and the others by their class, such as: “of the” + plural noun."""
    pieces = []
    for is_literal, group in groupby(rows, lambda row: row["kept"] and reading != Reading.FORM):
        if is_literal:
            typed = "".join(row["typed"] for row in group)
            spaced = reading == Reading.AS_TYPED and typed[0] == " " and typed[1] in ".,;:?!)"
            words = typed.strip() if reading == Reading.AS_TYPED else typed.strip().lower()
            pieces.append(f"{'a space + ' if spaced else ''}“{words}”")
        elif reading in (Reading.WORD, Reading.AS_TYPED):
            pieces += [_CLASS_OF_MASK[row["typed"].strip()] for row in group]
        else:
            pieces += [language.form_names.get(row["fine_tag"], "other word") for row in group]
    return " + ".join(pieces)
