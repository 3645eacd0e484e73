"""NNCD (Veenman and Li 2013): the nearest neighbour by compression."""

from dataclasses import dataclass

from posnoise_core.methods.contract import Profiles, Score
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.pictures import Lineup
from posnoise_core.methods.published.compression import CompressionMethod, cdm

# A larger pool says "different" more often, so its size is part of the method.
_LEAST_IMPOSTORS, _MOST_IMPOSTORS = 3, 20


@dataclass(frozen=True)
class Nncd(CompressionMethod):
    name = "nncd"
    label = "NNCD"
    idea = "The questioned text compresses better with the candidate than with anyone else."
    needs_population = True

    def compare(self, profiles: Profiles[Passage], seed: int) -> Score:
        length, impostors, note = profiles.case.matched_impostors(_LEAST_IMPOSTORS)
        own = cdm(profiles.known.cut(0, length), profiles.questioned)
        others = [
            (name, cdm(passage.cut(0, length), profiles.questioned))
            for name, passage in impostors[:_MOST_IMPOSTORS]
        ]
        nearest = min(distance for _, distance in others)
        picture = Lineup("Compression distance from the questioned text", own, others)
        return Score(nearest / (own + nearest), picture, note)
