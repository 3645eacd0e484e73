"""Length, known texts and topic: each is flagged when planted, and not on the clean twin."""

import random
from dataclasses import replace

import pytest

from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Document
from posnoise_core.evaluation.audit import reuse
from posnoise_core.evaluation.audit.corpus import audit
from posnoise_core.intake import reading
from tests.english import ENGLISH

FURTHER = ["length", "known_texts", "topic"]


@pytest.fixture(scope="module")
def clean():
    """The sides come from different addresses, so that nothing tells the answer."""
    rng = random.Random(0)
    texts = [text[1000:] for text in examples.openings() if len(text) > 8000]
    rng.shuffle(texts)

    def side(at):
        return take_words([Document(str(at), texts[at])], rng.randint(250, 400))[0]

    cases = [Case(side(2 * at), (side(2 * at + 1),), f"EN{at}") for at in range(100)]
    return Corpus("clean", cases, [True, False] * 50)


def shorter(case):
    questioned, known = (take_words([document], 80)[0] for document in case.documents)
    return replace(case, questioned=questioned, known=(known,))


def in_two(case):
    text = case.known[0].text
    at = text.index(" ", 600)
    return replace(case, known=(Document("a", text[:at]), Document("b", text[at:])))


def on_one_topic(case):
    """Its nouns take the place of as many words, and are too common to be rare strings."""
    nouns = random.Random(case.name).sample(list(ENGLISH.ranks)[1000:3000], 12)

    def about(document, joint):
        words = [word for noun in nouns for word in (joint, noun)]
        return Document(document.name, " ".join(words + document.text.split()[len(words) :]))

    return replace(
        case, questioned=about(case.questioned, "the"), known=(about(case.known[0], "a"),)
    )


def flagged(corpus, tagger, change=None):
    pairs = zip(corpus.cases, corpus.same_author, strict=True)
    cases = [change(case) if change and same else case for case, same in pairs]
    findings = audit(loading.Benchmark(replace(corpus, cases=cases)), ENGLISH, tagger=tagger)
    assert [finding.bias for finding in findings[6:]] == FURTHER
    return {finding.bias for finding in findings if finding.flagged}, findings


def test_the_clean_twin_passes(clean, tagger):
    assert flagged(clean, tagger)[0] == set()


@pytest.mark.parametrize(("change", "bias"), [(in_two, "known_texts"), (on_one_topic, "topic")])
def test_a_planted_shortcut_is_flagged(clean, tagger, change, bias):
    assert flagged(clean, tagger, change)[0] & set(FURTHER) == {bias}


def test_length_is_named_and_no_other_bias_gets_its_blame(clean, tagger):
    names, findings = flagged(clean, tagger, shorter)
    assert names == {"length"}
    assert "comes from the texts' length" in findings[0].summary
    assert "80 questioned and 80 known words" in findings[6].summary


def with_double_spaces(case):
    return replace(case, questioned=Document("q", case.questioned.text.replace(". ", ".  ")))


def with_other_line_ends(case):
    data = case.questioned.text.replace(" ", "\r\n", 3).encode()
    return replace(case, questioned=reading.from_bytes("q.txt", data))


def with_a_copied_passage(case):
    words, copied = case.questioned.text.split(), case.known[0].text.split()[34:46]
    return replace(case, questioned=Document("q", " ".join(words[:34] + copied + words[46:])))


@pytest.mark.parametrize(
    ("change", "bias"),
    [(with_double_spaces, "B3"), (with_other_line_ends, "B3"), (with_a_copied_passage, "B5")],
)
def test_a_bias_beside_length_is_still_flagged(clean, change, bias):
    pairs = zip(clean.cases, clean.same_author, strict=True)
    cases = [change(case) if same else shorter(case) for case, same in pairs]
    findings = audit(loading.Benchmark(replace(clean, cases=cases)), ENGLISH)
    assert {finding.bias for finding in findings if finding.flagged} >= {"length", bias}


def test_the_reuse_of_our_own_pairing_is_not_counted():
    corpus = loading.from_authors("", examples.presidents()).test
    ours, as_given = map(reuse.homogeneity, (corpus, replace(corpus, is_paired_here=False)))
    assert (ours.flagged, ours.figure, as_given.flagged) == (False, 0, True)
    assert "is not counted" in ours.summary
    assert "paired design" in as_given.summary
    first = corpus.cases[0]
    copied = replace(corpus, cases=[replace(case, known=first.known) for case in corpus.cases])
    assert reuse.homogeneity(copied).flagged
