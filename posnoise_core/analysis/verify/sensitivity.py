"""Whether a ratio hangs on one known text, or on one part of the questioned text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis.verify.comparison import Comparison
from posnoise_core.calibration import scale
from posnoise_core.calibration.calibrator import Ratio
from posnoise_core.corpora.case import Case
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.methods.tokens import Tokens

LEAST_PART_WORDS, _MOST_PARTS = 400, 8
# A smaller step, as from 9.5 to 10.5, changes the wording only because it lies on a border.
_LEAST_STEP = np.log10(1.5)


class Variant(NamedTuple):
    description: str
    """What was compared, which may quote a text's name."""
    ratio: Ratio | None
    """None where too little text is left."""


def variants(case: Case, comparison: Comparison) -> Iterator[Variant]:
    """Yield the ratio without each known text, and for each part of the questioned prose."""
    words = [len(document.text.split()) for document in case.documents]

    def ratio(questioned: Tokens, known: Tokens, lengths: tuple[int, int]) -> Ratio | None:
        if BuiltIn.least_words.shortfall(*lengths):
            return None
        return comparison.of_parts(questioned, known).ratio

    rows = comparison.known.rows
    for number, document in enumerate(case.known if len(case.known) > 1 else (), start=1):
        rest, lengths = (
            rows[rows["text_number"] != number],
            (words[0], sum(words[1:]) - words[number]),
        )
        yield Variant(
            f"Without {document.name}", ratio(comparison.questioned, Tokens(rest), lengths)
        )
    parts = min(_MOST_PARTS, words[0] // LEAST_PART_WORDS)
    edges = np.linspace(0, words[0], parts + 1, dtype=int).tolist() if parts > 1 else []
    for start, end in pairwise(edges):
        part, lengths = comparison.questioned.of_words(start, end), (end - start, sum(words[1:]))
        description = f"Only words {start + 1:,} to {end:,} of the questioned prose"
        yield Variant(description, ratio(part, comparison.known, lengths))


def doubt(all_variants: Sequence[Variant], log10_lr: float) -> str:
    """Return a warning, if a part of the texts would be given another wording than the whole."""
    changed = [
        (description, ratio.log10)
        for description, ratio in all_variants
        if ratio
        and scale.step(ratio.log10) != scale.step(log10_lr)
        and abs(ratio.log10 - log10_lr) >= _LEAST_STEP
    ]
    if not changed:
        return ""
    (description, other), more = changed[0], len(changed) - 1
    others = f" The section “How firm it is” has {more} more." if more else ""
    return (
        f"The result is not firm. {description[:150]}: {scale.wording(other).lower()} "
        f"({scale.written(other)}).{others}"
    )
