from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest, norm

from posnoise_core.calibration import scale
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.validation import Rate, Validation, cllr, cllr_min, elub
from posnoise_core.methods.contract import UNKNOWN_KIND, Circumstances, Score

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


def validation_of(log10_lrs, authors, questioned=500.0, novelty=0.0):
    cases, ones = np.arange(len(log10_lrs)), np.ones(len(log10_lrs))
    return Validation(
        log10_lrs,
        cases % 2 == 0,
        questioned * ones,
        1000 * ones,
        novelty * ones,
        cases // 2 % authors,
    )


SURE, UNSURE = np.tile([9.0, -9], 200), np.tile([0.5, -0.5, 0.4, 0.35, -0.4, 0.1, 0, 0], 50)


def test_bounds_and_error_rates_come_from_cases_of_like_length_and_novelty():
    long, short, novel = (
        validation_of(*arguments)
        for arguments in ((SURE, 100, 3000), (UNSURE, 100, 200), (UNSURE, 100, 3000, 1.0))
    )
    calibrator = Calibrator(Line(), long.joined(short).joined(novel))
    assert calibrator.bounds(Circumstances(2500, 1000, 0.1)) == pytest.approx((-2, 2), abs=0.011)
    for case in (Circumstances(250, 1000), Circumstances(2500, 1000, 0.9)):
        assert np.abs(calibrator.bounds(case)).max() < 0.5
        for step, misled in ((1, 50), (2, 0)):
            rates = calibrator.validation.near(case).misleading(step)
            assert [rate[:3] for rate in rates] == [(misled, 200, 100)] * 2


def test_cases_of_the_same_kind_and_with_as_many_other_writers_give_the_error_rates():
    sure, unsure = (validation_of(ratios, 100, 1000) for ratios in (SURE, UNSURE))
    parts = (
        replace(sure, strata=0),
        replace(unsure, strata=1),
        replace(sure, strata=1, other_writers=2),
    )
    validation = Validation.of_all(parts)
    for stratum, others, misled in ((0, 0, 0), (0, 3, 0), (1, 0, 50), (1, 3, 0)):
        near = validation.near(Circumstances(1000, 1000, 0, stratum, others))
        assert near.misleading().strangers[:2] == (misled, 200)


def test_an_unknown_kind_is_bounded_by_its_worst_genres_and_its_interval_holds_them():
    parts = [validation_of(ratios, 100, 1000) for ratios in (SURE, SURE, SURE, UNSURE, UNSURE)]
    validation = Validation.of_all([replace(p, genres=at) for at, p in enumerate(parts)])
    calibrator = Calibrator(Line(), replace(validation, strata=UNKNOWN_KIND))
    alone, beside = (Circumstances(1000, 1000, 0, UNKNOWN_KIND, others) for others in (0, 3))
    assert calibrator.bounds(alone).upper < 0.5 < calibrator.bounds(beside).upper
    rate = validation.misleading().strangers
    assert (rate.share, rate.interval[0]) == (0.1, 0)
    assert rate.interval[1] > 0.25 > replace(validation, genres=-1).misleading()[0].interval[1]


def test_an_error_rates_interval_is_wilsons_for_the_number_of_authors():
    wilson = binomtest(10, 100).proportion_ci(method="wilson")
    assert Rate(50, 500, 100).interval == pytest.approx(tuple(wilson), abs=1e-4)
    assert str(Rate(0, 20, 20)) == "0.0% (0 of 20; 95% interval 0.0% to 16.1%)"


@pytest.mark.parametrize(("authors", "line"), [(1e-6, (1, 0)), (1e6, (0.5, -0.25))])
def test_a_line_follows_many_authors_and_stays_put_for_few(authors, line):
    # Normal scores whose true log10 ratio is score / 2 - 1 / 4.
    spread, same = np.sqrt(2 / np.log(10)), np.arange(4000) % 2 == 0
    scores = same + spread * norm.ppf((np.arange(4000) // 2 + 0.5) / 2000)
    assert Line.fit(scores, same, np.full(4000, authors / 4000)) == pytest.approx(line, abs=0.01)


@pytest.mark.parametrize(
    ("odds", "reported"), [(1e6, 1.3), (4, np.log10(2 * 4**0.5)), (1e-6, -1.3)]
)
def test_a_ratio_is_the_line_of_the_score_cut_to_the_bounds(odds, reported):
    score = Score(odds / (1 + odds), circumstances=Circumstances(500, 1000))
    ratio = Calibrator(Line(0.5, np.log10(2)), validation_of(SURE, 20)).ratio(score)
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
    assert (scale.wording(np.log10(ratio)), scale.as_number(np.log10(ratio))) == (wording, written)


def test_a_ratio_is_written_as_times_for_or_against():
    written = [scale.written(np.log10(ratio)) for ratio in (3, 1 / 3, 1.01)]
    assert written == ["3.0 times for", "3.0 times against", "1.0"]
