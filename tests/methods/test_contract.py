"""What holds for every method."""

import json
from dataclasses import asdict, replace
from statistics import fmean

import numpy as np
import pytest

from posnoise_core.calibration import shipped
from posnoise_core.calibration.bands import fit_bands
from posnoise_core.corpora import examples
from posnoise_core.corpora.pairing import pair_authors
from posnoise_core.corpora.population import Reference
from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.evaluation import scoring
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.contract import Example, MaskedCase
from posnoise_core.methods.learning import fit_marks, mapped
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.registry import METHODS
from posnoise_core.progress import silent

POSNOISE = Masking("posnoise")
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def scored(method, examples):
    (answers,) = scoring.score([example.case for example in examples], [verifier_of(method)], 1)
    return scoring.median_run(answers, [example.same_author for example in examples])


@pytest.fixture(scope="module")
def labelled(tagger):
    """Each stranger is from another period, so that the differences are plain."""
    authors = examples.presidents()
    apart = [authors[at] for early in range(2, 10) for at in (early, early + 28)]
    return lambda: Masker(POSNOISE, tagger).examples(
        pair_authors("", apart), Reference("", authors[::2])
    )


@pytest.fixture(scope="module")
def batch(labelled):
    return labelled()


def verifier_of(method):
    return shipped.load(method, POSNOISE).verifier


@every_method
def test_a_stranger_scores_lower_and_a_batch_changes_nothing(method, labelled, batch):
    scores, reasons = scored(method, batch)
    assert not reasons
    assert 0 <= min(scores) <= max(scores) <= 1
    assert fmean(scores[::2]) > fmean(scores[1::2])
    fresh = labelled()
    for at in (5, 0):
        case = replace(fresh[at].case, known_texts=fresh[at].case.known_texts[::-1])
        assert verifier_of(method).score(case).value == scores[at]


@every_method
def test_only_random_methods_heed_the_seed(method, batch):
    first, again, other = (verifier_of(method).score(batch[1].case, seed) for seed in (1, 1, 2))
    assert first == again
    assert (first != other) == method.is_random


@every_method
@pytest.mark.parametrize("side", ["questioned", "known"])
def test_too_little_text_gives_a_reason(method, case, side):
    short = case.known.cut(0, 20)
    change = {"questioned": short} if side == "questioned" else {"known_texts": (short,)}
    with pytest.raises(CannotAssessError, match=f"Too little {side} text: 20 words"):
        verifier_of(method).score(replace(case, **change))


@every_method
@pytest.mark.parametrize("word", ["#", ".", "é\ud800"])
def test_degenerate_text_gives_a_reason_or_a_score(method, case, word):
    odd = Passage(" ".join([word] * 200))
    for one in (replace(case, questioned=odd), MaskedCase(odd, (odd,), case.impostors)):
        (score,), reasons = scored(method, [Example(one, True)])
        assert score == 0.5 if reasons else 0 <= score <= 1


@pytest.mark.parametrize("method", [m for m in METHODS.values() if m.needs_reference])
def test_too_few_impostors_give_a_reason(method, case):
    with pytest.raises(CannotAssessError, match="Too few reference authors: 2"):
        verifier_of(method).score(replace(case, impostors=case.impostors[:2]))


@pytest.mark.parametrize("method", [m for m in METHODS.values() if m.needs_training])
def test_a_fit_repeats_and_survives_json(method, batch):
    (verifier, _), (again, _) = (method.fit(batch[:6], silent) for _ in range(2))
    assert verifier == again
    restored = method(**json.loads(json.dumps(asdict(verifier))))
    assert restored.score(batch[9].case).value == verifier.score(batch[9].case).value
    with pytest.raises(InputError, match="2 same-author and 2 different-author training cases"):
        method.fit(batch[:4], silent)


@every_method
def test_fits_ship_for_the_three_standard_maskings(method):
    assert (
        len(
            {str(shipped.load(method, masking)) for masking in shipped.STANDARD_MASKINGS} - {"None"}
        )
        == 3
    )
    assert bool(shipped.load(method, Masking("dv-sa", 171))) == (method.name == "coav")


def test_a_long_case_is_cut_to_the_fitted_lengths(case):
    fitted = replace(
        shipped.load(METHODS["profile"], POSNOISE), usual_words=(300, 900), most_words=(400, 2000)
    )
    halves = [case.questioned.cut(0, 300), case.questioned.cut(300, 600)]
    expected = fmean(fitted.score(replace(case, questioned=half)).value for half in halves)
    found = fitted.score(replace(case, questioned=case.questioned.cut(0, 600)))
    assert found.value == pytest.approx(expected)
    assert "2 pairs of excerpts" in found.note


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
