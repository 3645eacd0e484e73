"""What a questioned text has from the known texts, word for word or disguised."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.documents.matching import copied_passages, words_of
from posnoise_core.documents.overlap import runs_of, shared_spans

# A reworded sentence counts towards a copy. A passage is left out only if it is longer, since
# one writer's formulas can look like it.
_LEAST_WORDS, _LEAST_WORDS_LEFT_OUT, _LEAST_AGREEMENT = 10, 20, 0.4
_VERBATIM = 0.9


class Copied(NamedTuple):
    spans: list[tuple[int, int]]
    """To be left out. In order, without overlap."""
    share: float
    """Of the text's characters."""


def copied(text: str, sources: Sequence[str]) -> Copied:
    verbatim = np.zeros(len(text) + 1, bool)
    for start, end in shared_spans(text, runs_of(sources)):
        verbatim[start:end] = True
    left_out, counted = verbatim.copy(), verbatim.copy()
    words, source = words_of([text, " ".join(sources)])
    for passage in copied_passages(words.skeletons, source.skeletons, _LEAST_WORDS):
        stretch = slice(words.spans[passage.start][0], words.spans[passage.end][1])
        is_close = len(passage.agreeing) >= _LEAST_AGREEMENT * passage.length
        if is_close and verbatim[stretch].mean() < _VERBATIM:
            counted[stretch] = True
            left_out[stretch] |= len(passage.agreeing) >= _LEAST_WORDS_LEFT_OUT
    edges = np.flatnonzero(np.diff(left_out, prepend=False)).tolist()
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    return Copied(spans, int(counted.sum()) / max(1, len(text)))
