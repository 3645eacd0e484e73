"""What the built-in method of any model format offers to the checks and the evidence."""

from abc import abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from posnoise_core.methods.built_in.kinds import Kinds
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.built_in.segments import Lengths, SegmentPair, segment_pairs
from posnoise_core.methods.contract import Circumstances, Method, Profiles, Score
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.masked_case import LeastWords
from posnoise_core.methods.passage import Passage


class Factor(StrEnum):
    LIKENESS = "Both sides depart from the usual in the same ways"
    BALANCE = "Both sides use the same patterns at the same rates"
    RARE_OVERLAP = "Both sides have the same rare patterns"
    COMPRESSION = "One side helps to predict the other (compression)"
    ALLOWANCE = "Allowance for how unusual such texts are"
    STARTING_POINT = "Starting point: a typical stranger, at these lengths"
    KIND = "How much a difference says in this kind of text"


class Weighing(NamedTuple):
    """Of one pair of segments."""

    parts: dict[Factor, float]
    """They add up to the log10 odds."""
    novelty: float = 0.0
    kinds: Kinds | None = None


@dataclass(frozen=True, kw_only=True)
class FusedScore(Score):
    """With its workings, from which the checks and the evidence are made."""

    segment_pairs: list[SegmentPair] = field(compare=False)
    parts: dict[Factor, float] = field(compare=False)
    kinds: Kinds | None = field(compare=False)


class RatioMethod(Method[Profile]):
    """It comes fitted: `calibration.training` makes it, and `calibration.model_file` stores it."""

    name = "built-in"
    label = "Built-in ratio"
    idea = "Both sides depart from the usual in the same ways, and at the same rates."
    least_words = LeastWords(100, 200, 450)
    reads_tags = True

    @property
    @abstractmethod
    def usual_rates(self) -> tuple[Keys, Numbers]:
        """The vocabulary, and the population's rate of each of its n-grams."""

    @abstractmethod
    def weigh(self, questioned: Profile, known: Profile) -> Weighing: ...

    @abstractmethod
    def ngram_weights(self, questioned: Profile, known: Profile) -> Floats:
        """For each n-gram of the vocabulary, its part of the factors of likeness and balance."""

    def segment_pairs(self, lengths: Lengths) -> list[SegmentPair]:
        return segment_pairs(lengths)

    @staticmethod
    def profile(passage: Passage) -> Profile:
        assert passage.tokens is not None, "the Masker needs with_tags"
        return Profile(passage.tokens)

    def compare(self, profiles: Profiles[Profile], seed: int = 0) -> FusedScore:
        return self.fused(profiles.questioned, profiles.known)

    def fused(self, questioned: Profile, known: Profile) -> FusedScore:
        """The mean over the segment pairs, in log odds."""
        segments = self.segment_pairs(Lengths(len(questioned), len(known)))
        weighings = [self.weigh(questioned.stretch(q), known.stretch(k)) for q, k in segments]
        parts = {
            factor: sum(weighing.parts[factor] for weighing in weighings) / len(weighings)
            for factor in weighings[0].parts
        }
        typical = sorted(weighings, key=lambda weighing: weighing.novelty)[len(weighings) // 2]
        return FusedScore(
            1 / (1 + 10 ** -sum(parts.values())),
            circumstances=Circumstances(*segments[0].lengths, typical.novelty),
            segment_pairs=segments,
            parts=parts,
            kinds=typical.kinds,
        )
