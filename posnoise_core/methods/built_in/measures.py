"""The measures of a questioned and a known text, against a background."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in import capitals
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.learning import Floats, Labels, Positions

_TINY = 1e-12


class Measures(NamedTuple):
    """Each field has an entry for each pair of texts."""

    likeness: Floats
    """The sum of the products of the two departures, over the root of their summed squares.

    Many small agreements make it large. A few large ones, as a shared genre gives, do not.
    """
    personal_likeness: Floats
    """The departures' cosine, among the n-grams that vary least between genres."""
    balance: Floats
    """How evenly the two sides use each n-gram, from 0 to 1. No usual rate enters it."""
    personal_balance: Floats
    rare_overlap: Floats
    """The root of the share of rare n-grams that the sides have in common."""
    self_likeness: Floats
    """The cosine of the known text's halves. In a kind that the background lacks, it is high."""
    spread: Floats
    """How much the two departures lie in n-grams where any stranger's may be large."""
    rarity: Floats
    """How many rare n-grams the two sides have."""
    known_spread: Floats
    known_rarity: Floats
    known_fit: Floats
    """How well the known text fits the nearest kind of text."""
    known_kind: Floats
    """That kind, as `Background.kinds` numbers it."""
    kind_distance: Floats
    """Between the two sides' places among the kinds of text."""
    questioned_tokens: Floats
    known_tokens: Floats

    @classmethod
    def join(cls, parts: Sequence["Measures"]) -> "Measures":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def against(
        cls, known: Profile, texts: Sequence[Profile], background: Background
    ) -> "Measures":
        """Measure each of the questioned `texts` against one known text."""
        side = Side(known, background)
        return cls.join([Pair(Side(text, background), side).measures for text in texts])

    def of(self, pairs: Labels | Positions) -> "Measures":
        return Measures(*(column[pairs] for column in self))


class Side:
    """One text against one background. It can be set against many others."""

    def __init__(self, profile: Profile, background: Background) -> None:
        self.profile, self.background, self.tokens = profile, background, len(profile)
        counted = profile.counts(background.vocabulary)
        self.counts, self.rare_ngrams = background.scored_counts(counted), counted.others
        self.departure, self.place = background.departure(self.counts, self.tokens)
        self.spread = np.log(self.departure**2 @ background.chance_variance)
        self.rarity = np.log((len(self.rare_ngrams) + 1) / self.tokens)

    @cached_property
    def self_likeness(self) -> float:
        first, second = (Side(half, self.background) for half in self.profile.halves)
        return float(first.departure @ second.departure)

    @cached_property
    def with_usual_capitals(self) -> "Side":
        return Side(capitals.restored(self.profile, self.background), self.background)


class Pair:
    def __init__(self, questioned: Side, known: Side) -> None:
        self.has_imposed_capitals = capitals.are_imposed(questioned.profile, known.profile)
        if self.has_imposed_capitals:
            questioned, known = questioned.with_usual_capitals, known.with_usual_capitals
        self.questioned, self.known, self._background = questioned, known, known.background

    @cached_property
    def measures(self) -> Measures:
        questioned, known, background = self.questioned, self.known, self._background
        shared = np.intersect1d(questioned.rare_ngrams, known.rare_ngrams, assume_unique=True)
        most_shared = np.sqrt(len(questioned.rare_ngrams) * len(known.rare_ngrams))
        fits = background.kind_fits(known.place)
        values = {
            **{name: terms.sum() for name, terms in self.likeness_terms.items()},
            **{name: matched.sum() for name, (matched, _) in self.balance_terms.items()},
            "rare_overlap": np.sqrt(len(shared) / max(1, most_shared)),
            "self_likeness": known.self_likeness,
            "spread": questioned.spread + known.spread,
            "rarity": questioned.rarity + known.rarity,
            "known_spread": known.spread,
            "known_rarity": known.rarity,
            "known_fit": fits.max(),
            "known_kind": background.kinds[fits.argmax()],
            "kind_distance": np.log(np.linalg.norm(questioned.place - known.place) + _TINY),
            "questioned_tokens": questioned.tokens,
            "known_tokens": known.tokens,
        }
        return Measures(**{name: np.array([value], float) for name, value in values.items()})

    @cached_property
    def likeness_terms(self) -> dict[str, Numbers]:
        """For each likeness, every scored n-gram's part of it."""
        left, right = self.questioned.departure, self.known.departure
        products, personal = left * right, self._background.personal_ngrams
        norms = np.linalg.norm(left[personal]) * np.linalg.norm(right[personal])
        return {
            "likeness": products / np.linalg.norm(products),
            "personal_likeness": _only(personal, products) / norms,
        }

    @cached_property
    def balance_terms(self) -> dict[str, tuple[Numbers, Numbers]]:
        """For each balance, every scored n-gram's part of it, and its part at equal rates.

        An n-gram that occurs twice or more scores its smaller rate over its larger. It counts
        with its author weight, times the root of the larger rate.
        """
        questioned, known, background = self.questioned, self.known, self._background
        left, right = (side.counts / np.float32(side.tokens) for side in (questioned, known))
        larger = np.maximum(left, right) + np.float32(_TINY)
        possible = background.author_weights * np.sqrt(larger)
        possible *= questioned.counts + known.counts >= 2
        evenness = np.minimum(left, right) / larger
        among = {
            "balance": possible,
            "personal_balance": _only(background.personal_ngrams, possible),
        }
        shares = {name: part / np.float32(part.sum() + _TINY) for name, part in among.items()}
        return {name: (share * evenness, share) for name, share in shares.items()}


def _only(ngrams: slice, values: Numbers) -> Numbers:
    kept = np.zeros_like(values)
    kept[ngrams] = values[ngrams]
    return kept
