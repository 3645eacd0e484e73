"""Stretches by another writer are found, and placed by heading and page."""

import numpy as np
import pytest

from posnoise_core.analysis import records
from posnoise_core.analysis.scan.scanning import Against, by_suspicion, scan, without
from posnoise_core.corpora.examples import excerpt
from posnoise_core.intake.reading import Text, from_bytes, from_text
from posnoise_core.languages import language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import intervals
from posnoise_core.reporting import formats, scan_report
from posnoise_core.reporting.blocks import Heading, Paragraph, Report
from tests.reports import pdf_text

TAGGER = Tagger(language_of("en"))
OWN = [excerpt(f"{year}-Wilson-1", 2000).text for year in (1913, 1915)]
FOREIGN = excerpt("1984-Reagan-1", 2000).text
CHAPTERS = {"Chapter 1: Peace": OWN[0], "Chapter 2: Growth": FOREIGN, "Chapter 3: Arms": OWN[1]}


def scanned(document, known=()):
    return scan(Text(document.name, document), Against(known), TAGGER)


@pytest.fixture(scope="module")
def thesis():
    text = "\n\n".join(f"{title}\n\n{text}" for title, text in CHAPTERS.items())
    return scanned(from_text("thesis", text))


def test_a_foreign_chapter_is_found_with_both_its_ends(thesis):
    (stretch,) = records.of_scan(thesis)["unlike"]
    assert stretch["word"] == pytest.approx(len(OWN[0].split()), abs=200)
    assert stretch["words"] == pytest.approx(len(FOREIGN.split()), abs=400)
    ends = [stretch["word"], stretch["word"] + stretch["words"]]
    assert [place["word"] for place in thesis["places"]] == ends
    assert " ".join(thesis["prose"].split()[stretch["word"] :]).startswith(stretch["opening"])
    rest = without(thesis, thesis["unlike"]).text
    assert len(rest.split()) + stretch["words"] == len(thesis["prose"].split())


def test_each_place_has_the_heading_above_it(thesis):
    assert {place["heading"] for place in thesis["curve"]} == set(CHAPTERS)
    ends = np.cumsum([len(text.split()) for text in CHAPTERS.values()])
    for place in thesis["curve"]:
        assert place["heading"] == list(CHAPTERS)[ends.searchsorted(place["word"], "right")]
        assert place["page"] is None


def test_places_in_a_pdf_have_their_page():
    blocks = [Paragraph("This essay has three chapters, and each of them starts on a new page.")]
    for title, text in CHAPTERS.items():
        blocks += [Heading(title, on_new_page=True), Paragraph(" ".join(text.split()[:330]))]
    data = formats.to_bytes(Report("Essay", "", blocks), "essay.pdf")
    assert "Chapter 3" in pdf_text(data)
    curve = scanned(from_bytes("essay.pdf", data))["curve"]
    pages = {(place["heading"].lstrip("123 "), place["page"]) for place in curve[1:]}
    assert pages == set(zip(CHAPTERS, (2, 3, 4), strict=True))


def test_known_texts_decide_the_headline_and_the_order():
    known = [from_text(str(at), text) for at, text in enumerate(OWN)]
    own, other = (
        scanned(from_text(name, excerpt(f"{name}-1", 1500).text), known)
        for name in ("1914-Wilson", "1984-Reagan")
    )
    assert not other["flagged"]
    assert "speak against the known writer" in scan_report.headline([other])
    assert scan_report.headline([own]).startswith("No stretch speaks against")
    assert by_suspicion([own, other]) == [other, own]
    assert scan_report.headline([own, other]).startswith("In 1 of 2 documents")


@pytest.mark.parametrize(("blocks", "start", "end"), [(20, 6, 12), (250, 100, 108), (250, 60, 156)])
def test_a_stretch_of_any_length_is_proposed_in_a_text_of_any_length(blocks, start, end):
    is_foreign = np.isin(np.arange(blocks), range(start, end))
    noise = np.random.default_rng(0).normal(0, 0.2, (blocks, blocks))
    likeness = np.equal.outer(is_foreign, is_foreign) + noise + noise.T
    windows = intervals.windows(np.arange(blocks))
    assert max(len(window.blocks) for window in windows) <= 30
    _, first, last, stride = max(
        (contrast, window.blocks[a], window.blocks[b - 1], window.stride)
        for window in windows
        for a, b, contrast in intervals.sharpest(likeness, window)
    )
    assert (first, last) == pytest.approx((start, end - 1), abs=stride - 0.5)
