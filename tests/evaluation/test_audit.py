"""Each data bias is planted in a clean corpus: flagged with it, and not without."""

import json
import random
import textwrap
from collections import Counter
from dataclasses import replace

import pytest

from posnoise_core.corpora import building, loading
from posnoise_core.corpora.building import Recipe
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.cleaning import clean
from posnoise_core.corpora.examples import openings
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.evaluation.audit import model_biases, overlap, reuse, typography
from posnoise_core.evaluation.audit.corpus import audit
from posnoise_core.intake.reading import from_text
from tests.english import ENGLISH
from tests.uploads import corpus_of


@pytest.fixture(scope="module")
def authors():
    """Each address stands for an author, and its two ends for their texts."""
    return [
        Author(
            Writer(f"a{at}"),
            (Document(f"{at}a", text[1000:3000]), Document(f"{at}b", text[-2000:])),
        )
        for at, text in enumerate(openings())
        if len(text) > 8000
    ]


@pytest.fixture(scope="module")
def built(authors):
    return building.build("speeches", authors, Recipe(words=100), ENGLISH)


def planted(corpus, change, same_author):
    cases = [
        change(case) if same == same_author else case
        for case, same in zip(corpus.cases, corpus.same_author, strict=True)
    ]
    return replace(corpus, cases=cases)


def with_questioned(case, text):
    return replace(case, questioned=from_text(case.questioned.name, text))


def test_the_builders_output_is_clean(built):
    findings = audit(built.benchmark, ENGLISH)
    assert [finding.bias for finding in findings[:6]] == [f"B{number}" for number in range(1, 7)]
    assert [finding.flagged for finding in findings[2:5]] == [False] * 3


@pytest.mark.parametrize(
    ("gain", "cases", "is_explained"), [(0.12, 50, True), (0.12, 500, False), (0.01, 50, False)]
)
def test_a_large_gain_that_is_not_flagged_says_why(gain, cases, is_explained):
    assert ("can be chance" in model_biases._why_not_flagged(gain, cases)) == is_explained


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace(". ", ".  "),
        lambda text: text + "\r\n",
        lambda text: textwrap.fill(text),
        lambda text: "\t" + text,
    ],
)
def test_b3(built, retype):
    corpus = planted(
        built.benchmark.test, lambda c: with_questioned(c, retype(c.questioned.text)), False
    )
    finding = typography.heterogeneity(corpus)
    assert finding.flagged
    assert finding.figure > 0.8
    assert {example["Truth"] for example in finding.examples} == {"N"}


def test_b3_passes_mixed_typography_that_tells_nothing(built):
    rng, corpus = random.Random(1), built.benchmark.test
    cases = [with_questioned(c, c.questioned.text + rng.choice(["", "\r\n"])) for c in corpus.cases]
    assert not typography.heterogeneity(replace(corpus, cases=cases)).flagged


def test_b4(built):
    corpus = built.benchmark.test
    first = corpus.cases[0]
    assert reuse.homogeneity(
        planted(corpus, lambda c: replace(c, known=first.known), False)
    ).flagged
    assert reuse.homogeneity(
        planted(corpus, lambda c: replace(c, authors=("x", "x")), True)
    ).flagged
    kept = [at for at, same in enumerate(corpus.same_author) if same or at % 3 == 0]
    assert reuse.homogeneity(corpus.subset(kept)).flagged


def on_both_sides(case, words):
    known = Document("k", f"{case.known[0].text} {' x '.join(words)}")
    return replace(
        with_questioned(case, f"{' y '.join(words)} {case.questioned.text}"), known=(known,)
    )


