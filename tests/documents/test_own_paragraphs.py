"""A rule that takes whole paragraphs needs evidence. When unsure, it keeps and points."""

import io

import docx
import pytest
from docx.shared import Inches

from posnoise_core.analysis.preparation import mark
from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Kind
from posnoise_core.intake import reading
from tests.english import ENGLISH
from tests.saving import plain_paragraphs

PARAGRAPHS = plain_paragraphs(7)
BEFORE, AFTER = "\n\n".join(PARAGRAPHS[:3]), "\n\n".join(PARAGRAPHS[4:])
MIDDLE = PARAGRAPHS[3]
HEADER = "From: Birch <birch@example.org>\nSent: 4 March 2024 09:14\nTo: Alder\nSubject: Re: Hay"
ATTRIBUTION = "On Mon, 4 Mar 2024 at 09:14, Birch <birch@example.org> wrote:"


def amid(*middle):
    return mark([Document("a", "\n\n".join([BEFORE, *middle, AFTER]))], ENGLISH)[0]


def has_just(document, *middle):
    return document.prose.split() == " ".join([BEFORE, *middle, AFTER]).split()


def doubts(document):
    return {span.kind for span in document.apparatus if span.doubtful}


@pytest.mark.parametrize("indent", ["\t", "     ", "\t\t"])
@pytest.mark.parametrize("ending", [".", " (Alder, 2020, p. 7)."])
def test_a_typed_indent_is_no_quotation(indent, ending):
    assert amid(f"{indent}{MIDDLE[:-1]}{ending}").prose.split() == amid(MIDDLE).prose.split()
    assert not doubts(amid(f"{indent}{MIDDLE[:-1]}{ending}"))


def test_a_tab_after_a_colon_takes_only_what_is_reported():
    own = amid("I have two reasons:", f"\t{MIDDLE}")
    assert has_just(own, "I have two reasons:", MIDDLE)
    assert doubts(own) == {Kind.BLOCK_QUOTATION}
    quoted = amid("As the clerk writes:", f"\t{MIDDLE}", "\tThat is as it may be.")
    assert has_just(quoted, "As the clerk writes:", "That is as it may be.")


@pytest.mark.parametrize(
    ("lead", "block", "is_own"),
    [
        ("So it was.", MIDDLE, True),
        ("So it was.", f"{MIDDLE[:-1]} (Alder, 2020).", True),
        ("So it was.", f"{MIDDLE} (Alder, 2020)", False),
        ("So it was.", f"“{MIDDLE}”", False),
        ("It was put like this:", MIDDLE, False),
    ],
)
def test_an_indent_in_word_needs_a_further_sign(lead, block, is_own):
    source, file = docx.Document(), io.BytesIO()
    for text in (*PARAGRAPHS[:3], lead, block, *PARAGRAPHS[4:]):
        source.add_paragraph(text).paragraph_format.left_indent = Inches(
            0.5 if text == block else 0
        )
    source.save(file)
    (document,) = mark([reading.from_bytes("a.docx", file.getvalue())], ENGLISH)
    assert has_just(document, lead, MIDDLE if is_own else "")
    assert doubts(document) == ({Kind.BLOCK_QUOTATION} if is_own else set())


def test_a_line_in_capitals_is_a_heading_only_in_a_series():
    for shouted in ("I WILL NOT GO BACK", "IT WAS GONE", "NEVER AGAIN"):
        assert has_just(amid(shouted), shouted)
    assert doubts(amid("NEVER AGAIN")) == {Kind.HEADING}
    assert has_just(amid("EARLY YEARS", MIDDLE, "LATER YEARS"), MIDDLE)
    assert has_just(amid("CONCLUSION"))


@pytest.mark.parametrize("lead", ["", "Then came this:"])
@pytest.mark.parametrize("header", [HEADER, f"-----Original Message-----\n{HEADER}", ATTRIBUTION])
def test_a_mail_in_a_story_ends_at_its_sign_off(lead, header):
    assert has_just(amid(lead, header, "The hay is in.", "Do come.", "Regards,\nBirch"), lead)


@pytest.mark.parametrize(
    ("lead", "header"),
    [("", HEADER), ("Then came this:", HEADER), ("The next e-mail was short.", ATTRIBUTION)],
)
def test_where_its_end_is_unknown_the_rest_stays_and_is_pointed_out(lead, header):
    document = amid(lead, header, "The hay is in.")
    assert has_just(document, lead, "The hay is in.")
    assert doubts(document) == {Kind.EARLIER_MESSAGE}


def test_a_pasted_reply_loses_all_of_the_earlier_message():
    for own in ("I will come.", f"{BEFORE}\n\nRegards,\nAlder"):
        (document,) = mark([Document("a", f"{own}\n\n{HEADER}\n\n{AFTER}")], ENGLISH)
        assert document.prose.strip() == own.removesuffix("\n\nRegards,\nAlder")


def test_a_repeated_paragraph_and_a_pull_quote_count_once():
    assert has_just(amid(PARAGRAPHS[0]))
    for paragraph in (PARAGRAPHS[1], PARAGRAPHS[5]):
        document = amid(f"“{' '.join(paragraph.split()[3:15])}…”")
        assert has_just(document)
        assert [span.kind for span in document.left_out] == [Kind.RECURRING]
    assert has_just(amid("It was so.", MIDDLE, "It was so."), "It was so.", MIDDLE, "It was so.")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK HAY ***", "*** END OF THE PROJECT GUTENBERG"),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK HAY\nAND OATS***\n\nProduced by volunteers.",
            "End of Project Gutenberg's Hay",
        ),
    ],
)
def test_project_gutenbergs_licence_goes(start, end):
    terms = "You may give this away, as long as you keep to the terms."
    (document,) = mark([Document("a", "\n\n".join([terms, start, BEFORE, end, terms]))], ENGLISH)
    assert document.prose.strip() == BEFORE


def test_pasted_json_is_not_prose():
    assert not mark([Document("a", f'{{"text": "{MIDDLE}"}}')], ENGLISH)[0].prose
