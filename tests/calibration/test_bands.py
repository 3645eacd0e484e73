from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from posnoise_core.calibration import published_fits
from posnoise_core.calibration.bands import fit_bands
from posnoise_core.masking.maskings import POSNOISE, Masking
from posnoise_core.methods.learning import fit_marks, mapped
from posnoise_core.methods.masked_case import Example
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.registry import PUBLISHED
from tests.english import ENGLISH


@pytest.mark.parametrize("method", PUBLISHED.values(), ids=PUBLISHED)
def test_fits_ship_for_the_three_standard_maskings(method):
    fits = [
        published_fits.load(method, masking, ENGLISH)
        for masking in published_fits.STANDARD_MASKINGS
    ]
    assert len({fit.bands for fit in fits}) == 3
    assert bool(published_fits.load(method, Masking("dv-sa", 171), ENGLISH)) == (
        method.name == "coav"
    )


def test_a_long_case_is_cut_to_the_fitted_lengths(tagger, one_author):
    case = Masker(POSNOISE, tagger).case(one_author)
    fitted = replace(
        published_fits.load(PUBLISHED["profile"], POSNOISE, ENGLISH),
        usual_words=(300, 900),
        most_words=(400, 2000),
    )
    halves = [case.questioned.cut(0, 300), case.questioned.cut(300, 600)]
    expected = fmean(fitted.score(replace(case, questioned=half)).value for half in halves)
    score = fitted.score(replace(case, questioned=case.questioned.cut(0, 600)))
    assert score.value == pytest.approx(expected)
    assert "2 pairs of excerpts" in score.note


@pytest.mark.parametrize(
    ("distance", "score"), [(0.5, 1), (0.6, 1), (0.7, 0.75), (0.8, 0.5), (0.85, 0.25), (0.95, 0)]
)
def test_the_threshold_map(distance, score):
    assert mapped(distance, (0.6, 0.8, 0.9)) == pytest.approx(score)


def test_the_threshold_equalises_the_errors_in_an_unbalanced_set():
    distances = np.concatenate([np.linspace(0, 2, 101), np.linspace(1, 3, 901)])
    assert fit_marks(distances, np.arange(1002) < 101) == pytest.approx((0, 1.5, 3), abs=0.01)


def test_bands_bound_the_errors_in_the_worst_genre():
    def scored(genre, same, low, high, count=101):
        return [(Example(None, same, genre), score) for score in np.linspace(low, high, count)]

    varied = scored("varied", True, 0.2, 1) + scored("varied", False, 0, 0.6)
    bands = fit_bands(
        varied + scored("formulaic", True, 0.6, 1) + scored("formulaic", False, 0.4, 0.8)
    )
    assert (bands.different_below, bands.same_above) == pytest.approx((0.32, 0.78))
    few = fit_bands(scored("", True, 0.9, 1, 5) + scored("", False, 0, 0.1, 19))
    assert {few.outcome(0), few.outcome(1)} == {"inconclusive"}
