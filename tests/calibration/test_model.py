import io
import random
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import model_file, to_population, trials
from posnoise_core.calibration.calibrator import Line
from posnoise_core.corpora.examples import presidents
from posnoise_core.corpora.population import Population
from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.methods.built_in import Profile
from posnoise_core.methods.contract import Lengths
from posnoise_core.stored import models
from tests.english import ENGLISH
from tools.training import fitting, measuring

FORMAT_1 = Path(__file__).parents[1] / "released/7d71203/population.npz"
SHIPPED, SHIPPED_PATH = model_file.shipped_model(ENGLISH), model_file.shipped_path(ENGLISH)


@pytest.fixture(scope="module")
def authors(tagger):
    return [Admission(tagger).author(author).tokens for author in presidents()]


def test_a_trials_length_does_not_give_its_answer(authors):
    drawn = list(trials.draw(authors, 40, trials.any_lengths))
    assert len(drawn) > 30
    for known, own, strangers, author, _ in drawn:
        assert len(own) == len(strangers)
        texts = "".join(text.text for text in authors[author].texts)
        assert own[:40].text in texts
        assert strangers[:40].text not in texts
        assert own[:40].text not in known.text


def ratio(model, author):
    return model.calibrator.ratio(model.scorer.score_case(*map(Profile, author.texts[:2])))


def assert_survives_its_file(model, author):
    stored = models.open_model("m", model_file.to_bytes(model))
    assert ratio(stored, author) == ratio(model, author)


def test_a_fitted_model_survives_its_file_and_can_lack_a_genre(authors):
    kinds = ["speech", "essay", "letter"]
    genres = [measuring.Genre(kind, partial(list, authors[at::3])) for at, kind in enumerate(kinds)]
    measured = measuring.measure_trials(genres, draws=32)
    fitted = fitting.fit(measured, kinds)
    assert_survives_its_file(fitted, authors[0])
    assert fitted.calibrator.validation.cllr < 1
    lacking = fitting.fit(measured, kinds, without_genre=1)
    assert lacking.scorer.background.kinds.tolist() == [0, 2, -1, -1]  # with a sample of each
    assert lacking.scorer.judge.genre_kinds == ("speech", "letter")
    assert set(lacking.calibrator.validation.genres) == {0, 2}


def test_a_populations_model_survives_its_file_with_its_interval(authors):
    _, model = to_population.calibrate(SHIPPED, authors[1::2], Lengths(200, 300))
    assert model.calibrator.line != Line()
    assert_survives_its_file(model, authors[0])
    low, high = (own := ratio(model, authors[0])).interval
    assert own.bounds.lower <= low <= own.log10 <= high <= own.bounds.upper
    assert len(set(model.calibrator.resampled_lines)) > 100


def test_a_model_of_format_1_gives_its_ratio_beside_other_writers(tagger, one_author):
    model, others = models.open_model("m", FORMAT_1.read_bytes()), presidents()[:12]
    alone = Verifier(tagger, model=model).verify(one_author)
    beside = Verifier(tagger, Population("", others), model).verify(one_author, rivals=others)
    assert alone.comparison.ratio == beside.comparison.ratio


def test_a_population_of_mixed_up_texts_is_refused(authors):
    texts = [text for author in authors for text in author.texts]
    random.Random(0).shuffle(texts)
    mixed = [trials.TrialAuthor(tuple(texts[at::30])) for at in range(30)]
    with pytest.raises(CannotAssessError, match=r"inverted|no better than"):
        to_population.calibrate(SHIPPED, mixed, Lengths(200, 400))
    with pytest.raises(CannotAssessError, match="Too few reference authors: 9"):
        to_population.calibrate(SHIPPED, authors[:9])


def test_single_texts_are_halved_and_that_is_said(authors):
    single = [trials.TrialAuthor(author.texts[:1]) for author in authors[::2]]
    assert to_population.calibrate(SHIPPED, single, Lengths(200, 300))[1].from_halves


def test_the_shipped_model_is_small_and_holds_numbers_only():
    assert SHIPPED_PATH.stat().st_size < 15_000_000
    with np.load(SHIPPED_PATH) as file:
        assert {file[name].dtype.kind for name in file} <= set("biuf")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 4}, "newer version"),
        ({"format_version": 1}, "damaged"),
        ({"format_version": 2}, "damaged"),
        ({"genre_kinds": np.frombuffer(b"poem", np.uint8)}, "damaged"),
        ({"weights": np.zeros(3)}, "damaged"),
        ({"apart_weights": np.full(4, np.nan)}, "damaged"),
        ({"background.scored": -1 - SHIPPED.scorer.background.scored}, "damaged"),
        ({"curves": np.array([print])}, "damaged"),
    ],
)
def test_a_faulty_model_is_refused(change, message):
    file = io.BytesIO()
    np.savez(file, **dict(np.load(SHIPPED_PATH)) | change)
    with pytest.raises(InputError, match=message):
        models.open_model("m", file.getvalue())
