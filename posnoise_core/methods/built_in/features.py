"""What the scorer keeps of one text. It is small, so a whole class fits into memory."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.built_in import capitals
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.learning import Floats


class Segment(NamedTuple):
    """A stretch of text against one background. `Measures` explains the numbers."""

    scored: NDArray[np.uint16]
    counts: NDArray[np.uint16]
    """How often each of the `scored` n-grams occurs."""
    rare_ngrams: Keys
    tokens: int
    spread: float
    rarity: float
    self_likeness: float = 0.0
    several_texts: float = 0.0
    with_usual_capitals: "Segment | None" = None
    """The same with ordinary capitals, if the text is all in lower case or all in capitals."""

    @classmethod
    def of(cls, profile: Profile, background: Background, *, is_known: bool) -> "Segment":
        segment = cls._as_written(profile, background, is_known=is_known)
        if not capitals.are_imposed(profile):
            return segment
        restored = cls._as_written(
            capitals.restored(profile, background), background, is_known=is_known
        )
        return segment._replace(with_usual_capitals=restored)

    def dense_counts(self, background: Background) -> Numbers:
        counts = np.zeros(len(background.scored), np.float32)
        counts[self.scored] = self.counts
        return counts

    @classmethod
    def _as_written(cls, profile: Profile, background: Background, *, is_known: bool) -> "Segment":
        parts = [
            one.counts(background.vocabulary)
            for one in (profile, *(profile.halves if is_known else ()))
        ]
        counts = np.array(list(map(background.scored_counts, parts)))
        departures, _ = background.departures(counts, np.array([one.tokens for one in parts], "f4"))
        (used,) = counts[0].nonzero()
        return cls(
            used.astype(np.uint16),
            counts[0, used].astype(np.uint16),
            parts[0].others,
            len(profile),
            float(np.log(departures[0] ** 2 @ background.chance_variance)),
            float(np.log((len(parts[0].others) + 1) / len(profile))),
            float(departures[1] @ departures[2]) if is_known else 0.0,
            _share_from_other_texts(profile) if is_known else 0.0,
        )


class TextFeatures(NamedTuple):
    """The vectors from which all of a text's pairs are scored."""

    segments: tuple[Segment, ...]
    """One, unless the text is longer than any in the training."""
    position: Floats
    """Its place among the genres, as the `KindGauge` sees them."""
    writer: int = -1
    """Equal for one person's texts, where the same people also serve as the other writers."""

    @property
    def tokens(self) -> int:
        return self.segments[0].tokens


def _share_from_other_texts(profile: Profile) -> float:
    """Return the share of the first half that is not matched by the same text in the second."""
    numbers = profile.tokens.rows["text_number"]
    first, second = (
        np.bincount(half, minlength=numbers.max() + 1) for half in np.array_split(numbers, 2)
    )
    return float(1 - np.minimum(first, second).sum() / max(1, second.sum()))
