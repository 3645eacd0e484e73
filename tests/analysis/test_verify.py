import random
import re
import textwrap

import numpy as np
import pytest

from posnoise_core.analysis import evidence, rank
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify import Assessor
from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.examples import example_cases, example_reference, excerpt
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Document
from posnoise_core.documents.reading import from_bytes
from posnoise_core.documents.typography import homogenise
from posnoise_core.methods.built_in.fusion import BALANCE
from tests.english import ENGLISH

QUOTED = " ".join(excerpt("1984-Reagan-1", 200).text.replace("'", "").split()[:45])


@pytest.fixture(scope="module")
def assessor(tagger):
    return Assessor(tagger)


@pytest.fixture
def findings(assessor):
    return lambda case: Findings(assessor.assess(case), assessor)


def questioned(case, text):
    return Case(Document("q.txt", text), case.known)


def flagged(findings):
    return {check.title: check for check in findings.checks if check.flagged}


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("One author", "support for the same author"),
        ("Two authors", "support for different authors"),
        ("Two authors, one topic", "Inconclusive"),
    ],
)
def test_each_example_shows_what_its_title_promises(assessor, title, headline):
    found = assessor.assess(example_cases()[title])
    low, high = found.comparison.model.validation.bounds
    assert headline in found.headline
    assert low <= found.log10_lr <= high
    assert (found.score > 0.5) == (found.log10_lr > 0)


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_saving_ordering_and_repeating_files_does_not_move_the_ratio(
    assessor, one_author, encoding
):
    text = textwrap.fill(one_author.questioned.text, 37).replace("\n", "\r\n  ")
    text = text.replace("'", "’").replace("--", "—").replace('"', "“")
    case = Case(
        from_bytes("q", text.encode(encoding)), (*one_author.known[::-1], *one_author.known)
    )
    found = assessor.assess(case)
    assert found.comparison.unbounded == assessor.assess(one_author).comparison.unbounded
    assert ("q", "Windows or old Mac line ends made plain") in found.prepared.changes
    assert sum("because it repeats" in change for _, change in found.prepared.changes) == 2


def test_topic_words_do_not_move_the_ratio(assessor, one_author):
    text = one_author.questioned.text
    swapped = questioned(
        one_author, text.replace("the road", "the street").replace("ships", "cars")
    )
    assert swapped.questioned.text != text
    before, after = (assessor.assess(c).comparison.unbounded for c in (one_author, swapped))
    assert after == pytest.approx(before, abs=0.02)


def shuffled(text):
    return " ".join(random.Random(0).sample(text.split(), len(text.split())))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda own, known: " ".join(own.split()[:99]), "Too little questioned text: 99 words"),
        (lambda own, known: known.upper(), "It is one of them or a copy"),
        (lambda own, known: "Der Weg war lang, und sie kam spät an. " * 30, "English"),
        (lambda own, known: shuffled(own), "not in the order of English sentences"),
        (lambda own, known: re.sub(r"[^\w\s]", "", own), "next to no punctuation"),
        (lambda own, known: "a" * 200_000, "English"),
        (lambda own, known: own[:500] * 9, "repeated word for word"),
    ],
)
def test_a_misleading_case_is_not_assessed(findings, one_author, change, reason):
    text = change(one_author.questioned.text, one_author.known[0].text)
    found = findings(questioned(one_author, text))
    assessment = found.assessment
    assert (assessment.log10_lr, assessment.score, assessment.outcome) == (0, 0.5, "inconclusive")
    assert (assessment.headline, found.evidence) == ("Cannot assess", None)
    assert reason in assessment.statement


def test_two_short_sides_are_too_little_together(assessor, one_author):
    (short,), known = take_words([one_author.questioned], 140), take_words(one_author.known, 300)
    case = Case(short, tuple(known))
    assert "words in all" in assessor.assess(case).obstacle


def test_a_copied_passage_is_shown_and_does_not_count(findings, two_authors):
    copied = two_authors.known[0].text.split("\n\n")[1]
    found = findings(questioned(two_authors, f"{two_authors.questioned.text}\n\n{copied}"))
    assert flagged(found)["Shared passages"].examples == [homogenise(copied).rstrip(".")]
    clean = findings(two_authors)
    assert found.assessment.comparison.unbounded == clean.assessment.comparison.unbounded
    assert "Shared passages" not in flagged(clean)


