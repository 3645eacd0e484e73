import numpy as np
import pytest

from posnoise_core.calibration import scale
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.validation import Validation, cllr, cllr_min, elub
from posnoise_core.methods.contract import Score

SAME = np.array([True, True, False, False])


def test_cllr_by_hand():
    assert cllr(np.zeros(4), SAME) == 1
    assert cllr(np.log10([3, 1, 1 / 7, 3]), SAME) == pytest.approx(
        (np.log2(4 / 3) + 1 + np.log2(8 / 7) + 2) / 4
    )


def test_cllr_min_by_hand():
    assert cllr_min(np.array([2.0, 1, 0, -1]), SAME) == 0
    assert cllr_min(np.array([3.0, 1, 2, 0]), SAME) == pytest.approx(0.5)  # the middle two pool
    assert cllr_min(np.array([0.0, 1, 2, 3]), SAME) == pytest.approx(1)


def test_bounds_follow_the_number_of_independent_cases():
    same = np.arange(1998) % 2 == 0
    perfect = np.where(same, 9.0, -9.0)
    # With no errors, (1 + t) / (n + 1) <= 1 holds up to t = n.
    assert elub(perfect, same, 10**6) == pytest.approx((-2.99, 2.99))
    assert elub(perfect, same, 20) == pytest.approx((-1.30, 1.30))
    assert elub(-perfect, same, 10**6) == (0, 0)
    assert elub(perfect / 18, same, 10**6) == pytest.approx((-0.5, 0.49), abs=0.011)


def test_the_record_counts_cases_of_like_length_and_wording():
    tokens = np.repeat([[100.0, 200], [900, 2000]], 400, axis=0)
    ratios = np.r_[np.tile([0.1, -0.1], 200), np.tile([0.5, -0.5, 0.6, -0.4], 100)]
    validation = Validation(ratios, np.arange(800) % 2 == 0, *tokens.T, 500)
    assert validation.near(1000, 1800).record(0.35) == (200, 0, 200)
    assert validation.near(120, 250).record(0.35) == (0, 0, 200)


@pytest.mark.parametrize(
    ("odds", "reported"), [(1e6, 1.3), (4, np.log10(2 * 4**0.5)), (1e-6, -1.3)]
)
def test_a_ratio_is_the_line_of_the_score_cut_to_the_bounds(odds, reported):
    same = np.arange(200) % 2 == 0
    validation = Validation(np.where(same, 9.0, -9.0), same, np.ones(200), np.ones(200), 20)
    ratio = Calibrator(Line(0.5, np.log10(2)), validation).ratio(Score(odds / (1 + odds)))
    assert ratio.unbounded == pytest.approx(np.log10(2 * odds**0.5))
    assert ratio.log10 == pytest.approx(reported)


@pytest.mark.parametrize(
    ("ratio", "wording", "written"),
    [
        (1, "Inconclusive", "1.0"),
        (1.99, "Inconclusive", "1.9"),
        (0.51, "Inconclusive", "1/1.9"),
        (2, "Weak support for the same author", "2.0"),
        (9.99, "Weak support for the same author", "9.9"),
        (1 / 12.5, "Moderate support for different authors", "1/12"),
        (456, "Moderately strong support for the same author", "450"),
        (1000, "Strong support for the same author", "1,000"),
        (50_000, "Very strong support for the same author", "50,000"),
    ],
)
def test_the_verbal_scale(ratio, wording, written):
    assert (scale.wording(np.log10(ratio)), scale.written(np.log10(ratio))) == (wording, written)
