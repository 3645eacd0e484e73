"""The measures of a questioned and a known stretch of text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.ngrams import Keys, Positions
from posnoise_core.methods.built_in.profile import Counts, Numbers, Profile
from posnoise_core.methods.compression import cbc
from posnoise_core.methods.learning import Floats, Labels


class CountedPair(NamedTuple):
    """All that can be worked out without a background."""

    questioned: Counts
    known: Counts
    known_halves: tuple[Counts, Counts]
    compression: float


class Measures(NamedTuple):
    """Each field has an entry for each pair. The first three are higher for one author."""

    likeness: Floats
    """The cosine of the two sides' departures from the background."""
    balance: Floats
    """How evenly the two sides use each n-gram, from 0 to 1. It holds in any genre."""
    compression: Floats
    """1 minus the compression-based cosine. It too holds in any genre."""
    rarity: Floats
    """How far the questioned text departs from the background."""
    self_likeness: Floats
    """The likeness of the known text's two halves."""
    questioned_tokens: Floats
    known_tokens: Floats

    @classmethod
    def join(cls, parts: Sequence["Measures"]) -> "Measures":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def of(self, pairs: Labels | Positions) -> "Measures":
        return Measures(*(column[pairs] for column in self))


class BalanceTerms(NamedTuple):
    """For each n-gram that occurs twice or more. Balance is sum(matched) / sum(possible)."""

    columns: Positions
    matched: Numbers
    """`possible`, times the smaller of the two sides' rates over the larger."""
    possible: Numbers
    """The n-gram's author weight, times the square root of the larger rate."""


def counted_pair(questioned: Profile, known: Profile, vocabulary: Keys) -> CountedPair:
    middle = len(known) // 2
    first, second = known.stretch(slice(middle)), known.stretch(slice(middle, None))
    return CountedPair(
        questioned.counts(vocabulary),
        known.counts(vocabulary),
        (first.counts(vocabulary), second.counts(vocabulary)),
        1 - cbc(questioned.passage, known.passage),
    )


def measure(pairs: Sequence[CountedPair], background: Background) -> Measures:
    likenesses = [background.likeness(pair.questioned, pair.known) for pair in pairs]
    balances = (balance_terms(pair, background) for pair in pairs)
    return Measures(
        likeness=np.array([likeness.cosine for likeness in likenesses]),
        balance=np.array([b.matched.sum() / max(b.possible.sum(), 1e-9) for b in balances], float),
        compression=np.array([pair.compression for pair in pairs]),
        rarity=np.array([likeness.rarity for likeness in likenesses]),
        self_likeness=np.array([background.likeness(*p.known_halves).cosine for p in pairs]),
        questioned_tokens=np.array([pair.questioned.tokens for pair in pairs], float),
        known_tokens=np.array([pair.known.tokens for pair in pairs], float),
    )


def balance_terms(pair: CountedPair, background: Background) -> BalanceTerms:
    questioned, known = np.zeros((2, len(background.vocabulary)), np.float32)
    questioned[pair.questioned.columns] = pair.questioned.counts
    known[pair.known.columns] = pair.known.counts
    columns = np.flatnonzero(questioned + known >= 2)
    left = questioned[columns] / np.float32(pair.questioned.tokens)
    right = known[columns] / np.float32(pair.known.tokens)
    larger = np.maximum(left, right)
    possible = background.author_weights[columns] * np.sqrt(larger)
    return BalanceTerms(columns, possible * np.minimum(left, right) / larger, possible)
