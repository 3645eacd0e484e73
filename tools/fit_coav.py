"""Fit the shipped COAV thresholds on POSNOISE_DATA/cases/*/train."""

import random
from functools import cache

from posnoise_core.casework.admission import obstacle
from posnoise_core.casework.verdict import masked_words, prepared
from posnoise_core.corpora import pan
from posnoise_core.corpora.case import Case
from posnoise_core.evaluation.coav_fitting import Example, at_varied_lengths, fit
from posnoise_core.masking.maskings import DISTORTIONS, NO_MASKING, Masking
from posnoise_core.masking.tagger import default_tagger
from posnoise_core.verifiers import thresholds
from tools.data import splits


@cache
def _training_cases() -> list[tuple[Case, bool, str]]:
    """The cases that the product would assess."""
    cases = [
        (prepared(case), same_author, genre)
        for genre, corpus in splits("train").items()
        for case, same_author in pan.labelled_cases(corpus)
    ]
    return [labelled for labelled in cases if not obstacle(labelled[0])]


def training_examples(masking: Masking) -> list[Example]:
    rng = random.Random(0)  # every masking sees the same excerpts
    tag = cache(lambda text: default_tagger()(text))
    return [
        Example(comparison, same_author, genre)
        for case, same_author, genre in _training_cases()
        for comparison in at_varied_lengths(*masked_words(case, masking, tag), rng)
    ]


if __name__ == "__main__":
    maskings = [Masking(NO_MASKING), Masking("posnoise")]
    maskings += [Masking(name, k) for name in DISTORTIONS for k in thresholds.FITTED_KS]
    print(f"{len(_training_cases())} training cases")
    fits = {}
    for masking in maskings:
        fits[masking] = fit(training_examples(masking))
        print(masking.label, flush=True)
    thresholds.SHIPPED.write_text(thresholds.to_json(fits), encoding="utf-8")
