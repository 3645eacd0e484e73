import numpy as np
import pytest

from posnoise_core.calibration import published_fits
from posnoise_core.masking.maskings import POSNOISE
from posnoise_core.methods.masked_case import Impostor, MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published.delta import Delta
from posnoise_core.methods.published.ngram_tracing import NgramTracing, simpson
from posnoise_core.methods.registry import METHODS
from tests.english import ENGLISH


def test_delta_is_the_cosine_of_z_scores():
    counts = np.random.default_rng(0).integers(20, 60, (7, 3))
    questioned, known, *others = (
        Passage("The " * a + "# " * b + "12 € , " * c) for a, b, c in counts.tolist()
    )
    case = MaskedCase(questioned, (known,), tuple(Impostor("", other) for other in others))
    rates = counts / counts.sum(axis=1, keepdims=True)
    one, other = ((rates - rates.mean(axis=0)) / rates.std(axis=0))[:2]
    cosine = one @ other / np.linalg.norm(one) / np.linalg.norm(other)
    assert Delta.likeness(Delta.profiles(case), 0).value == pytest.approx(cosine + 1 / 6)


@pytest.mark.parametrize("method", [Delta, NgramTracing])
def test_strangers_score_alike_against_few_and_many_impostors(method):
    rng, words = np.random.default_rng(0), list(ENGLISH.ranks)[:25]
    texts = [Passage(" ".join(rng.choice(words, 300))) for _ in range(200)]

    def strangers(size):
        draws = ([texts[at] for at in rng.permutation(200)[: size + 2]] for _ in range(200))
        cases = (MaskedCase(a, (b,), tuple(Impostor("", o) for o in rest)) for a, b, *rest in draws)
        return np.array([method.likeness(method.profiles(case), 0).value for case in cases])

    few, many = strangers(6), strangers(40)
    assert abs(few.mean() - many.mean()) < 0.3 * many.std()
    assert few.std() < 1.25 * many.std()


def test_tracing_reads_nine_characters_within_sentences():
    questioned = NgramTracing.profile(Passage("To 12 the Ø #. It is."))
    assert list(questioned) == ["to the ø ", "o the ø #", " the ø #."]
    author = NgramTracing.profile(Passage("Go to the Ø #, then."))
    assert simpson(questioned, author, len(author)) == pytest.approx(2 / 3)
    assert simpson(questioned, author, 4) == pytest.approx(1 / 3)


@pytest.mark.parametrize("name", ["nncd", "spatium", "impostors", "ngram-tracing"])
def test_a_cut_of_the_known_texts_is_told(name, case):
    method = published_fits.ready(METHODS[name], POSNOISE, ENGLISH)
    short = tuple(Impostor(who, passage.cut(0, 200)) for who, passage in case.impostors)
    note = method.score(MaskedCase(case.questioned, case.known_texts, short)).note
    assert note.startswith("Only the first " + "200 of" * (name != "ngram-tracing"))
    assert not method.score(MaskedCase(case.questioned, (case.known.cut(0, 60),), short)).note
