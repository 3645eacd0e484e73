"""With a population, a published method gives a ratio."""

import random
from dataclasses import replace

import pytest

from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.calibration import scale
from posnoise_core.calibration.trials import cases_of_one_length
from posnoise_core.corpora import examples
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import Population
from posnoise_core.masking.maskings import POSNOISE, Masking
from posnoise_core.methods.contract import Lengths
from posnoise_core.methods.registry import METHODS

AUTHORS = examples.shuffled_presidents()


def opinion(tagger, case, authors, name="delta", masking=POSNOISE):
    return PublishedVerifier(tagger, Population("", authors)).with_ratio(
        case, METHODS[name], masking
    )


@pytest.mark.parametrize("name", ["coav", "delta", "ngram-tracing"])
def test_the_ratio_decides_and_is_bounded(tagger, one_author, two_authors, name):
    own, stranger = (opinion(tagger, case, AUTHORS, name) for case in (one_author, two_authors))
    assert own.ratio.log10_lr > max(0, stranger.ratio.log10_lr)
    assert own.ratio.log10_lr <= own.ratio.calibrator.bounds().upper < 1.65
    assert own.wording == scale.wording(own.ratio.log10_lr)
    assert own.outcome == "same"
    assert (
        f"Calibrated on {own.ratio.calibrator.validation.authors} reference authors"
        in own.explanation
    )


def test_a_masking_without_a_shipped_fit_learns_from_the_population(tagger, one_author):
    assert opinion(tagger, one_author, AUTHORS, masking=Masking("dv-sa", 300)).ratio.log10_lr > 0


def test_a_small_population_leaves_the_bands_and_says_so(tagger, one_author):
    few = opinion(tagger, one_author, AUTHORS[:7])
    assert (few.ratio, few.reason) == (None, None)
    assert "no ratio. Too few reference authors" in few.explanation


def test_a_population_with_mixed_up_texts_gives_no_verdict(tagger, one_author):
    texts = [document for author in AUTHORS for document in author.documents]
    random.Random(0).shuffle(texts)
    mixed = [replace(a, documents=tuple(texts[3 * at :][:3])) for at, a in enumerate(AUTHORS[:35])]
    useless = opinion(tagger, one_author, mixed)
    assert (useless.ratio.log10_lr, useless.outcome) == (0, "inconclusive")
    assert "cannot tell the reference authors apart" in useless.explanation


def test_a_case_longer_than_the_population_is_cut_and_says_so(tagger, one_author):
    short = [replace(a, documents=tuple(take_words(a.documents, 1100))) for a in AUTHORS]
    cut = opinion(tagger, one_author, short)
    assert "The ratio rests on the first" in cut.explanation
    assert len(one_author.known) > 1
    turned = replace(one_author, known=one_author.known[::-1])
    assert opinion(tagger, turned, short).ratio.log10_lr == cut.ratio.log10_lr


@pytest.mark.parametrize("texts", [1, 3])
def test_length_cannot_tell_a_trials_answer(texts):
    trials = cases_of_one_length(
        [replace(a, documents=a.documents[:texts]) for a in AUTHORS], Lengths(900, 1800)
    )
    lengths = {c.words for c in trials.corpus.cases}
    assert lengths == {trials.lengths}
    assert trials.from_halves == (texts == 1)
    assert [
        len(set(case.authors)) == 1 for case in trials.corpus.cases
    ] == trials.corpus.same_author
