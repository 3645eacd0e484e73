import pytest

from posnoise_core.corpora.examples import excerpt
from posnoise_core.masking.distortion import distort
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.side_by_side import side_by_side
from tests.english import ENGLISH


def test_units_join_tokens_that_the_maskings_cut_differently(tagger):
    text = "The people don't yodel. The people don't yodel."
    both = side_by_side(posnoise(tagger(text)))
    assert [(text[unit.start : unit.end], unit.differs(text)) for unit in both.units] == [
        ("The", False),
        ("people", True),
        ("don't", True),
        ("yodel", False),
        (".", False),
    ]
    assert both.differing == 4
    assert both.kept_by_category() == (
        {Reason.DETERMINER: 2, Reason.CONTRACTION: 4},
        {Reason.DETERMINER: 2, Reason.NOUN: 2},
    )


@pytest.mark.parametrize("masking", [Masking("dv-sa", 1), Masking("dv-ma", 3000)])
def test_deciding_each_distinct_word_once_equals_masking_the_whole(tagger, masking):
    odd = " On the other hand, my hand (a@b.org)... 3.5%! gonna _x_ 10kg e\u0301t\xe9\u200b?!\x1c-"
    text = excerpt("1995-Clinton-1", 1500).text + odd
    masked = posnoise(tagger(text))
    distorted = distort(text, ENGLISH, masking.k, keep_length=masking.keeps_length)
    both = side_by_side(masked).under(masking)

    def in_place(side):
        return [
            (token.start + shift, token.end + shift, *token[2:])
            for start, _, at in both.places
            for shift in [start - both.units[at].start]
            for token in getattr(both.units[at], side)
        ]

    assert len(both.units) < len(both.places) / 2
    assert in_place("posnoise") == list(masked.tokens)
    assert in_place("distortion") == list(distorted.tokens)
    assert both.words() == (len(masked.words), len(distorted.words))
    assert [kept.total() for kept in both.kept_by_category()] == [
        sum(token.kept for token in whole.words) for whole in (masked, distorted)
    ]
