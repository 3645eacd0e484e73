"""What a questioned text has from the known texts, word for word or disguised."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from posnoise_core.documents.matching import copied_passages, words_of
from posnoise_core.documents.overlap import runs_of, shared_spans

# A reworded sentence counts towards a copy. A passage is left out only if it is longer, since
# one writer's formulas can look like it.
_LEAST_WORDS, _LEAST_WORDS_LEFT_OUT, _LEAST_AGREEMENT = 10, 20, 0.4
_VERBATIM, _MOSTLY = 0.9, 0.5
_SAMPLES, _SAMPLE_LETTERS = 100, 40


class Copied(NamedTuple):
    spans: list[tuple[int, int]]
    """The ranges to leave out, in order, without overlap."""
    share: float
    """The copied share of the text's characters."""


def copied(text: str, sources: Sequence[str], once_each: Sequence[str] = ()) -> Copied:
    """Find what was copied. `once_each` is the sources without repeats, which hide rare pairs."""
    verbatim = np.zeros(len(text) + 1, bool)
    for start, end in shared_spans(text, runs_of(sources)):
        verbatim[start:end] = True
    left_out, counted = verbatim.copy(), verbatim.copy()
    words, *versions = words_of([text, *dict.fromkeys(map(" ".join, (sources, once_each)))])
    searches = (copied_passages(words.skeletons, v.skeletons, _LEAST_WORDS) for v in versions)
    for passage in chain.from_iterable(searches):
        stretch = slice(words.spans[passage.start][0], words.spans[passage.end][1])
        is_close = len(passage.agreeing) >= _LEAST_AGREEMENT * passage.length
        if is_close and verbatim[stretch].mean() < _VERBATIM:
            counted[stretch] = True
            left_out[stretch] |= len(passage.agreeing) >= _LEAST_WORDS_LEFT_OUT
    edges = np.flatnonzero(np.diff(left_out, prepend=False)).tolist()
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    share = int(counted.sum()) / max(1, len(text))
    by_letters = _share_by_letters("".join(words.skeletons), "".join(versions[0].skeletons))
    return Copied(spans, by_letters if by_letters > max(2 * share, _MOSTLY) else share)


def _share_by_letters(letters: str, source: str) -> float:
    """Return the share of samples found in the source. This catches split or joined words."""
    step = max(_SAMPLE_LETTERS, len(letters) // _SAMPLES)
    samples = [letters[at : at + _SAMPLE_LETTERS] for at in range(0, len(letters) - step, step)]
    return sum(sample in source for sample in samples) / max(1, len(samples))
