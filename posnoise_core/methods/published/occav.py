"""OCCAV (Halvani, Graner and Vogel 2018): the known texts set their own threshold."""

from dataclasses import dataclass
from statistics import fmean

from posnoise_core.methods.contract import Profiles, Score
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.pictures import Lineup
from posnoise_core.methods.published.compression import CompressionMethod, cbc

_HALVED = (
    "OCCAV needs two known texts, so the one given was halved. Halves of one text are unusually "
    'alike, which pushes the result towards "different".'
)


@dataclass(frozen=True)
class Occav(CompressionMethod):
    name = "occav"
    label = "OCCAV"
    idea = "The questioned text is as close to a known text as the other known texts are."

    def compare(self, profiles: Profiles[Passage], seed: int) -> Score:
        case = profiles.case
        halved = len(case.known_texts) == 1
        known = case.known.parts(2) if halved else sorted(case.known_texts, key=lambda p: p.text)
        distance, nearest = min((cbc(case.questioned, text), at) for at, text in enumerate(known))
        others = [cbc(text, known[nearest]) for at, text in enumerate(known) if at != nearest]
        threshold = fmean(others)
        picture = Lineup(
            "Compression distance to the nearest known text",
            distance,
            [("Known text", other) for other in others],
            others_are="The other known texts",
            candidate_is="The questioned text",
        )
        return Score(threshold / (distance + threshold), picture, _HALVED if halved else "")
