from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.examples import excerpt
from posnoise_core.methods.built_in import capitals, ngrams
from posnoise_core.methods.built_in.measures import Pair, Side
from posnoise_core.methods.built_in.method import Factor
from posnoise_core.methods.built_in.ngrams import Family, Unit
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.segments import segment_pairs
from posnoise_core.methods.contract import Lengths
from posnoise_core.methods.tokens import Reading, Tokens
from tests.english import ENGLISH

METHOD = shipped_model(ENGLISH).method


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
    assert segment_pairs(Lengths(500, 900), (1000, 1000)) == [(slice(0, 500), slice(0, 900))]
    pairs = segment_pairs(Lengths(500, 2100), (1000, 1000))
    assert [right for _, right in pairs] == [slice(at, at + 1000) for at in (0, 550, 1100)]
    pairs = segment_pairs(Lengths(10**6, 500), (1000, 1000))
    assert (len(pairs), pairs[-1].questioned.stop) == (12, 10**6)


def test_a_text_set_against_itself_has_the_greatest_measures(sides):
    side = Side(sides[0], METHOD.background)
    own = Pair(side, side).measures
    assert np.r_[own.personal_likeness, own.balance, own.rare_overlap] == pytest.approx(1, abs=1e-4)


def test_what_a_kind_of_text_has_in_common_is_no_likeness(profile):
    strangers = [profile(excerpt(a, 2500).text) for a in ("1830-Jackson-1", "1846-Polk-1")]
    whole = METHOD.background
    others = whole.kinds != list(ENGLISH.kinds).index("speeches")
    lacking = replace(whole, kind_means=whole.kind_means[others], kinds=whole.kinds[others])
    before, after = (Pair(*(Side(s, b) for s in strangers)).measures for b in (lacking, whole))
    assert after.likeness < before.likeness - 5
    assert after.balance == before.balance


def test_the_ngrams_weights_add_up_to_their_factors(sides):
    parts = METHOD.fused(*sides).parts
    total = parts[Factor.LIKENESS] + parts[Factor.BALANCE]
    assert METHOD.ngram_weights(*sides).sum() == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize("imposed", [str.lower, str.upper])
def test_imposed_capitals_are_restored_where_they_can_be_told(profile, imposed):
    plain = profile('So I said it. "We did not," and then I did! Why not?')
    typed = plain.tokens.retyped(
        [imposed(t) if k else t for t, k in plain.tokens.rows[["typed", "kept"]]]
    )
    assert capitals.are_imposed(Profile(typed), Profile(typed))
    assert not capitals.are_imposed(Profile(typed), plain)
    assert capitals.restored(Profile(typed), METHOD.background).tokens.text == plain.tokens.text
