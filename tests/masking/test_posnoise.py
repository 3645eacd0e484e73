import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posnoise_core.masking.distortion import distort
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.posnoise import posnoise
from tests.english import ENGLISH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yesterday Maria angrily painted the red door.", "# § © Ø the @ #."),
        ("Hmm,  the\tdog barked!\n\n  Oh, it did.", "Hmm,  the\t# Ø!\n\n  Oh, it did."),
        ("She’d have come, wouldn’t she?", "She’d have come, wouldn’t she?"),
        ("WE DON'T KNOW, AND THEY'VE LEFT.", "WE DON'T KNOW, AND THEY'VE LEFT."),
        ("They Won'T, and so do I.", "They Won'T, and so do I."),
        ("I don´t know the dog’s name.", "I don´t know the #’s #."),
        ("IN SPITE\r\nOF the rain", "IN SPITE\r\nOF the #"),
        ("He did it for spite.", "He did it for #."),
        ("We saw twenty-one dogs and one hundred cats.", "We saw twenty-one # and one hundred #."),
        ("It was 2.5, 7,000, ½, 1/4 or 09:15.", "It was µ, µ, µ, µ or µ."),
        ("We came 2nd in the 1980s.", "We came µ in the µ."),
        ("Call 555-0100.", "Call µ-µ."),
        ("It was £5 or 10%.", "It was $µ or µ$."),
        ("It was in MMXIV, or on xiv.", "It was in µ, or on µ."),
        ("Henry VIII came before World War I.", "§ µ came before § § µ."),
        ("I found the CD in the mix.", "I found the # in the #."),
        ("See (http://example.org/a_(b)), or www.example.org.", "See (¥), or ¥."),
        ("It is at example.org/the-end, not here.", "It is at ¥, not here."),
        ("Ask <will.o'may+it@example.co.uk> or @the_one's dog.", "Ask <¥> or §'s #."),
        ("Ask @will, or me:will@example.org!", "Ask §, or me:¥!"),
        ("It was this/that -- or [not].", "It was this/that -- or [not]."),
    ],
)
def test_masked_text(tagger, text, expected):
    assert posnoise(tagger(text)).text == expected


@pytest.mark.data
def test_the_reference_examples_hold(tagger, data):
    rows = (data.parent / "inputs" / "masking.tsv").read_text("utf-8").splitlines()[1:]
    assert rows
    for row in rows:
        masking, text, expected, _ = row.replace("\\n", "\n").split("\t")
        assert Masking(masking).apply(text, tagger) == expected


def test_each_token_says_why_it_was_kept(tagger):
    masked = posnoise(tagger("Of course, I know that that dog has two."))
    assert [(token.reason, token.entry) for token in masked.tokens] == [
        (Reason.TRANSITIONAL_PHRASE, "of course"),
        (Reason.TRANSITIONAL_PHRASE, "of course"),
        (Reason.PUNCTUATION, ""),
        (Reason.PRONOUN, "i"),
        (Reason.DELEXICALISED_VERB, "know"),
        (Reason.CONJUNCTION, "that"),
        (Reason.DETERMINER, "that"),
        (Reason.NOUN, ""),
        (Reason.AUXILIARY_VERB, "has"),
        (Reason.NUMBER_WORD, ""),
        (Reason.PUNCTUATION, ""),
    ]


def test_wrapping_and_curly_apostrophes_change_no_decision(tagger, two_authors):
    text = two_authors.questioned.text
    assert "'" in text
    wrapped = "\n\n".join(
        textwrap.fill(paragraph, 40, break_on_hyphens=False, subsequent_indent="  ")
        for paragraph in text.replace("'", "’").split("\n\n")
    )
    assert (
        posnoise(tagger(wrapped)).text.replace("’", "'").split()
        == posnoise(tagger(text)).text.split()
    )


AWKWARD = ["the", "Dog", "N'T", "’", "@", "a.com", "http://", "İ", "7", ".", " ", "\n", "\x1c", "#"]


@given(st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join))
def test_tokens_and_white_space_rebuild_the_source(tagger, text):
    for masked in (posnoise(tagger(text)), distort(text, ENGLISH)):
        position = 0
        for token in masked.tokens:
            assert position <= token.start < token.end
            assert not text[position : token.start].strip()
            position = token.end
        assert not text[position:].strip()


def test_a_text_of_several_pieces_loses_no_token(tagger):
    count = 2000
    masked = posnoise(tagger("The dog barked at me. " * count))
    assert masked.text == "The # Ø at me. " * count


def test_a_huge_word_is_masked(tagger):
    assert not any(token.kept for token in posnoise(tagger("x9" * 100_000)).tokens)
