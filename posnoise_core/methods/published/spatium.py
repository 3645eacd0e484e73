"""SPATIUM-L1 (Kocher and Savoy 2015): the questioned text's commonest words, against impostors."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Method, Profiles, Score
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.pictures import Lineup

_TERMS, _DRAWS, _IMPOSTORS_PER_DRAW = 200, 5, 3
_UNSURE_FROM, _UNSURE_TO = 0.975, 1.025
# The authors take this from the whole test set (bias B6). A fixed value keeps their decisions.
_RATIO_OF_CERTAINTY = 2.0


@dataclass(frozen=True)
class Spatium(Method[Counter[str]]):
    name = "spatium"
    label = "SPATIUM"
    idea = "The candidate uses the text's commonest words at closer rates than other authors do."
    needs_population = True
    is_random = True

    @staticmethod
    def profile(passage: Passage) -> Counter[str]:
        return Counter(passage.words)

    def compare(self, profiles: Profiles[Counter[str]], seed: int) -> Score:
        case, rates = profiles.case, _term_rates(profiles.questioned)
        length, impostors, note = case.matched_impostors(_IMPOSTORS_PER_DRAW)

        def distance(passage: Passage) -> float:
            counts = Counter(passage.words[:length])
            return sum(abs(rate - counts[term] / length) for term, rate in rates.items())

        rng = case.rng(seed)
        draws = [rng.permutation(len(impostors))[:_IMPOSTORS_PER_DRAW] for _ in range(_DRAWS)]
        drawn = {at: distance(impostors[at].passage) for draw in draws for at in draw}
        own = distance(case.known)
        ratios = [min(drawn[at] for at in draw) / max(own, 1e-9) for draw in draws]
        ratio = fmean(1 if _UNSURE_FROM <= r <= _UNSURE_TO else round(r, 2) for r in ratios)
        others = [(impostors[at].name, far) for at, far in drawn.items()]
        return Score(_scaled(ratio), Lineup("Difference in word rates", own, others), note)


def _term_rates(counts: Counter[str]) -> dict[str, float]:
    total = counts.total()
    commonest = sorted(counts, key=lambda term: (counts[term], term), reverse=True)[:_TERMS]
    lowest = min(counts.values())
    rates = {term: counts[term] / total for term in commonest if counts[term] > lowest}
    if not rates:
        raise CannotAssessError("No word of the questioned text is commoner than the others.")
    return rates


def _scaled(ratio: float) -> float:
    if ratio <= _UNSURE_FROM:
        return ratio / 2
    if ratio < _UNSURE_TO:
        return 0.5
    return min(1.0, 0.5 + (ratio - 1) / (2 * (_RATIO_OF_CERTAINTY - 1)))
