"""What the built-in method reads in one text: its n-grams, counted once."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.built_in.ngrams import Keys, columns_of, keys_of
from posnoise_core.methods.learning import Positions
from posnoise_core.methods.tokens import Tokens

Numbers = NDArray[np.float32]


class Counts(NamedTuple):
    """A sparse vector over a vocabulary of n-grams."""

    columns: Positions
    counts: Numbers
    tokens: int
    """The text's length."""
    others: Keys
    """The text's n-grams that the vocabulary lacks, sorted."""

    @property
    def rates(self) -> Numbers:
        return self.counts / np.float32(self.tokens)

    @property
    def roots(self) -> Numbers:
        """Square roots of the rates, in which rare and common n-grams vary about alike."""
        return np.asarray(np.sqrt(self.rates))


class Profile:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self._stretches: dict[tuple[int, int], Profile] = {}
        self.derived: dict[object, Any] = {}
        """What a scorer has made of the text, kept for as long as the text is."""

    def __len__(self) -> int:
        return len(self.tokens)

    def stretch(self, tokens: slice) -> "Profile":
        start, end, _ = tokens.indices(len(self))
        if end - start == len(self):
            return self
        if (start, end) not in self._stretches:
            self._stretches[start, end] = Profile(self.tokens[tokens])
        return self._stretches[start, end]

    @property
    def halves(self) -> tuple["Profile", "Profile"]:
        return self.stretch(slice(len(self) // 2)), self.stretch(slice(len(self) // 2, None))

    @cached_property
    def capitalised_share(self) -> float:
        """The share of the kept words that have a capital. The masks show none."""
        words = self.tokens.rows["typed"][self.tokens.rows["kept"]]
        cased = [word for word in words if word.lower() != word.upper()]
        return sum(not word.islower() for word in cased) / max(1, len(cased))

    def counts(self, vocabulary: Keys) -> Counts:
        keys, counts = self._ngrams
        columns = columns_of(keys, vocabulary)
        has = columns >= 0
        return Counts(columns[has], counts[has].astype(np.float32), len(self), keys[~has])

    @cached_property
    def _ngrams(self) -> tuple[Keys, Positions]:
        return np.unique(keys_of(self.tokens), return_counts=True)
