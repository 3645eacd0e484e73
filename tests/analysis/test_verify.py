import random
import re
import textwrap
from dataclasses import replace

import numpy as np
import pytest

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.analysis.verify.other_writers import OtherWriters
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import trials
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_cases, example_population, excerpt, presidents
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import CannotAssessError
from posnoise_core.intake.reading import from_bytes
from posnoise_core.methods.built_in import NamedKinds
from tests.english import ENGLISH

usable = trials.usable
QUOTED = " ".join(excerpt("1984-Reagan-1", 200).text.replace("'", "").split()[:45])


@pytest.fixture(scope="module")
def verifier(tagger):
    return Verifier(tagger)


@pytest.fixture
def findings(verifier):
    return lambda case: Findings(verifier.verify(case), verifier)


def questioned(case, text):
    return Case(Document("q.txt", text), case.known)


def flagged(findings):
    return {check.title: check for check in findings.checks if check.flagged}


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("One author", "support for the same author"),
        ("Two authors", "support for different authors"),
        ("Two authors, one topic", "support for different authors"),
    ],
)
def test_each_example_shows_what_its_title_promises(verifier, title, headline):
    found = verifier.verify(example_cases()[title])
    assert headline in found.wording
    assert (found.pan_score > 0.5) == (found.log10_lr > 0)


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_saving_ordering_and_repeating_files_does_not_move_the_ratio(
    verifier, one_author, encoding
):
    text = textwrap.fill(one_author.questioned.text, 37).replace("\n", "\r\n  ")
    text = text.replace("'", "’").replace("--", "—").replace('"', "“")
    case = Case(
        from_bytes("q", text.encode(encoding)), (*one_author.known[::-1], *one_author.known)
    )
    found = verifier.verify(case)
    assert (
        found.comparison.ratio.unbounded == verifier.verify(one_author).comparison.ratio.unbounded
    )
    assert ("q", "Windows or old Mac line ends made plain") in found.prepared.changes
    assert sum("because it repeats" in change for _, change in found.prepared.changes) == 2


def test_pooling_or_splitting_the_known_texts_hardly_moves_the_ratio(verifier, one_author):
    paragraphs = [p for document in one_author.known for p in document.text.split("\n\n")]
    groupings = [
        [Document(str(at), "\n\n".join(paragraphs[at::parts])) for at in range(parts)]
        for parts in (1, 3, len(paragraphs))
    ]
    cases = [one_author, *(Case(one_author.questioned, tuple(known)) for known in groupings)]
    assert np.ptp([verifier.verify(case).comparison.ratio.unbounded for case in cases]) < 0.25


def test_more_text_says_more(verifier):
    def log10_lr(words):
        known = (excerpt(f"{year}-Wilson-1", words) for year in (1913, 1915))
        return verifier.verify(Case(excerpt("1914-Wilson-1", words), tuple(known))).log10_lr

    assert log10_lr(350) < log10_lr(3000) > 1


@pytest.mark.parametrize("imposed", [str.lower, str.upper, lambda text: text.replace(".", "")])
def test_what_a_medium_imposes_on_both_sides_is_no_likeness(verifier, two_authors, imposed):
    first, *others = (Document(d.name, imposed(d.text)) for d in two_authors.documents)
    assert verifier.verify(Case(first, tuple(others))).log10_lr < 0.15


def test_topic_words_do_not_move_the_ratio(verifier, one_author):
    text = one_author.questioned.text
    swapped = questioned(
        one_author, text.replace("the road", "the street").replace("ships", "cars")
    )
    assert swapped.questioned.text != text
    before, after = (verifier.verify(c).comparison.ratio.unbounded for c in (one_author, swapped))
    assert after == pytest.approx(before, abs=0.02)


CODE = " ".join(f"if not seen[{n}] and is_on(x): total_{n} = f(x, {n}) + y" for n in range(40))


