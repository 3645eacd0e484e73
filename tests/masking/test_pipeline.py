import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posnoise_core.corpora.examples import excerpt
from posnoise_core.languages import all_languages, language_of
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.side_by_side import side_by_side
from posnoise_core.masking.tagging.model_folder import locate_model
from posnoise_core.masking.tagging.pipeline import load_plain
from posnoise_core.masking.tagging.tagger import Tagger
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


def tuned(words, language=ENGLISH):
    return [token for block in Tagger(language).load()(words) for token in zip(*block, strict=True)]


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


SPANISH = language_of("es")
each_language = pytest.mark.parametrize("language", all_languages(), ids=lambda one: one.code)


@each_language
def test_every_special_case_is_cut_and_tagged_as_by_plain_spacy(language):
    nlp = load_plain(locate_model(language), language)
    before, after = list(language.ranks)[:2]
    cases = [case for case in sorted(nlp.tokenizer.rules) if case.strip()]
    sentences = (f"{before} {case} {after} «{case}», {before} {case}" for case in cases)
    words = f" {after} . ".join(sentences).split()
    ours, theirs = tuned(words, language), nlp(" ".join(words))
    assert [text for text, _, _ in ours] == [token.text for token in theirs]
    assert sum(tag != token.pos_ for (_, tag, _), token in zip(ours, theirs, strict=True)) <= 2


@pytest.mark.parametrize("space", [" ", "\n", "\xa0", "  "])
def test_a_token_can_span_any_white_space(space):
    masked = posnoise(Tagger(SPANISH)(f"Vivo en los EE.{space}UU. desde hace dos años."))
    assert " en los § desde hace dos " in masked.text
    assert f"EE.{space}UU." in map(masked.original, masked.tokens)
    assert side_by_side(masked)


@pytest.mark.parametrize(
    "text", ["Los EE. UU. y la casa de mi madre", "EE. y EE. UU. o y UU. tu vida , :) y ) no"]
)
def test_no_text_leaves_a_wrong_entry_among_the_common_words(text):
    """Words that stand apart in the text can be neighbours in the batch of new words."""
    pipeline = Tagger(SPANISH).load()
    pipeline._common.clear()
    list(pipeline(text.split()))
    remembered = dict(pipeline._common)
    assert len(remembered) > 3
    for word, entry in remembered.items():
        pipeline._common.clear()
        (alone,) = pipeline._looked_up([word])
        assert entry.tokens == alone.tokens
        assert entry.vectors == pytest.approx(alone.vectors, abs=1e-4)


@pytest.mark.data
@each_language
def test_every_text_of_the_corpora_is_tagged(data, language):
    """The cases are cut from the authors' texts."""
    tagger, folder = Tagger(language), data if language == ENGLISH else data / language.code
    lines = (
        line for path in folder.glob("*authors/*.jsonl") for line in path.read_bytes().splitlines()
    )
    texts = [json.loads(line)["text"] for line in lines]
    texts += {path.read_text("utf-8", "replace") for path in folder.glob("pan/**/*known*.txt")}
    assert len(texts) > 500
    for text in texts:
        tagged = "".join(text[token.start : token.end] for token in tagger(text).tokens)
        assert "".join(tagged.split()) == "".join(text.split())
