"""The built-in method: count n-grams, measure the two sides against a background, fuse."""

from dataclasses import dataclass

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.kinds import KindGauge
from posnoise_core.methods.built_in.measures import Pair, Side
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.built_in.ratio_method import Factor, RatioMethod, Weighing
from posnoise_core.methods.learning import Floats


@dataclass(frozen=True, eq=False)
class BuiltIn(RatioMethod):
    background: Background
    fusion: Fusion
    gauge: KindGauge

    @property
    def usual_rates(self) -> tuple[Keys, Numbers]:
        return self.background.vocabulary, self.background.rates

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
        """An n-gram gets its share of how far each measure lies from strangers'."""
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
