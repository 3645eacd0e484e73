"""Cosine Delta (Smith and Aldridge 2011): how the commonest words depart from a population's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Profiles, Score
from posnoise_core.methods.passage import Passage, tokenise, without_figures
from posnoise_core.methods.pictures import Lineup
from posnoise_core.methods.published.threshold import ThresholdMethod

_FEATURES, _LEAST_IMPOSTORS = 150, 5


@dataclass(frozen=True)
class Delta(ThresholdMethod[Counter[str]]):
    name = "delta"
    label = "Cosine Delta"
    idea = "Both sides use the same common words more, and less, than other authors do."
    needs_population = True

    @staticmethod
    def profile(passage: Passage) -> Counter[str]:
        return Counter(tokenise(without_figures(passage.text).lower()))

    @classmethod
    def likeness(cls, profiles: Profiles[Counter[str]], seed: int) -> Score:
        impostors = profiles.case.usable_impostors(_LEAST_IMPOSTORS)
        texts = [profiles.questioned, profiles.known]
        texts += [passage.derive(cls.profile) for _, passage in impostors]
        own, *others = cosines(texts[0], texts[1:], texts)
        named = [(name, 1 - cosine) for (name, _), cosine in zip(impostors, others, strict=True)]
        # The z-scores of n texts sum to zero, which alone pulls every cosine to -1 / (n - 1).
        likeness = own + 1 / (len(texts) - 1)
        return Score(likeness, Lineup("Cosine distance from the questioned text", 1 - own, named))


def cosines(
    questioned: Counter[str], writers: Sequence[Counter[str]], basis: Sequence[Counter[str]]
) -> list[float]:
    """Return the cosine with each writer. The `basis` gives the words, their means and spreads."""
    totals: Counter[str] = Counter()
    for counts in basis:
        totals.update(counts)
    features = sorted(sorted(totals), key=totals.__getitem__, reverse=True)[:_FEATURES]
    usual, rates = (
        np.array([[one.get(word, 0) for word in features] for one in texts])
        / np.array([[max(1, one.total())] for one in texts])
        for texts in (basis, [questioned, *writers])
    )
    varies = np.ptp(usual, axis=0) > 0
    z_scores = (rates - usual.mean(axis=0))[:, varies] / usual.std(axis=0)[varies]
    norms = np.linalg.norm(z_scores, axis=1)
    if not (questioned and writers[0] and norms.all()):
        raise CannotAssessError("The texts have no words in which the authors differ.")
    return list((z_scores[1:] @ z_scores[0] / (norms[1:] * norms[0])).tolist())
