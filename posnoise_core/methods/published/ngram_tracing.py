"""N-gram tracing (Grieve et al. 2019): how much of the questioned text the candidate has used.

That share grows with the known texts' length. So it is set against impostors, and every author
is read only as far as the same number of distinct n-grams.
"""

from dataclasses import dataclass

import numpy as np

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Profiles, Score
from posnoise_core.methods.masked_case import common_length
from posnoise_core.methods.passage import Passage, without_figures
from posnoise_core.methods.pictures import Lineup
from posnoise_core.methods.published.threshold import ThresholdMethod

_ORDER, _LEAST_IMPOSTORS = 9, 5
_Ngrams = dict[str, int]
"""Numbered in the order of their first use."""


@dataclass(frozen=True)
class NgramTracing(ThresholdMethod[_Ngrams]):
    name = "ngram-tracing"
    label = "N-gram tracing"
    idea = "The candidate has used more of the text's runs of nine characters than others have."
    needs_population = True

    @staticmethod
    def profile(passage: Passage) -> _Ngrams:
        ngrams: _Ngrams = {}
        for sentence in passage.sentences:
            text = " ".join(without_figures(sentence).lower().split())
            for start in range(len(text) - _ORDER + 1):
                ngrams.setdefault(text[start : start + _ORDER], len(ngrams))
        return ngrams

    @classmethod
    def likeness(cls, profiles: Profiles[_Ngrams], seed: int) -> Score:
        """Return the candidate's Simpson coefficient as a z-score among the impostors'."""
        questioned, known, case = profiles
        impostors = [(n, p.derive(cls.profile)) for n, p in case.usable_impostors(_LEAST_IMPOSTORS)]
        if not (questioned and known):
            raise CannotAssessError(f"One side has no sentence of {_ORDER} characters or more.")
        size = min(len(known), common_length([len(own) for _, own in impostors], _LEAST_IMPOSTORS))
        own = simpson(questioned, known, size)
        others = [(n, simpson(questioned, p, size)) for n, p in impostors if len(p) >= size]
        shares = np.array([share for _, share in others])
        # One n-gram is the finest difference that can be seen.
        standing = (own - shares.mean()) / max(shares.std(), 1 / len(questioned))
        # Against few impostors, strangers stand further out: the spread is that of Student's t.
        standing *= np.sqrt((len(shares) - 3) / (len(shares) + 1))
        untraced = [(name, 1 - share) for name, share in others]
        note = (
            f"Only the first {size:,} of the known texts' {len(known):,} n-grams were compared, "
            "since the reference authors are cut to the same number and few have more."
        )
        picture = Lineup("Share of the questioned text's n-grams not found", 1 - own, untraced)
        return Score(float(standing), picture, note if size < len(known) else "")


def simpson(questioned: _Ngrams, author: _Ngrams, size: int) -> float:
    """Return the share of the questioned n-grams that are among the author's first `size`."""
    shared = questioned.keys() & author.keys()
    return sum(author[ngram] < size for ngram in shared) / len(questioned)
