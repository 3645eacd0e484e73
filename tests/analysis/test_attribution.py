"""Which of several candidates, if any?"""

import re
from dataclasses import replace

import numpy as np
import pytest

from posnoise_core.analysis.attribute import conclusions
from posnoise_core.analysis.attribute.line_up import rank
from posnoise_core.analysis.attribute.ranking import all_summarised, summarised
from posnoise_core.analysis.attribute.text_map import branches
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.attribution import OwnTexts, against_rivals, shipped_fit
from posnoise_core.calibration.calibrator import Ratio
from posnoise_core.calibration.validation import Bounds
from posnoise_core.corpora.examples import excerpt
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.methods.contract import Circumstances
from posnoise_core.reporting import pdf, rank_report, sections
from posnoise_core.reporting.blocks import Particulars
from tests.english import ENGLISH
from tests.reports import pdf_text

DISPUTED = excerpt("1927-Coolidge-1", 800)


def president(name, *years, words=900):
    return Author(Writer(name), tuple(excerpt(f"{year}-{name}-1", words) for year in years))


COOLIDGE, HOOVER = president("Coolidge", 1923, 1924, 1925), president("Hoover", 1929, 1930, 1931)


@pytest.fixture(scope="module")
def verifier(tagger):
    return Verifier(tagger)


@pytest.fixture(scope="module")
def pair(verifier):
    return rank(DISPUTED, [HOOVER, COOLIDGE], verifier)


def test_two_candidates_get_inverse_ratios_whatever_their_order(pair, verifier):
    first, second = (one.against_rivals for one in pair.ranked)
    assert pair.ranked[0].name == "Coolidge"
    assert first.unbounded == pytest.approx(-second.unbounded)
    assert first.log10 > np.log10(2)
    again = rank(DISPUTED, [COOLIDGE, HOOVER], verifier).ranked[0].against_rivals
    assert again.unbounded == pytest.approx(first.unbounded)
    assert summarised(pair)["headline"] == "If it is one of these 2, the style points to Coolidge"
    assert "none of them" in summarised(pair)["conclusion"]


def test_the_ratio_is_one_candidates_likelihood_over_the_mean_of_the_others():
    ratios = 10 ** against_rivals(np.log10([8.0, 3.0, 1.0]))
    assert ratios == pytest.approx([8 / 2, 3 / 4.5, 1 / 5.5])


def test_each_own_text_is_tried_and_single_texts_rest_on_the_built_in_cases(pair, verifier):
    counts = np.array(pair.choice.confusion["counts"])
    assert counts.sum(axis=1).tolist() == [3, 3]
    assert f"{counts.trace()} of 6 went to their writer" in pair.choice.track_record
    singles = [replace(one, documents=one.documents[:1]) for one in (COOLIDGE, HOOVER)]
    choice = rank(DISPUTED, singles, verifier).choice
    assert choice.confusion is None
    assert choice.track_record.startswith("In validation cases")


def test_own_texts_that_go_wrong_shrink_the_ratio_and_few_right_ones_widen_nothing():
    fit, case = shipped_fit(ENGLISH), Circumstances(700, 2900, other_writers=1)

    def ratio(leads):
        terms = np.zeros((len(leads) + 1, 2, fit.weights.shape[1]))
        terms[:, 0, 0] = [9, *leads]
        own = OwnTexts(terms[1:], np.zeros(len(leads), int))
        return fit.ratios(terms[:1], own, case)[0][0][0]

    alone = ratio([])
    assert ratio([9] * 4).bounds == alone.bounds
    assert ratio([9] * 400).bounds.upper > alone.bounds.upper
    assert ratio([3, -3] * 10).log10 < np.log10(2) < alone.log10


def with_ratios(line_up, against_anyone=None, against_rivals=None):
    def changed(at, one):
        if against_rivals:
            one = one._replace(against_rivals=Ratio(against_rivals[at], Bounds(-3, 3)))
        if against_anyone:
            comparison = replace(one.verdict.comparison)
            vars(comparison)["ratio"] = Ratio(against_anyone[at], Bounds(-3, 3))
            one = one._replace(verdict=replace(one.verdict, result=comparison))
        return one

    return line_up._replace(ranked=[changed(*one) for one in enumerate(line_up.ranked)])