def test_the_checks_find_what_is_planted(findings, one_author):
    assert not flagged(findings(one_author))
    known = (Document("k", one_author.known[0].text + " It's so."), *one_author.known[1:])
    text = one_author.questioned.text.replace("'", "’") + f' It’s late. "{QUOTED}"'
    assert set(flagged(findings(Case(Document("q", text), known)))) == {
        "Typography",
        "Other people's words",
    }
    stranger = excerpt("1995-Clinton-1", 600)
    odd = flagged(findings(Case(one_author.questioned, (*one_author.known, stranger))))
    assert [line.split(": ratio")[0] for line in odd["Known texts"].examples] == [stranger.name]
    long_case = Case(excerpt("1984-Reagan-1", 200), (excerpt("1985-Reagan-1", 4000),))
    assert "Lengths" in flagged(findings(long_case))
    halves = excerpt("1917-Wilson-1", 3000).text.split("\n\n")
    one_subject = Case(
        Document("q", " ".join(halves[::2])), (Document("k", " ".join(halves[1::2])),)
    )
    assert "Topic overlap" in flagged(findings(one_subject))


def test_the_evidence_is_what_gave_the_verdict(findings, one_author):
    found = findings(one_author)
    comparison, shown = found.assessment.comparison, found.evidence
    assert sum(shown.parts.values()) == pytest.approx(comparison.unbounded)
    (turn,) = comparison.turns
    parts = comparison.model.fusion.parts(turn.scores)
    weights = evidence.gram_weights(turn, comparison.model)
    # Only the little likeness that strangers have is no n-gram's own.
    assert weights.sum() == pytest.approx(parts[: BALANCE + 1].sum(), abs=0.25)
    assert (
        "".join(text for text, _ in shown.shading) == found.assessment.prepared.case.questioned.text
    )
    assert {level for _, level in shown.shading} == {-2, -1, 0, 1, 2}


def test_a_planted_habit_is_named_with_its_rates_and_lines(findings, two_authors):
    def with_habit(document):
        return Document(document.name, document.text.replace(". ", ". However, ", 9))

    case = Case(with_habit(two_authors.questioned), two_authors.known)
    found = findings(case)
    habit = next(h for h in found.evidence.against_candidate if "however" in h.name.lower())
    tokens = len(found.assessment.comparison.questioned)
    assert habit.rates[:2] == pytest.approx((9000 / tokens, 0))
    assert [line.side for line in habit.lines] == ["Questioned"] * 9
    both = findings(Case(case.questioned, tuple(map(with_habit, case.known))))
    assert any("however" in habit.name.lower() for habit in both.evidence.for_candidate)


def test_a_population_gives_its_own_ratio_and_leaves_out_the_cases_author(tagger, one_author):
    reference = example_reference(one_author)
    own = Author("Wilson", one_author.known)
    spread = [Author(a, (excerpt(a, 700), excerpt(b, 700))) for a, b in PAIRS_OF_ADDRESSES]
    population = type(reference)("", [*reference.authors, *spread, own])
    found = Assessor(tagger, population).assess(one_author)
    assert found.comparison.model.population == len(reference.authors) + len(spread)
    assert f"your {found.comparison.model.population} reference authors" in found.basis
    assert found.comparison.validation.cllr_min <= found.comparison.validation.cllr < 1
    assert np.median(found.comparison.validation.tokens[:, 0]) == pytest.approx(700, rel=0.25)
    assert found.log10_lr > 0


PAIRS_OF_ADDRESSES = [
    (f"{year}-{name}-1", f"{year + 1}-{name}-1")
    for year, name in ((1801, "Jefferson"), (1830, "Jackson"), (1984, "Reagan"), (2012, "Obama"))
]


def test_candidates_are_ranked_and_none_of_them_is_possible(assessor, one_author):
    strangers = [Author(a, (excerpt(a, 700), excerpt(b, 700))) for a, b in PAIRS_OF_ADDRESSES[2:]]
    nobody = rank.rank(one_author.questioned, strangers, assessor, ENGLISH)
    assert rank.conclusion(nobody).startswith("None of them")
    found = Findings(assessor.assess(one_author), assessor, strangers).ranking
    assert len(found) == 3
    assert rank.conclusion(found).startswith("One candidate gets support: The author of the")
    unread = rank.rank(Document("q", "Word."), strangers, assessor, ENGLISH)
    assert rank.conclusion(unread).startswith("Cannot assess")
