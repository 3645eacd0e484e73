"""The figures that the docs promise, measured on the research corpora."""

from dataclasses import astuple
from statistics import fmean

import pytest

from benchmarks import agreement, apparatus, ratio, verification
from benchmarks.figures import Figures, mean
from posnoise_core.calibration import banded, published_fits
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.word_list import built_in_list
from posnoise_core.methods.registry import METHODS
from posnoise_core.progress import silent
from tests.english import ENGLISH
from tools import data
from tools.fit_methods import training_examples

FIVE = ("articles", "fiction", "mail", "qa", "usenet")


def test_the_authors_published_list_loads(tagger):
    authors_list = agreement.authors_list()
    assert len(authors_list) > 1000
    assert posnoise(tagger("Of course I'm a dog."), authors_list).text == "Of course I'm a #."


@pytest.mark.data
@pytest.mark.parametrize(
    ("word_list", "least"), [(agreement.authors_list, 0.99), (lambda: built_in_list(ENGLISH), 0.97)]
)
def test_agreement_with_the_authors_package(word_list, least):
    texts = agreement.sample_texts()
    counts = agreement.compare(texts, word_list())
    assert len(texts) == 200
    assert counts[agreement.AGREED] / counts.total() >= least


@pytest.mark.data
def test_coav_does_better_with_posnoise_than_with_text_distortion():
    masked, distorted = (
        verification.aucs(METHODS["coav"], Masking(n), FIVE) for n in ("posnoise", "dv-sa")
    )
    assert len(masked) == 5
    assert fmean(masked) >= 0.78
    assert fmean(masked) > fmean(distorted)


@pytest.mark.data
def test_the_built_in_ratio_reaches_its_figures():
    corpora = (data.corpus(genre, "test") for genre in data.TEN_GENRES)
    reached = mean(Figures.of(ratio.scored(corpus)) for corpus in corpora)
    assert reached.auc >= 0.90
    assert reached.cllr <= 0.61
    assert reached.strangers <= 0.1
    assert reached.own <= 0.12


@pytest.mark.data
@pytest.mark.parametrize("genre", apparatus.CLEAN_GENRES)
def test_clean_prose_keeps_its_words(genre):
    assert apparatus.share_lost(genre) <= 0.01


@pytest.mark.data
@pytest.mark.parametrize(
    ("name", "least"), [("lambdag", 0.86), ("delta", 0.75), ("ngram-tracing", 0.75)]
)
def test_a_method_reaches_its_figure(name, least):
    assert fmean(verification.aucs(METHODS[name], Masking("posnoise"), FIVE)) >= least


@pytest.mark.data
@pytest.mark.parametrize("name", ["posnoise", "dv-sa"])
def test_the_shipped_thresholds_are_what_the_training_cases_give(name):
    fresh = banded.fit(METHODS["coav"], training_examples(Masking(name)), silent)
    stored = published_fits.load(METHODS["coav"], Masking(name), ENGLISH)
    assert fresh.method.stranger_weights == pytest.approx(stored.method.stranger_weights, abs=2e-4)
    assert astuple(fresh.bands) == pytest.approx(astuple(stored.bands), abs=0.01)
