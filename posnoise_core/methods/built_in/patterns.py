"""N-grams as patterns that a reader can name, find and count in the texts."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Document
from posnoise_core.languages import Language
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.methods.built_in import ngrams
from posnoise_core.methods.built_in.ngrams import FAMILIES, Family, Keys, Unit
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.learning import Positions
from posnoise_core.methods.tokens import Reading, Tokens

_CONTEXT = 45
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

    @classmethod
    def of(cls, side: str, document: Document, start: int, end: int) -> "Line":
        text = document.text
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        return cls(side, document.name, before, text[start:end], after)


class _Pattern(NamedTuple):
    name: str
    keys: Keys
    """Several where a word is the same habit with a space before it and without."""
    search: re.Pattern[str] | None
    """What a reader would search the text for, if the pattern has no word class in it."""


class SideIndex:
    """Where each n-gram stands in one side of a case."""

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

    def texts_with(self, covered: Positions) -> int:
        return len(np.unique(self.tokens.rows["text_number"][covered[:, 0]]))

    def lines(self, covered: Positions) -> Iterator[Line]:
        for rows in self.tokens.rows[covered]:
            document = self._documents[rows["text_number"][0]]
            yield Line.of(self._name, document, rows["start"][0], rows["end"][-1])


class Found(NamedTuple):
    name: str
    covered: list[Positions]
    """For each side, a row of token positions for each use."""
    usual_rate: float

    @property
    def counts(self) -> list[int]:
        return list(map(len, self.covered))


class Picker:
    """Takes patterns one by one, and passes over those that mostly repeat an earlier one."""

    def __init__(self, sides: Sequence[SideIndex], scorer: Scorer, language: Language) -> None:
        self._sides, self._language = sides, language
        self._vocabulary, self.usual_rates = scorer.usual_rates
        self._families = ngrams.family_of(self._vocabulary)
        self.is_nameable = np.array(list(map(_is_nameable, FAMILIES)))[self._families]
        self.counts = np.array([side.counts(self._vocabulary) for side in sides])
        self.lengths = np.array([len(side.tokens) for side in sides])
        self._taken, self._names = [np.zeros(size, bool) for size in self.lengths], set[str]()

    def take(self, columns: Positions, most: int, holds: Callable[[Found], bool]) -> list[Found]:
        """Return the first of these n-grams that can be named, and of which `holds` is true."""
        taken: list[Found] = []
        for column in columns.tolist():
            if len(taken) < most and (found := self._new(column)) and holds(found):
                taken.append(found)
                self._names.add(found.name)
                for seen, places in zip(self._taken, found.covered, strict=True):
                    seen[places] = True
        return taken

    def _new(self, column: int) -> Found | None:
        family, sides = FAMILIES[self._families[column]], self._sides
        side = sides[int(self.counts[:, column].nonzero()[0][0])]
        example = side.tokens.rows[side.covered(self._vocabulary[[column]], family.length)[0]]
        pattern = _pattern(Tokens(example), family, self._language)
        if not pattern or any(pattern.name in name or name in pattern.name for name in self._names):
            return None
        covered = [side.covered(pattern.keys, family.length) for side in sides]
        repeats = [seen[at].any(axis=1) for seen, at in zip(self._taken, covered, strict=True)]
        columns = ngrams.columns_of(pattern.keys, self._vocabulary)
        found = Found(pattern.name, covered, float(self.usual_rates[columns[columns >= 0]].sum()))
        is_new = np.concatenate(repeats).mean() <= 0.5
        return found if is_new and _agrees_with_search(pattern, sides, found.counts) else None


def _is_nameable(family: Family) -> bool:
    is_of_words = isinstance(family.unit, Reading) and family.unit != Reading.AS_TYPED
    return is_of_words or family == _AS_TYPED


def _agrees_with_search(
    pattern: _Pattern, sides: Sequence[SideIndex], counts: Sequence[int]
) -> bool:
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