def shuffled(text):
    return " ".join(random.Random(0).sample(text.split(), len(text.split())))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda own, known: " ".join(own.split()[:99]), "Too little questioned text: 99 words"),
        (lambda own, known: known.upper(), "It is one of them or a copy"),
        (lambda own, known: "Der Weg war lang, und sie kam spät an. " * 30, "English"),
        (lambda own, known: shuffled(own), "not in the order of English sentences"),
        (lambda own, known: ", ".join(list(ENGLISH.ranks)[:300]), "does not read as English prose"),
        (lambda own, known: " ".join(list(ENGLISH.ranks)[:300]), "does not read as"),
        (lambda own, known: CODE, "does not read as English prose"),
        (lambda own, known: "a" * 200_000, "English"),
        (lambda own, known: own[:500] * 9, "repeated word for word"),
    ],
)
def test_a_misleading_case_is_not_assessed(findings, one_author, change, reason):
    text = change(one_author.questioned.text, one_author.known[0].text)
    found = findings(questioned(one_author, text))
    verdict = found.verdict
    assert (verdict.log10_lr, verdict.pan_score, verdict.outcome) == (0, 0.5, "inconclusive")
    assert (verdict.wording, found.evidence) == ("Cannot assess", None)
    assert reason in verdict.statement


@pytest.mark.parametrize("words", [(110, 110), (140, 300)])
def test_a_hundred_words_a_side_are_assessed_within_narrow_bounds(verifier, one_author, words):
    (short,), known = map(take_words, ([one_author.questioned], one_author.known), words)
    cases, named = (Case(short, tuple(known)), one_author), NamedKinds("speech", "speech")
    narrow, wide = (verifier.verify(case, kinds=named).comparison.ratio.bounds for case in cases)
    assert np.ptp(narrow) < np.ptp(wide)


def test_a_copied_passage_is_shown_and_does_not_count(findings, two_authors):
    copied = two_authors.known[0].text.split("\n\n")[1]
    found = findings(questioned(two_authors, f"{two_authors.questioned.text}\n\n{copied}"))
    assert flagged(found)["Shared passages"].examples == [homogenise(copied).rstrip(".")]
    clean = findings(two_authors)
    assert found.verdict.comparison.ratio.unbounded == clean.verdict.comparison.ratio.unbounded
    assert "Shared passages" not in flagged(clean)


def test_the_checks_find_what_is_planted(findings, one_author):
    assert not flagged(findings(one_author))
    known = (Document("k", one_author.known[0].text + " It's so."), *one_author.known[1:])
    text = one_author.questioned.text.replace("'", "’") + f' It’s late. "{QUOTED}"'
    assert set(flagged(findings(Case(Document("q", text), known)))) == {
        "Typography",
        "Other people's words",
    }
    stranger = excerpt("2004-Bush-1", 700)
    odd = flagged(findings(Case(one_author.questioned, (*one_author.known, stranger))))
    assert odd["Known texts"].examples[0].split(": ratio")[0] == stranger.name
    long_case = Case(excerpt("1984-Reagan-1", 200), (excerpt("1985-Reagan-1", 4000),))
    (lengths,) = (check for check in findings(long_case).checks if check.title == "Lengths")
    assert ("very unequal" in lengths.finding, lengths.flagged) == (True, False)
    halves = excerpt("1917-Wilson-1", 3000).text.split("\n\n")
    one_subject = Case(
        Document("q", " ".join(halves[::2])), (Document("k", " ".join(halves[1::2])),)
    )
    assert "Topic overlap" in flagged(findings(one_subject))


def test_the_evidence_is_what_gave_the_verdict(findings, one_author):
    found = findings(one_author)
    comparison, shown = found.verdict.comparison, found.evidence
    assert sum(shown.parts.values()) == pytest.approx(comparison.ratio.unbounded)
    assert (
        "".join(text for text, _ in shown.shading) == found.verdict.prepared.prose.questioned.text
    )
    assert {level for _, level in shown.shading} == {-2, -1, 0, 1, 2}


