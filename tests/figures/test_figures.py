"""The figures that the docs promise, measured on the research corpora."""

from dataclasses import astuple
from statistics import fmean

import pytest

from benchmarks import agreement, verification
from posnoise_core.evaluation.coav_fitting import fit
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.word_list import built_in_list
from posnoise_core.verifiers import thresholds
from tools.data import splits
from tools.fit_coav import training_examples


def test_the_authors_published_list_loads(tag):
    authors_list = agreement.authors_list()
    assert len(authors_list) > 1000
    assert posnoise(tag("Of course I'm a dog."), authors_list).text == "Of course I'm a #."


@pytest.mark.data
@pytest.mark.parametrize(
    ("word_list", "least"), [(agreement.authors_list, 0.99), (built_in_list, 0.97)]
)
def test_agreement_with_the_authors_package(word_list, least):
    texts = agreement.sample_texts()
    counts = agreement.compare(texts, word_list())
    assert len(texts) == 200
    assert counts[agreement.AGREED] / counts.total() >= least


@pytest.mark.data
def test_coav_does_better_with_posnoise_than_with_text_distortion():
    def mean_auc(name):
        found = [verification.results(corpus, Masking(name)) for corpus in splits("test").values()]
        assert len(found) == 5
        return fmean(map(verification.score_auc, found))

    assert mean_auc("posnoise") >= 0.78
    assert mean_auc("posnoise") > mean_auc("dv-sa")


@pytest.mark.data
@pytest.mark.parametrize("name", ["posnoise", "dv-sa"])
def test_the_shipped_thresholds_are_what_the_training_cases_give(name):
    fitted, shipped = fit(training_examples(Masking(name))), thresholds.shipped(Masking(name))
    assert fitted.coav.stranger_weights == pytest.approx(shipped.coav.stranger_weights, abs=2e-4)
    assert astuple(fitted.bands) == pytest.approx(astuple(shipped.bands), abs=0.01)
