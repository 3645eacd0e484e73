"""Try the method on the candidates' own texts, each left out in turn."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from posnoise_core.calibration.attribution import OwnTexts, terms_of
from posnoise_core.methods.built_in import MOST_TOKENS, Profile, Scorer, TextFeatures
from posnoise_core.methods.tokens import Tokens

# Shorter texts are joined to their neighbours, unless the questioned text is as short.
_ENOUGH_TOKENS, _LEAST_TOKENS = 300, 115
_MOST_LEFT_OUT, _MOST_IN_ALL = 14, 40


def separate_texts(known: Tokens, size: int, *, are_pooled: bool = False) -> list[Tokens]:
    """Return the texts, with short ones joined. Pooled messages are cut into runs of `size`."""
    least = max(_LEAST_TOKENS, min(size, _ENOUGH_TOKENS))
    numbers, starts = known.rows["text_number"], [0]
    for start in (
        range(size, len(known), size) if are_pooled else np.flatnonzero(np.diff(numbers)) + 1
    ):
        if min(start - starts[-1], len(known) - start) >= least:
            starts.append(int(start))
    return [known[start:end] for start, end in pairwise([*starts, len(known)])]


def own_texts(by_candidate: Sequence[Sequence[Tokens]], size: int, scorer: Scorer) -> OwnTexts:
    """Score `size` tokens of each text against all candidates. One with a single text has none."""

    def as_known(texts: Sequence[Tokens]) -> TextFeatures:
        each = max(_ENOUGH_TOKENS, MOST_TOKENS.known // len(texts))
        is_long = sum(map(len, texts)) > MOST_TOKENS.known
        joined = Tokens.join([text[:each] for text in texts] if is_long else texts)
        return scorer.represent(Profile(joined[: MOST_TOKENS.known]), is_known=True)

    most = min(_MOST_LEFT_OUT, _MOST_IN_ALL // len(by_candidate))
    left_out = [
        (writer, at)
        for writer, own in enumerate(by_candidate)
        for at in np.unique(np.linspace(0, len(own) - 1, most).round().astype(int)).tolist()
        if len(own) > 1
    ]
    if not left_out:
        return OwnTexts(np.zeros((0, len(by_candidate), 0)), np.zeros(0, np.intp))
    size = min(size, MOST_TOKENS.questioned)
    rows = [
        scorer.represent(Profile(by_candidate[w][at][:size]), is_known=False) for w, at in left_out
    ]
    terms = terms_of(rows, list(map(as_known, by_candidate)), scorer)
    for row, (writer, at) in enumerate(left_out):
        rest = [text for number, text in enumerate(by_candidate[writer]) if number != at]
        terms[row, writer] = terms_of([rows[row]], [as_known(rest)], scorer)[0, 0]
    return OwnTexts(terms, np.array([writer for writer, _ in left_out]))
