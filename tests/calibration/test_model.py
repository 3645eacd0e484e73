import io
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from posnoise_core.calibration import model, to_population, training, trials
from posnoise_core.corpora.examples import presidents
from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.methods.built_in import measures, ngrams
from posnoise_core.methods.built_in.background import count
from posnoise_core.methods.built_in.ngrams import Tokens


@pytest.fixture(scope="module")
def writers(tagger):
    return [trials.read_writer(author, tagger) for author in presidents()]


def test_grams_are_those_of_plain_counting(tagger):
    tokens = Tokens.read(tagger("The dog sat, and the cat sat."))
    assert tokens.text == " The # Ø, and the # Ø."
    keys, first, last = tokens.grams()
    pairs = ngrams.family_of(keys) == ngrams.FAMILIES.index((ngrams.WORD, 2))
    words = ["the", "#", "ø", ",", "and", "the", "#", "ø", "."]
    expected = Counter(pairwise(words))
    assert sorted(Counter(keys[pairs].tolist()).values()) == sorted(expected.values())
    assert (first[pairs].tolist(), last[pairs].tolist()) == ([*range(8)], [*range(1, 9)])


def test_the_quick_likeness_is_the_plain_cosine(writers):
    background = model.built_in().background
    left, right = (count(writer.sample[:700], background.vocabulary) for writer in writers[:2])
    plain = background.departure(left) @ background.departure(right)
    assert background.likeness(left, right)[0] == pytest.approx(plain, abs=1e-4)


def test_long_texts_are_read_all_over():
    assert measures.turns(500, 900, (1000, 1000)) == [(slice(0, 500), slice(0, 900))]
    found = measures.turns(500, 3000, (1000, 1000))
    assert [right for _, right in found] == [slice(at, at + 1000) for at in (0, 1000, 2000)]
    found = measures.turns(10**6, 500, (1000, 1000))
    assert len(found) == 12
    assert found[-1][0].start > 900_000


def test_a_trials_length_does_not_give_its_answer(writers):
    drawn = list(trials.draw(trials.in_folds(writers), 40, trials.any_lengths))
    assert len(drawn) == 80
    for own, foreign in zip(drawn[::2], drawn[1::2], strict=True):
        assert (own.same_author, foreign.same_author) == (True, False)
        assert (len(own.questioned), own.known) == (len(foreign.questioned), foreign.known)
        assert own.questioned.text[:300] not in own.known.text


def test_a_fitted_model_survives_its_file(writers):
    fitted = training.fit({str(era): writers[era::3] for era in range(3)}, draws=40)
    stored = model.from_bytes("m", model.to_bytes(fitted))
    pair = measures.measure(*writers[0].texts[:2], fitted.background.vocabulary)
    before, after = (
        m.fusion.log10_lr(measures.score(pair, m.background)) for m in (fitted, stored)
    )
    assert after == pytest.approx(before, abs=1e-3)
    assert stored.validation.bounds == fitted.validation.bounds
    assert fitted.validation.cllr < 1
    assert fitted.fusion.weights[1, 0] == 0  # no likeness in a novel kind of text


def test_a_population_of_mixed_up_texts_is_refused(writers):
    texts = [text for writer in writers for text in writer.texts]
    random.Random(0).shuffle(texts)
    mixed = [trials.Writer(tuple(texts[at::30])) for at in range(30)]
    with pytest.raises(CannotAssessError, match=r"inverted|no better than"):
        to_population.calibrate(model.built_in(), mixed, (200, 400))
    with pytest.raises(CannotAssessError, match="Too few reference authors: 9"):
        to_population.calibrate(model.built_in(), writers[:9])


def test_single_texts_are_halved_and_that_is_said(writers):
    single = [trials.Writer(writer.texts[:1]) for writer in writers[::2]]
    assert to_population.calibrate(model.built_in(), single, (200, 300)).from_halves


def test_the_shipped_model_is_small_and_holds_numbers_only():
    assert model.BUILT_IN.stat().st_size < 15_000_000
    with np.load(model.BUILT_IN) as file:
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
    np.savez(file, **dict(np.load(model.BUILT_IN)) | change)
    with pytest.raises(InputError, match=message):
        model.from_bytes("m", file.getvalue())