def test_none_of_them_takes_more_than_weak_support(pair):
    weak, moderate = with_ratios(pair, [-0.9, -2]), with_ratios(pair, [-1.1, -2])
    assert "does not rule them all out" in conclusions.against_everyone(weak)
    assert "against each" not in conclusions.headline(weak)
    assert conclusions.against_everyone(moderate).startswith("None of them")
    assert conclusions.headline(moderate) == "The style speaks against each candidate"


def test_two_who_lead_together_are_not_decided_between(verifier):
    others = [president(*one) for one in (("Polk", 1846), ("Grant", 1870), ("Taft", 1910))]
    five = rank(DISPUTED, [COOLIDGE, HOOVER, *others], verifier)
    tied = with_ratios(five, [1] * 5, against_rivals(np.array([5, 4.9, 0, 0, 0])).tolist())
    assert tied.ranked[0].against_rivals.log10 > np.log10(2)
    assert conclusions.headline(tied) == "The style does not decide among the 5 candidates"


def test_a_candidate_who_cannot_be_assessed_stays_open_and_is_no_rival(verifier):
    brief = Author(Writer("Brief"), (Document("b", "Word."),))
    ranking = summarised(rank(DISPUTED, [brief, president("Reagan", 1984, 1985)], verifier))
    assert [(r["name"], r["log10_lr_rivals"]) for r in ranking["rows"]] == [
        ("Reagan", None),
        ("Brief", None),
    ]
    assert ranking["conclusion"].endswith("1 of 2 cannot be assessed, and stay open: Brief.")
    assert (
        summarised(rank(Document("q", "Word."), [HOOVER], verifier))["headline"] == "Cannot assess"
    )


def test_a_cases_own_candidate_is_ranked_with_the_further_ones(verifier, one_author):
    ranking = Findings(verifier.verify(one_author), verifier, [HOOVER]).ranking
    assert [row["name"] for row in ranking["rows"]] == ["The author of the known texts", "Hoover"]


def test_separating_habits_are_counted_on_all_three_sides(verifier):
    def planted(document):
        return replace(document, text=document.text.replace(". The ", ". Moreover, the "))

    coolidge = replace(COOLIDGE, documents=tuple(map(planted, COOLIDGE.documents)))
    line_up = rank(planted(DISPUTED), [HOOVER, coolidge], verifier)
    (habit,) = (
        h for h in summarised(line_up)["among"]["habits"] if "moreover" in h["name"].lower()
    )
    sides = [planted(DISPUTED)], coolidge.documents, HOOVER.documents
    assert habit["counts"][:2] == [sum(d.text.count("Moreover, the") for d in s) for s in sides[:2]]
    assert habit["counts"][2] < 3
    assert habit["nearer"] == 0


def test_the_map_has_every_text_and_the_tree_keeps_a_writer_together(verifier):
    reagan = president("Reagan", 1984, 1985, 1986)
    texts = all_summarised([rank(DISPUTED, [reagan, COOLIDGE], verifier)])["map"]
    assert texts["names"] == [d.name for d in (DISPUTED, *COOLIDGE.documents, *reagan.documents)]
    assert np.allclose(texts["distances"], np.transpose(texts["distances"]))
    order, joins = branches(texts["distances"])
    assert {4, 5, 6} in ({*order[:3]}, {*order[-3:]})
    assert len(joins) == 6
    sides = np.sign([x for x, _ in texts["points"]])
    assert (sides * sides[0]).tolist() == [1] * 4 + [-1] * 3


def test_page_one_grades_both_ratios_and_has_the_runner_ups_warnings(verifier):
    odd = replace(HOOVER, documents=(*HOOVER.documents, excerpt("2004-Bush-1", 700)))
    rankings = all_summarised([rank(DISPUTED, [COOLIDGE, odd], verifier)])
    report = rank_report.report(rankings, Particulars(), verifier.language)
    first_page = pdf_text(pdf.to_bytes(report), slice(1))
    assert re.search(r"gets support: Coolidge \((weak|moderate), [\d.]+ times\)", first_page)
    assert re.search(
        r"Hoover: Known texts: Unlike the other known texts: [^…]*Bush 2004", first_page
    )


def test_posterior_odds_follow_from_the_printed_ratio():
    *_, table = sections.posterior_odds(np.log10(3.79), "it is so")
    assert table.rows[0] == ["1 to 1,000", "1 to 270", "0.4%"]
    assert table.rows[3] == ["1 to 1", "3.7 to 1", "78.7%"]
