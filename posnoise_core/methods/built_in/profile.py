"""What the built-in method reads in one text: its n-grams, counted once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.built_in.ngrams import Keys, Positions, keys_of
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.tokens import Tokens

Numbers = NDArray[np.float32]


class Counts(NamedTuple):
    """A sparse vector over a vocabulary of n-grams."""

    columns: Positions
    counts: Numbers
    tokens: int
    """The text's length."""

    @property
    def roots(self) -> Numbers:
        """Square roots of the rates, in which rare and common n-grams vary about alike."""
        return np.asarray(np.sqrt(self.counts / np.float32(self.tokens)))


class Profile:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self._stretches: dict[tuple[int, int], Profile] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def stretch(self, tokens: slice) -> "Profile":
        start, end, _ = tokens.indices(len(self))
        if end - start == len(self):
            return self
        if (start, end) not in self._stretches:
            self._stretches[start, end] = Profile(self.tokens[tokens])
        return self._stretches[start, end]

    @cached_property
    def passage(self) -> Passage:
        """For compression."""
        return Passage(self.tokens.text)

    def counts(self, vocabulary: Keys) -> Counts:
        keys, counts = self._ngrams
        columns = columns_of(keys, vocabulary)
        return Counts(columns[columns >= 0], counts[columns >= 0].astype(np.float32), len(self))

    @cached_property
    def _ngrams(self) -> tuple[Keys, Positions]:
        return np.unique(keys_of(self.tokens), return_counts=True)


def columns_of(keys: Keys, vocabulary: Keys) -> Positions:
    """The vocabulary is sorted. A key that it lacks gets -1."""
    columns = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    return np.where(vocabulary[columns] == keys, columns, -1)
