from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.residual import residue
from posnoise_core.masking.word_list import built_in_list
from tests.english import ENGLISH


def residue_of(tagger, **texts):
    return residue(
        {name: posnoise(tagger(text)) for name, text in texts.items()}, built_in_list(ENGLISH)
    )


def test_topic_words_leak_as_k_grows(tagger):
    found = residue_of(tagger, a="The people have two dogs.", b="People don't yodel.")
    assert found.counts(None) == {"two": 1}
    assert found.counts(10) == {}
    assert found.counts(170) == {"people": 2, "two": 1}
    assert found.counts(10_000) == {"people": 2, "two": 1, "dogs": 1}
    assert found.share(170) == 3 / 9


def test_a_word_is_subtracted_only_inside_its_listed_phrase(tagger):
    found = residue_of(tagger, a="On the other hand, my hand\nhurts.")
    (hand,) = (left for left in found.left_by(1000) if left.word == "hand")
    assert found.context(hand) == "…On the other hand, my [hand] hurts.…"


def test_listed_words_used_as_names_are_residual(tagger):
    found = residue_of(tagger, a="In May we will fly to the US, and you may join us.")
    for k in (None, 170):
        assert {left.word for left in found.left_by(k) if left.is_listed} == {"May", "US"}


def test_names_keep_their_capitals_even_where_the_tagger_sees_a_verb(tagger):
    found = residue_of(tagger, a="Will and I paid the bill. Bill met Mark.")
    assert {left.word for left in found.left_by(10_000) if left.is_name} == {"Will", "Bill", "Mark"}
    assert [left.word for left in found.left_by(10_000)].count("bill") == 1


def test_a_word_has_one_entry_whatever_its_case(tagger):
    found = residue_of(tagger, a="The Congress met. Our Congress left. It was a congress.")
    counts = found.counts(10_000)
    assert (counts["Congress"], counts["congress"]) == (3, 0)