@pytest.mark.parametrize(
    ("change", "what"),
    [
        (lambda c: with_questioned(c, c.questioned.text + c.known[0].text[:150]), "a passage"),
        (
            lambda c: on_both_sides(
                c,
                [
                    n + chr(97 + int(c.name[2:]) % 26) + "z" * (int(c.name[2:]) // 26)
                    for n in ("Brul", "Krel", "Vorn")
                ],
            ),
            "several names",
        ),
        (lambda c: on_both_sides(c, [f"{c.name}-{n}" for n in range(3)]), "several rare strings"),
    ],
)
def test_b5_within_cases(built, change, what):
    corpus = planted(built.benchmark.test, change, True)
    finding = overlap.overlap(corpus, None, corpus, ENGLISH)
    assert finding.flagged
    assert f"share {what} in 100% of same-author cases" in finding.summary


def test_b5_across_cases_and_splits(built):
    test, train, _ = built.benchmark
    footer = " This speech was taken down by the clerk of the house, and may be copied freely."
    corpus = planted(test, lambda c: with_questioned(c, c.questioned.text + footer), False)
    assert overlap.overlap(corpus, None, corpus, ENGLISH).flagged
    leaky = Corpus(
        "", [*train.cases, *test.cases[:10]], [*train.same_author, *test.same_author[:10]]
    )
    assert overlap.overlap(test, leaky, test, ENGLISH).flagged
    assert not overlap.overlap(test, train, test, ENGLISH).flagged


def test_b6_shows_the_gain_from_a_shifted_test_set(built):
    test, train, _ = built.benchmark
    filler = " zq" * 40

    def shifted(case):
        return Case(
            Document("q", case.questioned.text + filler),
            (Document("k", case.known[0].text + filler),),
        )

    easy = planted(
        test, lambda c: with_questioned(c, c.questioned.text + c.known[0].text[:300]), True
    )
    finding = audit(
        loading.Benchmark(replace(easy, cases=list(map(shifted, easy.cases))), train), ENGLISH
    )[5]
    assert finding.flagged
    assert finding.table[0]["Accuracy"] == 0.5


@pytest.mark.parametrize("design", building.DESIGNS)
def test_a_built_corpus_is_balanced_disjoint_seeded_and_readable(authors, design):
    built = building.build("speeches", authors[:40], Recipe(design, 100), ENGLISH)
    test, train, _ = loading.load_benchmark(corpus_of(list(built.files.items())), None, None)
    for split in (train, test):
        assert 2 * sum(split.same_author) == len(split.cases)
        assert {len(d.text.split()) for case in split.cases for d in case.documents} == {100}
        assert [len(set(case.authors)) == 1 for case in split.cases] == split.same_author
    writers = [{a for case in split.cases for a in case.authors} for split in (train, test)]
    assert writers[0].isdisjoint(writers[1])
    for case in json.loads(built.files["manifest.json"])["test"]:
        assert case["known"]["source"] != case["questioned"]["source"]
    assert (
        building.build("speeches", authors[39::-1], Recipe(design, 100), ENGLISH).files
        == built.files
    )
    assert (
        building.build("speeches", authors[:40], Recipe(design, 100, 1), ENGLISH).files
        != built.files
    )


def test_too_few_authors_are_explained(authors):
    with pytest.raises(InputError, match="Of 9 authors, 9 have 100 words"):
        building.build("few", authors[:9], Recipe(words=100), ENGLISH)


def test_cleaning_leaves_the_authors_words():
    book = (
        "The Project Gutenberg eBook of X\n\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\n"
        "Produced by volunteers\nand friends\n\nCHAPTER IV.\n\nThe Long Road\n\n"
        "It was _very_ late.[1] Part of it was snake_case.\n\n[Illustration: A road\nat night]\n\n"
        "      *   *   *   *\n\n[Footnote 1: See [a] above.]\n\nTHE END OF THE ROAD\n\n"
        "“Noooooo!” said Mr. B——.\n\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nLicence."
    )
    expected = 'It was very late. Part of it was snake_case. "Nooo!" said Mr. B---.'
    assert clean(book, Counter(), ENGLISH) == expected
    prose = "Produced by hand, it sold well.\n\nI read that on Project Gutenberg."
    assert clean(prose, Counter(), ENGLISH).split() == prose.split()


@pytest.mark.data
def test_pan15_is_flagged_as_in_the_paper(data):
    found = audit(loading.load_benchmark(corpus_at(data / "pan/pan15/test"), None, None), ENGLISH)
    assert (found[0].flagged, found[3].flagged) == (True, True)
    assert found[0].figure == pytest.approx(0.74, abs=0.02)
    assert "Of 1,000 texts, 83 are distinct" in found[3].summary


@pytest.mark.data
def test_a_corpus_built_from_fiction_is_clean(data):
    collection = loading.load_population(corpus_at(data / "authors/fiction.jsonl"))
    found = audit(
        building.build("fiction", collection.authors, Recipe(), ENGLISH).benchmark, ENGLISH
    )
    assert [finding.flagged for finding in found[2:5]] == [False] * 3
