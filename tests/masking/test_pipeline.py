from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posnoise_core.corpora.examples import excerpt
from posnoise_core.masking.model_folder import locate_model
from posnoise_core.masking.pipeline import load_plain
from posnoise_core.masking.tagger import Tagger
from tests.english import ENGLISH

WORDS = [
    "I",
    "can't",
    "won't",
    "gonna",
    "let's",
    "(e.g.",
    "U.S.",
    "that",
    "that's",
    "3.5%",
    "well-known",
    ":-)",
    "naïve",
    "“no”",
    "--",
]


@pytest.fixture(scope="module")
def plain():
    nlp = load_plain(locate_model(ENGLISH), ENGLISH)
    return lambda words: [(token.text, token.pos_, token.tag_) for token in nlp(" ".join(words))]


def tuned(words):
    return [token for block in Tagger(ENGLISH).load()(words) for token in zip(*block, strict=True)]


def test_a_long_text_gets_the_tags_of_plain_spacy_on_the_whole(plain):
    words = excerpt("1995-Clinton-1", 8000).text.split()
    ours, theirs = tuned(words), plain(words)
    assert len(ours) == len(theirs) > 8000
    assert sum(a != b for a, b in zip(ours, theirs, strict=True)) <= 2  # ties in rounding


@given(words=st.lists(st.sampled_from(WORDS), max_size=12))
def test_so_do_odd_words(plain, words):
    assert tuned(words) == plain(words)


def test_threads_do_not_disturb_each_other_and_no_rare_word_is_kept():
    texts = [excerpt(f"{year}-Obama-1", 400).text + " Zzyzxq left." for year in range(2010, 2016)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(Tagger(ENGLISH), texts)) == list(map(Tagger(ENGLISH), texts))
    pipeline = Tagger(ENGLISH).load()
    assert "Zzyzxq" not in pipeline._nlp.vocab.strings
    assert not any("Zzyzxq" in word for word in pipeline._common)