def test_a_planted_habit_is_named_with_its_rates_and_lines(findings, two_authors):
    def with_habit(document):
        return Document(document.name, document.text.replace(". ", ". However, ", 9))

    case = Case(with_habit(two_authors.questioned), two_authors.known)
    found = findings(case)
    habit = next(h for h in found.evidence.against_candidate if "however" in h.name.lower())
    tokens = len(found.verdict.comparison.questioned)
    assert habit.rates[:2] == pytest.approx((9000 / tokens, 0))
    assert [line.side for line in habit.lines] == ["Questioned"] * 9
    both = findings(Case(case.questioned, tuple(map(with_habit, case.known))))
    assert any("however" in habit.name.lower() for habit in both.evidence.for_candidate)


def test_a_population_gives_its_own_ratio_and_leaves_out_the_cases_author(tagger, one_author):
    example = example_population(one_author)
    own = Author(Writer("Wilson"), one_author.known)
    spread = [Author(Writer(a), (excerpt(a, 700), excerpt(b, 700))) for a, b in PAIRS_OF_ADDRESSES]
    population = type(example)("", [*example.authors, *spread, own])
    found = Verifier(tagger, population).verify(one_author)
    assert found.comparison.model.population_size == len(example.authors) + len(spread)
    assert f"your {found.comparison.model.population_size} reference authors" in found.basis
    assert found.comparison.validation.cllr_min <= found.comparison.validation.cllr < 1
    assert np.median(found.comparison.validation.questioned_tokens) == pytest.approx(700, rel=0.25)
    assert found.log10_lr > 0
    assert re.search(
        r"Another \d+ like them would likely give [\d.]+ times for to", found.population
    )


PAIRS_OF_ADDRESSES = [
    (f"{year}-{name}-1", f"{year + 1}-{name}-1")
    for year, name in ((1801, "Jefferson"), (1830, "Jackson"), (2003, "Bush"), (2012, "Obama"))
]


def with_few_authors(count):
    shipped = shipped_model(ENGLISH)
    validation = shipped.calibrator.validation
    few_authors = replace(validation, candidates=validation.candidates % count)
    return replace(shipped, calibrator=replace(shipped.calibrator, validation=few_authors))


def test_a_ratio_beyond_the_bounds_is_cut_to_them(tagger, one_author):
    verdict = Verifier(tagger, model=with_few_authors(8)).verify(one_author)
    assert 0 < verdict.log10_lr == verdict.comparison.ratio.bounds.upper < np.log10(9)
    assert verdict.comparison.ratio.unbounded > verdict.log10_lr
    assert verdict.statement.endswith(("no stronger ratio.", "support for another writer."))


def test_a_validation_that_supports_no_ratio_gives_none_and_says_what_to_add(tagger, one_author):
    verdict = Verifier(tagger, model=with_few_authors(1)).verify(one_author)
    assert verdict.wording == "Cannot assess"
    assert verdict.reason.endswith("Add three texts of this kind by other people.")


def test_a_population_loses_shared_passages_and_names_what_it_leaves_out(tagger, monkeypatch):
    own, common = (
        " Of course I never said so, nor did I. ",
        " Yet we did not, and we would not, do any of it. ",
    )
    german = Document("brief.txt", "Der Weg war lang, und sie kam spät an. " * 30)

    def planted(author, passage):
        texts = (Document(d.name, d.text.replace(". ", f".{passage}", 1)) for d in author.documents)
        return Author(Writer(author.name), tuple(texts))

    first, second, third, fourth = presidents()[4:8]
    second, third = (
        planted(replace(a, documents=a.documents[:1]), common) for a in (second, third)
    )
    authors = [planted(first, own), second, third, Author(Writer("Foreign"), (german,)), fourth]
    seen = []
    monkeypatch.setattr(trials, "usable", lambda tokens: seen.extend(tokens) or usable(tokens))
    calibrations = OtherWriters(
        ProsePopulation("", authors, ENGLISH), shipped_model(ENGLISH), Admission(tagger)
    )
    with pytest.raises(
        CannotAssessError, match=r"not English prose: 1 reference text \(brief.txt\)"
    ):
        calibrations.savable()
    masked = "".join(text.text for author in seen for text in author.texts)
    assert (masked.count("Of course I never"), masked.count("Yet we did not")) == (1, 0)
