"""The heaviest patterns, as habits that a reader can find and count in the texts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.methods.built_in import ngrams
from posnoise_core.methods.built_in.ngrams import FAMILIES, Family, Keys, Unit
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.learning import Floats, Positions
from posnoise_core.methods.tokens import Reading, Tokens

_HABITS_EACH_WAY, _PATTERNS_TRIED, _CONTEXT = 6, 400, 45
_LEAST_SHARED_USES, _LEAST_DIFFERING_USES = 2, 3
_CLASS_OF_MASK = {
    mask: f"any topic {reason.value.lower()}"
    for reason, mask in SYMBOLS.items()
    if reason not in (Reason.SYMBOL, Reason.OTHER)
}
_AS_TYPED = Family(Reading.AS_TYPED, 1)


class Line(NamedTuple):
    """One line of a concordance."""

    side: str
    text_name: str
    before: str
    match: str
    after: str


class Habit(NamedTuple):
    name: str
    counts: tuple[int, int]
    """In the questioned text and in the known texts."""
    rates: tuple[float, float, float]
    """Per 1,000 tokens: in those two, and in the population."""
    known_texts: int
    """How many of them have it."""
    lines: list[Line]
    """Every use."""


class _Pattern(NamedTuple):
    name: str
    keys: Keys
    """Several where a word is the same habit with a space before it and without."""
    search: re.Pattern[str] | None
    """What a reader would search the text for, if the pattern has no word class in it."""


class _Side:
    def __init__(self, name: str, tokens: Tokens, case: Case) -> None:
        self.tokens, self._name, self._documents = tokens, name, case.documents
        keys, first, last = ngrams.occurrences(tokens)
        numbers = tokens.rows["text_number"]
        is_in_one_text = numbers[first] == numbers[last]
        order = np.argsort(keys[is_in_one_text], kind="stable")
        self._keys: Keys = keys[is_in_one_text][order]
        self._first: Positions = first[is_in_one_text][order]
        self.texts = [case.documents[number].text for number in np.unique(numbers)]

    def counts(self, keys: Keys) -> Positions:
        first, end = (self._keys.searchsorted(keys, side) for side in ("left", "right"))
        return end - first

    def covered(self, keys: Keys, length: int) -> Positions:
        """Return a row of token positions for each use."""
        starts = zip(np.searchsorted(self._keys, keys), self.counts(keys), strict=True)
        first = np.concatenate([self._first[start : start + count] for start, count in starts])
        return np.sort(first)[:, None] + np.arange(length)

    def lines(self, covered: Positions) -> Iterator[Line]:
        for rows in self.tokens.rows[covered]:
            start, end, document = (
                rows["start"][0],
                rows["end"][-1],
                self._documents[rows["text_number"][0]],
            )
            text = document.text
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            yield Line(self._name, document.name, before, text[start:end], after)


def habits(
    case: Case, tokens: Sequence[Tokens], weights: Floats, scorer: Scorer, language: Language
) -> tuple[list[Habit], list[Habit]]:
    """Return the habits for the candidate and against. `weights` has each n-gram's part."""
    sides = [_Side(n, own, case) for n, own in zip(("Questioned", "Known"), tokens, strict=True)]
    vocabulary, usual_rates = scorer.usual_rates
    families = ngrams.family_of(vocabulary)
    is_nameable = np.array(list(map(_is_nameable, FAMILIES)))[families]
    counts = np.array([side.counts(vocabulary) for side in sides])
    taken, names = [np.zeros(len(side.tokens), bool) for side in sides], set[str]()

    def habit(column: int, sign: int) -> Habit | None:
        """Return the habit, or None if it is not plain or mostly repeats an earlier one."""
        family, side = FAMILIES[families[column]], sides[int(not counts[0, column])]
        example = side.tokens.rows[side.covered(vocabulary[[column]], family.length)[0]]
        pattern = _pattern(Tokens(example), family, language)
        if not pattern or pattern.name in names:
            return None
        covered = [side.covered(pattern.keys, family.length) for side in sides]
        columns = ngrams.columns_of(pattern.keys, vocabulary)
        own_counts, usual = (
            np.array(list(map(len, covered))),
            usual_rates[columns[columns >= 0]].sum(),
        )
        repeats = [seen[places].any(axis=1) for seen, places in zip(taken, covered, strict=True)]
        is_nested = any(pattern.name in name or name in pattern.name for name in names)
        if (
            is_nested
            or np.concatenate(repeats).mean() > 0.5
            or not _is_plain(own_counts, sides, usual, sign)
        ):
            return None
        if not _agrees_with_search(pattern, sides, own_counts):
            return None
        names.add(pattern.name)
        for seen, places in zip(taken, covered, strict=True):
            seen[places] = True
        rates = 1000 * own_counts / [len(side.tokens) for side in sides]
        return Habit(
            pattern.name,
            (len(covered[0]), len(covered[1])),
            (float(rates[0]), float(rates[1]), float(1000 * usual)),
            len(set(sides[1].tokens.rows["text_number"][covered[1][:, 0]].tolist())),
            [line for s, places in zip(sides, covered, strict=True) for line in s.lines(places)],
        )

    def heaviest(sign: int) -> list[Habit]:
        is_plain = _is_plain(counts, sides, usual_rates, sign)
        columns = np.flatnonzero(is_nameable & is_plain & (sign * weights > 0))
        listed: list[Habit] = []
        for column in columns[np.argsort(-sign * weights[columns], kind="stable")][
            :_PATTERNS_TRIED
        ]:
            if len(listed) < _HABITS_EACH_WAY:
                listed += filter(None, [habit(column, sign)])
        return listed

    return heaviest(1), heaviest(-1)


