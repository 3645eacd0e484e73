"""The built-in method: count n-grams, measure the two sides against a background, fuse."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import POPULATION_KIND, Background
from posnoise_core.methods.built_in.cohort import TextFeatures
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.kinds import KindGauge, Kinds
from posnoise_core.methods.built_in.measures import Pair, Side
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.built_in.segments import SegmentPair, segment_pairs
from posnoise_core.methods.contract import Circumstances, Lengths, Method, Profiles, Score
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.masked_case import LeastWords
from posnoise_core.methods.passage import Passage


class Factor(StrEnum):
    LIKENESS = "Both sides depart from the usual in the same ways"
    BALANCE = "Both sides use the same patterns at the same rates"
    RARE_OVERLAP = "Both sides have the same rare patterns"
    ALLOWANCE = "Allowance for how unusual such texts are"
    STARTING_POINT = "Starting point: a typical stranger, at these lengths"
    KIND = "How much a difference says in this kind of text"


class Weighing(NamedTuple):
    """The score of one pair of segments."""

    parts: dict[str, float]
    """By `Factor`. They add up to the log10 odds."""
    novelty: float = 0.0
    kinds: Kinds | None = None


@dataclass(frozen=True, kw_only=True)
class FusedScore(Score):
    """A score with its workings, from which the checks and the evidence are made."""

    segment_pairs: list[SegmentPair] = field(compare=False)
    parts: dict[str, float] = field(compare=False)
    kinds: Kinds | None = field(compare=False)


@dataclass(frozen=True, eq=False)
class BuiltIn(Method[Profile]):
    """It comes fitted: `calibration.training` makes it, and `calibration.model_file` stores it."""

    name = "built-in"
    label = "Built-in ratio"
    idea = "Both sides depart from the usual in the same ways, and at the same rates."
    least_words = LeastWords(100, 200, 450)
    reads_tags = True
    can_adapt: ClassVar[bool] = True

    background: Background
    fusion: Fusion
    gauge: KindGauge

    @property
    def usual_rates(self) -> tuple[Keys, Numbers]:
        """The vocabulary, and the population's rate of each of its n-grams."""
        return self.background.vocabulary, self.background.rates

    def segment_pairs(self, lengths: Lengths) -> list[SegmentPair]:
        return segment_pairs(lengths)

    @staticmethod
    def profile(passage: Passage) -> Profile:
        assert passage.tokens is not None, "the Masker needs with_tags"
        return Profile(passage.tokens)

    def compare(self, profiles: Profiles[Profile], seed: int = 0) -> FusedScore:
        return self.fused(profiles.questioned, profiles.known)

    def fused(self, questioned: Profile, known: Profile) -> FusedScore:
        """Score two texts: the mean log odds of their pairs of segments."""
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

    def features(self, profile: Profile) -> TextFeatures:
        return TextFeatures.of(profile, self.background)

    def beside(self, others: Sequence[Profile]) -> "BuiltIn":
        """Return the method for which what these texts share no longer counts as likeness."""
        counts = [profile.counts(self.background.vocabulary) for profile in others]
        return replace(self, background=self.background.with_kind(counts, POPULATION_KIND))

    def weigh(self, questioned: Profile, known: Profile) -> Weighing:
        pair = self._pair(questioned, known)
        part, excess = (
            self.fusion.contributions(pair.measures),
            self.fusion.strangers.excess(pair.measures),
        )
        parts = {
            Factor.LIKENESS: part.likeness + part.personal_likeness,
            Factor.BALANCE: part.balance + part.personal_balance,
            Factor.RARE_OVERLAP: part.rare_overlap,
            Factor.ALLOWANCE: part.allowance,
            Factor.STARTING_POINT: part.starting_point,
            Factor.KIND: part.of_its_kind,
        }
        return Weighing(
            {factor: value.item() for factor, value in parts.items()},
            self.gauge.novelty(excess).item(),
            self.gauge.kinds(pair, excess),
        )

    def ngram_weights(self, questioned: Profile, known: Profile) -> Floats:
        """Return each n-gram's share of how far the likenesses and balances lie from strangers'."""
        pair = self._pair(questioned, known)
        usual = self.fusion.strangers.usual(pair.measures)._asdict()
        contributions = self.fusion.contributions(pair.measures)._asdict()
        likenesses = {
            name: (terms, np.abs(terms) / np.abs(terms).sum())
            for name, terms in pair.likeness_terms.items()
        }
        weights = np.zeros(len(self.background.vocabulary))
        for name, (terms, shares) in (likenesses | pair.balance_terms).items():
            excesses = terms - usual[name] * shares
            weights[self.background.scored] += (
                contributions[name] * excesses / (excesses.sum() or 1)
            )
        return weights

    def _pair(self, questioned: Profile, known: Profile) -> Pair:
        return Pair(Side(questioned, self.background), Side(known, self.background))
