"""LambdaG, against its authors' package."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lambdag.language_models.kneser_ney import KneserNeyLanguageModel

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.masked_case import Impostor
from posnoise_core.methods.passage import Passage, tokenise
from posnoise_core.methods.published import kneser_ney
from posnoise_core.methods.published.lambdag import LambdaG


def theirs(corpus, text, order):
    model = KneserNeyLanguageModel(order, discount=0.75)
    for sentence in corpus:
        model.fit(tuple(sentence))
    return [p for sentence in text for p in model.probabilities(tuple(sentence))]


def sentences(passage):
    return [tokenise(sentence.lower()) for sentence in passage.sentences]


def test_a_worked_example():
    (found,) = kneser_ney.probabilities([["aba", "bac"]], ["abz"], 3)
    assert found == pytest.approx([0.367411, 0.461161, 0.024107, 0.264286], abs=1e-6)


def test_token_probabilities_on_real_text(case):
    corpora = [sentences(case.known), *(sentences(other.passage) for other in case.impostors[:2])]
    text = sentences(case.questioned) + corpora[0][:2]  # those reach the longest contexts
    expected = np.array([theirs(corpus, text, 10) for corpus in corpora])
    assert kneser_ney.probabilities(corpora, text, 10) == pytest.approx(expected, rel=1e-9, abs=0)


TEXTS = st.lists(st.text("abc", min_size=1, max_size=8), min_size=1, max_size=5)


@given(st.lists(TEXTS, min_size=1, max_size=3), TEXTS, st.integers(2, 6))
def test_token_probabilities_on_any_text(corpora, text, order):
    expected = np.array([theirs(corpus, text, order) for corpus in corpora])
    assert kneser_ney.probabilities(corpora, text, order) == pytest.approx(
        expected, rel=1e-9, abs=0
    )


def test_the_score_when_every_sample_is_the_whole_reference(case):
    others = [Passage(" ".join(other.passage.sentences[:5])) for other in case.impostors[:3]]
    known = Passage(" ".join(case.known.sentences[:15]))
    text, pool = sentences(case.questioned), [s for other in others for s in sentences(other)]
    ratio = np.log10(theirs(sentences(known), text, 10)) - np.log10(theirs(pool, text, 10))
    x = ratio.sum() / math.sqrt(sum(map(len, text)))
    small = replace(case, known_texts=(known,), impostors=tuple(Impostor("", o) for o in others))
    assert LambdaG().score(small).value == pytest.approx(1 / (1 + 10**-x))
    with pytest.raises(CannotAssessError, match="Too little reference text: 15 sentences"):
        LambdaG().score(replace(small, known_texts=case.known_texts))


def test_known_text_without_sentence_ends_is_not_assessed(case):
    with pytest.raises(CannotAssessError, match="sentence ends"):
        LambdaG().score(replace(case, known_texts=(Passage(case.known.text.replace(".", ",")),)))


def test_tokens_and_sentences():
    passage = Passage("I don't Ø §'s #... \"Why?\" *** -- 3.5")
    assert list(map(tokenise, passage.sentences)) == [
        ["I", "do", "n't", "Ø", "§", "'s", "#", "..."],
        ['"', "Why", "?", '"'],
        ["***", "--", "3", ".", "5"],
    ]