def _is_nameable(family: Family) -> bool:
    is_of_words = isinstance(family.unit, Reading) and family.unit != Reading.AS_TYPED
    return is_of_words or family == _AS_TYPED


def _is_plain(
    counts: np.ndarray, sides: Sequence[_Side], usual: np.ndarray, sign: int
) -> np.ndarray:
    """Tell whether it shows in the rates: both well above the usual, or well apart."""
    lengths = np.array([len(side.tokens) for side in sides])
    low, high = np.sort((counts.T / lengths).T, axis=0)
    if sign > 0:
        is_shared = counts.min(axis=0) >= _LEAST_SHARED_USES
        return np.asarray(is_shared & (low > 1.5 * usual) & (high <= 3 * low))
    # A short text lacks most things by chance.
    is_missed = (high - low) * lengths.min() >= _LEAST_SHARED_USES
    most = np.where(counts[0] / lengths[0] == high, counts[0], counts[1])
    return np.asarray((most >= _LEAST_DIFFERING_USES) & is_missed & (high > 2 * low))


def _agrees_with_search(pattern: _Pattern, sides: Sequence[_Side], counts: Positions) -> bool:
    """Tell whether a reader would count the same. The tagger also finds "do" in "don't"."""
    search = pattern.search
    return not search or all(
        sum(len(search.findall(text)) for text in side.texts) == count
        for side, count in zip(sides, counts, strict=True)
    )


def _pattern(example: Tokens, family: Family, language: Language) -> _Pattern | None:
    rows, keys = example.rows, ngrams.keys_in(family, example)
    words = [typed.strip() for typed in rows["typed"]]
    if family != _AS_TYPED:
        is_literal = rows["kept"].all() and family.unit != Reading.FORM
        name = _name(rows, family.unit, language)
        search = re.compile(_wording(words), re.IGNORECASE) if is_literal else None
        return _Pattern(name, keys, search) if name else None
    (word,) = words
    if word in ".,;:?!)" and rows["typed"][0] != word:
        return _Pattern(f"a space before “{word}”", keys, re.compile(f" {re.escape(word)}"))
    if not rows["kept"][0] or not (word.istitle() or word == "i") or word == "I":
        return None
    both = [ngrams.keys_in(family, example.retyped([typed])) for typed in (word, f" {word}")]
    name = f"“{word}” {'with' if word.istitle() else 'without'} a capital"
    return _Pattern(name, np.concatenate(both), re.compile(_wording(words)))


def _wording(words: Sequence[str]) -> str:
    """Return a pattern of whole words with any spacing. A sign between digits does not count."""
    parts = [re.escape(words[0])]
    for before, word in pairwise(words):
        is_apart = before[-1].isalnum() and word[0].isalnum() and not word.lower().startswith("n'")
        parts += [" " if is_apart else " ?", re.escape(word)]
    opens = r"(?<!\w)" if words[0][0].isalnum() else r"(?!(?<=\d).\d)"
    closes = r"(?!\w)" if words[-1][-1].isalnum() else ""
    return f"(?={opens}{''.join(parts)}{closes})"


def _name(rows: np.ndarray, reading: Reading | Unit, language: Language) -> str | None:
    """Name kept words in quotes and the others by their class: “of the” + plural noun."""
    pieces: list[str | None] = []
    for is_literal, group in groupby(rows, lambda row: row["kept"] and reading != Reading.FORM):
        if is_literal:
            words = "".join(row["typed"] for row in group).strip().lower()
            pieces.append("“" + re.sub(r"\bi\b", "I", words) + "”")
        elif reading == Reading.WORD:
            pieces += [_CLASS_OF_MASK.get(row["typed"].strip()) for row in group]
        else:
            forms = (language.name_of_form(row["fine_tag"]) for row in group)
            prefix = "topic " if reading == Reading.WORD_OR_FORM else ""
            pieces += [form and prefix + form for form in forms]
    return None if None in pieces else " + ".join(filter(None, pieces))
