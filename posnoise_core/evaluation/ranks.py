"""Style words against topic words along the frequency ranks: the POSNoise paper's Figure 1."""

from itertools import accumulate, islice
from typing import NamedTuple

from posnoise_core.languages import Language
from posnoise_core.masking.word_list import built_in_list

_RANKS = 1000


class RankCurves(NamedTuple):
    """The counts of style and topic words among the k commonest, at index k - 1."""

    style: list[int]
    topic: list[int]

    @property
    def best_k(self) -> int:
        """The smallest k at which style words lead by most."""
        leads = [style - topic for style, topic in zip(self.style, self.topic, strict=True)]
        return leads.index(max(leads)) + 1


def rank_curves(language: Language) -> RankCurves:
    """Count style and topic words by rank. POSNoise keeps a style word wherever it stands."""
    is_style = [
        word in built_in_list(language) or word in language.numerals.number_words
        for word in islice(language.ranks, _RANKS)
    ]
    style = list(accumulate(map(int, is_style)))
    return RankCurves(style, [k - count for k, count in enumerate(style, start=1)])
