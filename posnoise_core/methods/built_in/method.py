"""The built-in method under the contract: count n-grams, measure each segment pair, fuse."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.measures import CountedPair, Measures, counted_pair, measure
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.contract import Method, Profiles, Score
from posnoise_core.methods.masked_case import LeastWords
from posnoise_core.methods.passage import Passage

_MOST_SEGMENT_PAIRS = 12


class Lengths(NamedTuple):
    """In tokens."""

    questioned: int
    known: int


# The longest texts that it was fitted on. Longer ones are compared in segments.
MOST_TOKENS = Lengths(1100, 2600)


class SegmentPair(NamedTuple):
    questioned: slice
    known: slice

    @property
    def lengths(self) -> Lengths:
        return Lengths(*(side.stop - side.start for side in self))


@dataclass(frozen=True, kw_only=True)
class FusedScore(Score):
    """With its workings, from which the checks and the evidence are made."""

    segment_pairs: list[SegmentPair] = field(compare=False)
    counted_pairs: list[CountedPair] = field(compare=False)
    measures: Measures = field(compare=False)


@dataclass(frozen=True, eq=False)
class BuiltIn(Method[Profile]):
    """It comes fitted: `calibration.training` makes it, and `calibration.model_file` stores it."""

    name = "built-in"
    label = "Built-in ratio"
    idea = "Both sides depart from the usual in the same ways, and at the same rates."
    least_words = LeastWords(100, 200, 450)
    reads_tags = True

    background: Background
    fusion: Fusion

    @staticmethod
    def profile(passage: Passage) -> Profile:
        assert passage.tokens is not None, "the Masker needs with_tags"
        return Profile(passage.tokens)

    def compare(self, profiles: Profiles[Profile], seed: int = 0) -> FusedScore:
        return self.fused(profiles.questioned, profiles.known)

    def fused(self, questioned: Profile, known: Profile) -> FusedScore:
        """The mean over the segment pairs, in log odds."""
        vocabulary = self.background.vocabulary
        segments = segment_pairs(Lengths(len(questioned), len(known)))
        counted = [
            counted_pair(questioned.stretch(pair.questioned), known.stretch(pair.known), vocabulary)
            for pair in segments
        ]
        measures = measure(counted, self.background)
        odds = 10 ** float(self.fusion.log10_odds(measures).mean())
        return FusedScore(
            odds / (1 + odds), segment_pairs=segments, counted_pairs=counted, measures=measures
        )

    @property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr(self.fusion).encode())
        for name in self.background.__dataclass_fields__:
            digest.update(np.ascontiguousarray(getattr(self.background, name)).data)
        return digest.hexdigest()


def segment_pairs(lengths: Lengths, most: Lengths = MOST_TOKENS) -> list[SegmentPair]:
    """Each side is cut into equal segments of at most `most`. The pairs spread evenly over both."""
    segments = [-(-size // limit) for size, limit in zip(lengths, most, strict=True)]
    pairs = min(_MOST_SEGMENT_PAIRS, max(segments))

    def segment(pair: int, size: int, among: int) -> slice:
        at = pair * among // pairs
        return slice(at * size // among, (at + 1) * size // among)

    return [
        SegmentPair(*(segment(pair, *side) for side in zip(lengths, segments, strict=True)))
        for pair in range(pairs)
    ]
