"""NNCD (Veenman and Li 2013): the nearest neighbour by compression."""

from dataclasses import dataclass

from posnoise_core.methods.compression import cdm
from posnoise_core.methods.contract import MaskedCase, Score, Verifier
from posnoise_core.methods.pictures import Lineup

# A larger pool says "different" more often, so its size is part of the method.
_LEAST_IMPOSTORS, _MOST_IMPOSTORS = 3, 20


@dataclass(frozen=True)
class Nncd(Verifier):
    name = "nncd"
    label = "NNCD"
    idea = "The questioned text compresses better with the candidate than with anyone else."
    needs_reference = True

    def _score(self, case: MaskedCase, seed: int) -> Score:
        length, impostors = case.matched_impostors(_LEAST_IMPOSTORS)
        own = cdm(case.known.cut(0, length), case.questioned)
        others = [
            (name, cdm(passage.cut(0, length), case.questioned))
            for name, passage in impostors[:_MOST_IMPOSTORS]
        ]
        nearest = min(distance for _, distance in others)
        picture = Lineup("Compression distance from the questioned text", own, others)
        return Score(nearest / (own + nearest), picture)
