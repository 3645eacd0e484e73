import io
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from posnoise_core.calibration import model_file, to_population, training, trials
from posnoise_core.calibration.calibrator import Line
from posnoise_core.corpora.examples import presidents
from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.methods.built_in import ngrams
from posnoise_core.methods.built_in.method import Lengths, segment_pairs
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.tokens import Reading, Tokens
from tests.english import ENGLISH

SHIPPED, SHIPPED_PATH = model_file.shipped_model(ENGLISH), model_file.shipped_path(ENGLISH)


@pytest.fixture(scope="module")
def authors(tagger):
    return [trials.read_author(author, tagger) for author in presidents()]


def test_grams_are_those_of_plain_counting(tagger):
    tokens = Tokens.read(tagger("The dog sat, and the cat sat."))
    assert tokens.text == " The # Ø, and the # Ø."
    keys, first, last = ngrams.occurrences(tokens)
    pairs = ngrams.family_of(keys) == ngrams.FAMILIES.index((Reading.WORD, 2))
    words = ["the", "#", "ø", ",", "and", "the", "#", "ø", "."]
    expected = Counter(pairwise(words))
    assert sorted(Counter(keys[pairs].tolist()).values()) == sorted(expected.values())
    assert (first[pairs].tolist(), last[pairs].tolist()) == ([*range(8)], [*range(1, 9)])


def test_the_quick_likeness_is_the_plain_cosine(authors):
    background = SHIPPED.method.background
    left, right = (
        Profile(author.sample[:700]).counts(background.vocabulary) for author in authors[:2]
    )
    plain = background.departure(left) @ background.departure(right)
    assert background.likeness(left, right).cosine == pytest.approx(plain, abs=1e-4)


def test_long_texts_are_read_all_over():
    assert segment_pairs(Lengths(500, 900), (1000, 1000)) == [(slice(0, 500), slice(0, 900))]
    pairs = segment_pairs(Lengths(500, 3000), (1000, 1000))
    assert [right for _, right in pairs] == [slice(at, at + 1000) for at in (0, 1000, 2000)]
    pairs = segment_pairs(Lengths(10**6, 500), (1000, 1000))
    assert len(pairs) == 12
    assert pairs[-1][0].start > 900_000


def test_a_trials_length_does_not_give_its_answer(authors):
    drawn = list(trials.draw(trials.in_folds(authors), 40, trials.any_lengths))
    assert len(drawn) == 80
    for own, foreign in zip(drawn[::2], drawn[1::2], strict=True):
        assert (own.same_author, foreign.same_author) == (True, False)
        assert (len(own.questioned), own.known) == (len(foreign.questioned), foreign.known)
        assert own.questioned.text[:300] not in own.known.text


def ratio(model, author):
    return model.calibrator.ratio(model.method.fused(*map(Profile, author.texts[:2])))


def assert_survives_its_file(model, author):
    stored = model_file.from_bytes("m", model_file.to_bytes(model))
    assert ratio(stored, author).unbounded == pytest.approx(
        ratio(model, author).unbounded, abs=1e-3
    )
    assert ratio(stored, author).bounds == ratio(model, author).bounds
    return stored


def test_a_fitted_model_survives_its_file(authors):
    fitted = training.fit({str(era): authors[era::3] for era in range(3)}, draws=40)
    assert_survives_its_file(fitted, authors[0])
    assert fitted.calibrator.validation.cllr < 1
    assert fitted.method.fusion.novel_weights.likeness == 0


def test_a_populations_model_can_be_saved_and_calibrated_again_on_the_same_authors(authors):
    lengths, population = Lengths(200, 300), authors[1::2]
    first = to_population.calibrate(SHIPPED, population, lengths)
    assert first.calibrator.line != Line()
    stored = assert_survives_its_file(first, authors[0])
    again = to_population.calibrate(stored, population, lengths)
    assert ratio(again, authors[0]).unbounded == pytest.approx(
        ratio(first, authors[0]).unbounded, abs=0.3
    )


def test_a_population_of_mixed_up_texts_is_refused(authors):
    texts = [text for author in authors for text in author.texts]
    random.Random(0).shuffle(texts)
    mixed = [trials.AuthorTokens(tuple(texts[at::30])) for at in range(30)]
    with pytest.raises(CannotAssessError, match=r"inverted|no better than"):
        to_population.calibrate(SHIPPED, mixed, Lengths(200, 400))
    with pytest.raises(CannotAssessError, match="Too few reference authors: 9"):
        to_population.calibrate(SHIPPED, authors[:9])


def test_single_texts_are_halved_and_that_is_said(authors):
    single = [trials.AuthorTokens(author.texts[:1]) for author in authors[::2]]
    assert to_population.calibrate(SHIPPED, single, Lengths(200, 300)).from_halves


def test_the_shipped_model_is_small_and_holds_numbers_only():
    assert SHIPPED_PATH.stat().st_size < 15_000_000
    with np.load(SHIPPED_PATH) as file:
        assert {file[name].dtype.kind for name in file} <= set("biuf")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "newer version"),
        ({"weights": np.zeros(3)}, "damaged"),
        ({"cap": np.nan}, "damaged"),
        ({"mean": np.array([print])}, "damaged"),
    ],
)
def test_a_faulty_model_is_refused(change, message):
    file = io.BytesIO()
    np.savez(file, **dict(np.load(SHIPPED_PATH)) | change)
    with pytest.raises(InputError, match=message):
        model_file.from_bytes("m", file.getvalue())
