"""Fit the published methods on POSNOISE_DATA/cases/*/train. Name methods to fit only those."""

import sys
from functools import lru_cache

from posnoise_core.analysis.admission import admissible
from posnoise_core.calibration import banded, published_fits
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.masked_case import Example
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.progress import silent
from tools import data
from tools.data import ENGLISH


@lru_cache(maxsize=len(published_fits.STANDARD_MASKINGS))
def _masker(masking: Masking) -> Masker:
    return Masker(masking, data.tagger)


def training_examples(masking: Masking, *, with_impostors: bool = False) -> list[Example]:
    """The cases that the product would assess."""
    return [
        example
        for genre in data.splits("train")
        for example in _masker(masking).examples(
            admissible(data.corpus(genre, "train"), ENGLISH),
            data.population(genre) if with_impostors else None,
        )
    ]


if __name__ == "__main__":
    for name in sys.argv[1:] or PUBLISHED:
        method, fits = PUBLISHED[name], {}
        for masking in published_fits.maskings_of(method):
            examples = training_examples(masking, with_impostors=method.needs_population)
            fits[masking] = banded.fit(method, examples, silent)
            print(method.label, masking.label, fits[masking].method.settings, flush=True)
        published_fits.save(method, fits, ENGLISH)
