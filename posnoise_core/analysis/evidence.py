"""What in the texts moved the ratio: by token, and as habits in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis.verdict import Comparison, Turn
from posnoise_core.calibration.model import Model
from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.methods.built_in import ngrams
from posnoise_core.methods.built_in.background import columns_of
from posnoise_core.methods.built_in.fusion import BALANCE, COMPRESSION, CONSTANT, LIKENESS, RARITY
from posnoise_core.methods.built_in.measures import balance_terms
from posnoise_core.methods.built_in.ngrams import Positions, Tokens
from posnoise_core.methods.learning import Floats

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
    model, turns = comparison.model, comparison.turns
    by_gram, by_token = np.zeros(len(model.background.mean)), np.zeros(len(comparison.questioned))
    read = np.zeros(len(comparison.questioned), bool)
    for turn in turns:
        weights = gram_weights(turn, model) / len(turns)
        by_gram += weights
        by_token[turn.questioned] += _spread(weights, comparison.questioned[turn.questioned], model)
        read[turn.questioned] = True
    sides = [_Side(name, tokens, case, model) for name, tokens in _named(comparison)]
    return Evidence(
        _parts(comparison),
        list(_shading(case.questioned.text, comparison.questioned, by_token, read)),
        *(list(_habits(by_gram, sign, sides, model, language)) for sign in (1, -1)),
    )


def gram_weights(turn: Turn, model: Model) -> Floats:
    """Each n-gram's part of the likeness and balance terms. Compression cannot be divided so."""
    fusion, background, scores = model.fusion, model.background, turn.scores
    excess = fusion.excess(scores)
    slopes = fusion.parts(scores)[:2] / np.where(excess == 0, 1, excess)[:2]
    products = background.departure(turn.pair.questioned) * background.departure(turn.pair.known)
    weights = np.asarray(slopes[LIKENESS] * products, float)
    columns, matched, possible = balance_terms(turn.pair, background)
    of_strangers = scores.balance - excess[BALANCE]
    weights[columns] += slopes[BALANCE] * (matched - of_strangers * possible) / possible.sum()
    return weights


def _named(comparison: Comparison) -> list[tuple[str, Tokens]]:
    return [("Questioned", comparison.questioned), ("Known", comparison.known)]


def _parts(comparison: Comparison) -> dict[str, float]:
    terms = comparison.model.fusion.parts([turn.scores for turn in comparison.turns]).mean(axis=0)
    return {
        "Both sides depart from the usual in the same ways": terms[LIKENESS],
        "Both sides use the same patterns at the same rates": terms[BALANCE],
        "One side helps to predict the other (compression)": terms[COMPRESSION],
        "Allowance for how unusual the questioned text is": terms[RARITY],
        "Starting point: a typical stranger, at these lengths": terms[CONSTANT:-1].sum(),
        "Discount for an unfamiliar kind of text": terms[-1],
    }


def _spread(weights: Floats, tokens: Tokens, model: Model) -> Floats:
    """An n-gram's weight is shared by its occurrences, and theirs by their tokens."""
    keys, first, last = tokens.grams()
    columns = columns_of(keys, model.background.vocabulary)
    columns, first, last = (array[columns >= 0] for array in (columns, first, last))
    each = weights[columns] / np.bincount(columns)[columns] / (last - first + 1)
    size = len(tokens) + 1
    return np.cumsum(np.bincount(first, each, size) - np.bincount(last + 1, each, size))[:-1]


def _shading(
    text: str, tokens: Tokens, weights: Floats, read: np.ndarray
) -> Iterator[tuple[str, int]]:
    marks = np.quantile(np.abs(weights[read]), [0.6, 0.88])
    levels = np.searchsorted(marks, np.abs(weights)) * np.sign(weights).astype(int)
    places, position = tokens.rows["place"], 0
    for (level, is_read), group in groupby(range(len(tokens)), lambda at: (levels[at], read[at])):
        run = list(group)
        start, end = places[run[0], 1], places[run[-1], 2]
        yield text[position:start], 0
        yield (text[start:end], int(level)) if is_read else ("[…]", 0)
        position = end


