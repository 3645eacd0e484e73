from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.examples import excerpt
from posnoise_core.methods.built_in import capitals, ngrams
from posnoise_core.methods.built_in.features import Segment, TextFeatures
from posnoise_core.methods.built_in.kinds import NamedKinds
from posnoise_core.methods.built_in.measures import measure
from posnoise_core.methods.built_in.ngram_shares import measures_by_ngram
from posnoise_core.methods.built_in.ngrams import Family, Unit
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.segments import segments
from posnoise_core.methods.contract import Lengths
from posnoise_core.methods.tokens import Reading, Tokens
from tests.english import ENGLISH

SCORER = shipped_model(ENGLISH).scorer


@pytest.fixture(scope="module")
def profile(tagger):
    return lambda text: Profile(Tokens.read(tagger(text)))


@pytest.fixture(scope="module")
def sides(profile):
    return [profile(excerpt(address, 900).text) for address in ("1914-Wilson-1", "1913-Wilson-1")]


def test_ngrams_are_those_of_plain_counting(profile):
    tokens = profile("The dog sat, and the cat sat.").tokens
    assert tokens.text == " The # Ø, and the # Ø."
    keys, first, last = ngrams.occurrences(tokens)
    pairs, marks = (
        ngrams.family_of(keys) == ngrams.FAMILIES.index(Family(unit, 2))
        for unit in (Reading.WORD, Unit.MARK)
    )
    expected = Counter(pairwise(["the", "#", "ø", ",", "and", "the", "#", "ø", "."]))
    assert sorted(Counter(keys[pairs].tolist()).values()) == sorted(expected.values())
    assert (first[pairs].tolist(), last[pairs].tolist()) == ([*range(8)], [*range(1, 9)])
    assert (first[marks].tolist(), last[marks].tolist()) == ([3], [8])


def test_long_texts_are_read_all_over_in_segments_of_full_length():
    assert segments(900, 1000) == [slice(0, 900)]
    assert segments(2100, 1000) == [slice(at, at + 1000) for at in (0, 550, 1100)]
    assert (len(many := segments(10**6, 1000)), many[-1].stop) == (12, 10**6)


def measured(left, right, background=SCORER.background):
    sides = (Segment.of(text, background, is_known=True) for text in (left, right))
    return measure(*([TextFeatures((side,), np.zeros(0))] for side in sides), background)


def test_a_text_set_against_itself_has_the_greatest_measures(sides):
    own = measured(sides[0], sides[0])
    assert np.r_[own.personal_likeness, own.balance, own.rare_overlap] == pytest.approx(1, abs=1e-4)


def test_the_matrices_agree_with_plain_sums_over_the_ngrams(sides):
    pair = (Segment.of(text, SCORER.background, is_known=False) for text in sides)
    for name, (parts, _) in measures_by_ngram(*pair, SCORER.background).items():
        assert getattr(measured(*sides), name).item() == pytest.approx(parts.sum(), rel=1e-3)


def test_what_a_kind_of_text_has_in_common_is_no_likeness(profile):
    strangers = [profile(excerpt(a, 2500).text) for a in ("1830-Jackson-1", "1846-Polk-1")]
    whole = SCORER.background
    others = whole.kinds >= 0  # the presidents' eras have no genre's number
    lacking = replace(whole, kind_means=whole.kind_means[others], kinds=whole.kinds[others])
    before, after = (measured(*strangers, background) for background in (lacking, whole))
    assert after.likeness < before.likeness - 5
    assert after.balance == before.balance


def test_the_ngrams_weights_add_up_to_their_factors(sides):
    score = SCORER.score_case(*sides)
    total = sum(part for term, part in score.by_term.items() if term.startswith(("like", "bal")))
    assert SCORER.ngram_weights(*sides, score).sum() == pytest.approx(total, abs=1e-3)


@pytest.fixture(scope="module")
def texts(profile):
    addresses = ("1830-Jackson-1", "1846-Polk-1", "1913-Wilson-1", "1925-Coolidge-1")
    short = [profile(excerpt(address, 600).text) for address in addresses]
    lower = [profile(excerpt(address, 400).text.lower()) for address in addresses[:2]]
    return [*short, *lower, profile(excerpt(addresses[1], 5000).text)]


def test_a_pair_scores_the_same_in_a_matrix_as_in_a_case(texts):
    rows, columns = ([SCORER.represent(t, is_known=side) for t in texts] for side in (False, True))
    cases = [[SCORER.score_case(q, k).log10_odds for k in texts] for q in texts]
    apart = ~np.eye(len(texts), dtype=bool) & (np.abs(cases) < 10)
    matrix = SCORER.compare(rows, columns).log10_odds
    assert apart.sum() > 30
    assert matrix[apart] == pytest.approx(np.array(cases)[apart], abs=1e-3)


def test_a_text_is_not_set_against_its_own_writer(texts):
    row = SCORER.represent(texts[0], is_known=False, writer=0)
    column = SCORER.represent(texts[1], is_known=True, writer=0)
    own, other = (SCORER.other(texts[at], Lengths(600, 600), at) for at in (0, 2))
    with_own, without = (SCORER.compare([row], [column], o) for o in ([own, other], [other]))
    assert with_own.log10_odds == pytest.approx(without.log10_odds, abs=1e-4)


def test_the_users_word_on_the_kinds_chooses_the_calibration(sides):
    def kinds(*named):
        return SCORER.score_case(*sides, named=NamedKinds(*named)).kinds

    assert kinds("mail", "novel")[:3] == ("mail", "novel", True)
    assert kinds("speech", "speech")[:3] == ("speech", "speech", False)
    assert not kinds("other", "other").is_familiar
    assert kinds("messages", None).are_apart
    assert not kinds("speech", None).are_apart


@pytest.mark.parametrize("imposed", [str.lower, str.upper])
def test_imposed_capitals_are_restored_where_they_can_be_told(profile, imposed):
    plain = profile('So I said it. "We did not," and then I did! Why not?')
    typed = plain.tokens.retyped(
        [imposed(t) if k else t for t, k in plain.tokens.rows[["typed", "kept"]]]
    )
    assert capitals.are_imposed(Profile(typed))
    assert not capitals.are_imposed(plain)
    assert capitals.restored(Profile(typed), SCORER.background).tokens.text == plain.tokens.text