class _Side:
    """Where each n-gram of the vocabulary occurs on one side of the case."""

    def __init__(self, name: str, tokens: Tokens, case: Case, model: Model) -> None:
        self.tokens, self._name, self._documents = tokens, name, case.documents
        keys, self._first, _ = tokens.grams()
        self._columns = columns_of(keys, model.background.vocabulary)
        known = self._columns[self._columns >= 0]
        self.counts = np.bincount(known, minlength=len(model.background.vocabulary))

    def covered(self, column: int, length: int) -> Positions:
        """A row of token positions for each occurrence."""
        return self._first[self._columns == column, None] + np.arange(length)

    def lines(self, covered: Positions) -> Iterator[Line]:
        for places in self.tokens.rows["place"][covered[:_LINES_EACH_SIDE]]:
            (number, start, _), (last_number, _, end) = places[0], places[-1]
            if number == last_number:
                name, text = self._documents[number].name, self._documents[number].text
                before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                yield Line(self._name, name, before, text[start:end], after)


def _habits(
    weights: Floats, sign: int, sides: list[_Side], model: Model, language: Language
) -> Iterator[Habit]:
    """The heaviest first. One that mostly repeats the tokens of an earlier one is passed over."""
    readings, lengths = np.array(ngrams.FAMILIES)[ngrams.family_of(model.background.vocabulary)].T
    rates = np.array([*(s.counts / len(s.tokens) for s in sides), model.background.rates]) * 1000
    low, high = np.sort(rates[:2], axis=0)
    # Only what a reader can check in the rates: both well above the usual, or well apart.
    plain = (low > 1.5 * rates[2]) & (high <= 3 * low) if sign > 0 else high > 2 * low
    usable = (sides[0].counts + sides[1].counts >= _LEAST_USES) & (readings != ngrams.CHARACTERS)
    columns = np.flatnonzero(usable & plain & (sign * weights > 0))
    taken, names = [np.zeros(len(side.tokens), bool) for side in sides], set()
    for column in columns[np.argsort(-sign * weights[columns], kind="stable")][:100].tolist():
        covered = [side.covered(column, lengths[column]) for side in sides]
        repeats = [seen[places].any(axis=1) for seen, places in zip(taken, covered, strict=True)]
        side = int(not len(covered[0]))
        name = _name(sides[side].tokens.rows[covered[side][0]], readings[column], language)
        if name in names or np.concatenate(repeats).mean() > 0.5:
            continue
        names.add(name)
        for seen, places in zip(taken, covered, strict=True):
            seen[places] = True
        lines = [line for s, places in zip(sides, covered, strict=True) for line in s.lines(places)]
        yield Habit(name, float(weights[column]), tuple(rates[:, column].tolist()), lines)
        if len(names) == _HABITS_EACH_WAY:
            return


def _name(rows: np.ndarray, reading: int, language: Language) -> str:
    """Kept words in quotes and the others by their class, such as: “of the” + plural noun."""
    pieces = []
    for is_literal, group in groupby(rows, lambda row: row["kept"] and reading != ngrams.FORM):
        if is_literal:
            typed = "".join(row["typed"] for row in group)
            spaced = reading == ngrams.AS_TYPED and typed[0] == " " and typed[1] in ".,;:?!)"
            words = typed.strip() if reading == ngrams.AS_TYPED else typed.strip().lower()
            pieces.append(f"{'a space + ' if spaced else ''}“{words}”")
        elif reading in (ngrams.WORD, ngrams.AS_TYPED):
            pieces += [_CLASS_OF_MASK[row["typed"].strip()] for row in group]
        else:
            pieces += [language.form_names.get(row["form"], "other word") for row in group]
    return " + ".join(pieces)
