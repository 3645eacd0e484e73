import textwrap
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.dresses import STYLES
from posnoise_core.documents.apparatus.search import searched, without_long_quotations
from posnoise_core.documents.document import BETWEEN_MESSAGES, Document, left_out_of
from posnoise_core.documents.editing import edited
from posnoise_core.documents.spans import Kind, pieces
from posnoise_core.documents.typography import homogenise
from posnoise_core.intake import reading
from posnoise_core.intake.collection import pool
from tests.english import ENGLISH
from tests.saving import as_docx, plain_paragraphs

PARAGRAPHS = plain_paragraphs(5)
BODY = "\n\n".join(PARAGRAPHS)
EVERY_STYLE = [(kind, style) for kind, styles in STYLES.items() for style in styles]


def marked(text):
    return searched(Document("a", text), ENGLISH)


def kinds(text):
    return [span.kind for span in marked(text).left_out]


@pytest.mark.parametrize(("kind", "style"), EVERY_STYLE)
def test_every_style_leaves_exactly_the_prose(kind, style):
    dressed = STYLES[kind][style](PARAGRAPHS, Random(1))
    assert dressed != BODY
    assert homogenise(marked(dressed).prose) == homogenise(BODY)


@pytest.mark.parametrize(
    ("kind", "style"),
    [
        (kind, style)
        for kind, style in EVERY_STYLE
        if kind not in ("chat stamps", "block quotations") and "wrapped" not in style
        if style not in ("underlined", "raw", "Gmail")
    ],
)
def test_it_works_alike_in_word_where_every_line_is_a_paragraph(kind, style):
    lines = [line for line in STYLES[kind][style](PARAGRAPHS, Random(1)).split("\n") if line]
    document = searched(reading.from_bytes("a.docx", as_docx("\n\n".join(lines))), ENGLISH)
    assert homogenise(document.prose) == homogenise(BODY)


@pytest.mark.parametrize(
    "own",
    [
        '"Are you coming?" she asked.\n\n"Not today."\n\n"Why not?"',
        'He turned and said:\n\n"I have never in my life been so put out by anyone, and I will '
        'not stay."',
        "On Tuesday I went to see her about it, and she wrote:\nnot a word, as it turned out.",
        "Thanks,\nIt was no trouble at all.\nI will send the rest tomorrow.",
        "She called it “a small price for peace”, and (as you know) she was right.",
        "It ran on an old machine (Windows 95) for years, and cost 3.5 times as much in May "
        "(June 2010).",
        'On Monday, 4 March 2024, my landlord wrote:\n\n"You must leave by Friday."\n\nI did not.',
        "We had the top floor (Room 12) and an old laptop (Windows 10) that year.",
        "This email is confidential, so if you have the other in error, delete it and tell me.",
        "He sang.\n\n      Row on, my lads, the tide is high,\n      The moon is on the sea,\n"
        "      And so say all of we.",
        "A. Lincoln was never one to hurry.",
        "1984 was a long year for all of us.",
        "If x > 2, then use x[1] or call f(x) as before.",
        "That is *not* what I meant by _soon_.",
        "I sent this message in error, so please delete it, as it is confidential.",
        "We need these things:\n\nBread\n\nSome milk\n\nAnd eggs if there are any left",
        "From: the start, this was going to be hard.",
        "The roses are red,\nThe sea it is wide,\nAnd so I have said\nTo the girl at my side.",
    ],
)
def test_the_writers_own_words_stay(own):
    text = f"{PARAGRAPHS[0]}\n\n{own}\n\n{PARAGRAPHS[1]}"
    assert marked(text).prose == text


@pytest.mark.parametrize("width", [40, 72, 100])
def test_wrapping_and_indenting_take_nothing(width):
    wrapped = "\n".join(textwrap.fill(p, width, initial_indent="    ") for p in PARAGRAPHS)
    assert not kinds(wrapped)
    assert not kinds("\n".join(f"\t{paragraph}" for paragraph in PARAGRAPHS))


def test_double_spaced_text_loses_nothing():
    lines = (textwrap.wrap(p, 80, initial_indent=" " * 8) for p in PARAGRAPHS)
    assert not kinds("\n\n".join(line for paragraph in lines for line in paragraph))


def test_a_mails_own_short_lines_stay():
    assert not kinds("The van is late.\n\nCall me on 07700 900123\n\nThe Clerk")
    forward = "---------- Forwarded message ---------\nFrom: c@example.org\nDate: 5 March 2024"
    assert marked(f"FYI see below\n\n{forward}\n\nSend them.").prose.strip() == "FYI see below"


def test_an_edit_within_a_line_keeps_the_spans_around_it():
    page = b"<p>It is soe (Alder, 2020), as I said.<blockquote>These are not mine.</blockquote>"
    document = searched(reading.from_bytes("a.html", page), ENGLISH)
    decided = document.deciding(document.apparatus[0].decided(leave_out=False))
    text = decided.text.replace("soe", "so").replace("not", "truly not")
    assert (
        edited(decided, text, "edited", ENGLISH).prose.strip()
        == "It is so (Alder, 2020), as I said."
    )


def test_short_messages_are_not_headings():
    assert not kinds("Sounds good\n\nSee you then\n\nOk\n\nI will bring the book if I can find it")


def test_only_the_attribution_and_the_quoted_lines_go():
    own = "On Tuesday I got it working, and so I will keep it as it is for now.\n"
    text = f"{own}The clerk wrote:\n> Did you?\n> Let me know.\n\nI did."
    assert marked(text).prose == f"{own}\nI did."


def test_a_signature_ends_where_the_reply_begins():
    reply = "On Mon, 3 Mar 2025 at 10:12, Clerk <clerk@example.org> wrote:\n> Is it done?"
    text = f"It is done.\n\n-- \nThe Treasurer\n+1 555 0100\n\n{reply}"
    assert kinds(text) == [Kind.SIGNATURE, Kind.QUOTED_REPLY]


def test_an_earlier_message_under_a_short_answer_is_found():
    header = "*From:* Clerk <clerk@example.org>\n*Sent:* Friday, 1 March 2024\n*Subject:* x"
    assert marked(f"I will come.\n\n{header}\n\nWill you?").prose.strip() == "I will come."


def test_one_writers_mails_in_a_row_keep_their_words():
    def mail(sender, words):
        return f"From: {sender}@example.org\nTo: x@example.org\nSubject: Hay\n\n{words}\n\n"

    text = mail("a", "The first is here.") + mail("a", "So is this.") + mail("b", "Not mine.")
    assert marked(text).prose.split() == ["The", "first", "is", "here.", "So", "is", "this."]


def test_a_long_quotation_is_kept_and_pointed_out():
    document = marked(f"He said “{'word ' * 40}” and “no”.")
    assert [(span.kind, span.doubtful) for span in document.apparatus] == [("long quotation", True)]
    assert document.prose == document.text
    assert without_long_quotations(document, ENGLISH).prose == "He said  and “no”."


def test_apparatus_ends_with_its_message():
    mail = "I agree.\n\n-----Original Message-----\nFrom: the clerk\n\nOld news."
    pooled = searched(pool([Document("10.txt", "Last."), Document("9.txt", mail)]), ENGLISH)
    assert pooled.prose.split() == ["I", "agree.", "Last."]
    assert left_out_of([pooled]) == {Kind.EARLIER_MESSAGE: (1, 7)}


def test_a_decision_survives_an_edit_elsewhere():
    document = marked(f"Introduction\n\n{BODY}\n\n> Quoted.")
    heading, _ = document.apparatus
    decided = document.deciding(heading._replace(overruled=True))
    text = decided.text.replace(PARAGRAPHS[2], "1. A new paragraph is here.")
    after = edited(decided, f"A line more.\n\n{text}", "edited", ENGLISH)
    assert after.prose.startswith("A line more.\n\nIntroduction")
    assert [span.kind for span in after.left_out] == [Kind.NUMBER, Kind.QUOTED_REPLY]
    assert after.sha256 == document.sha256


FRAGMENTS = st.sampled_from(
    [
        *("\n", "\n\n", " ", "\t", "    ", "\f", BETWEEN_MESSAGES, "> ", "-- ", "--", "1. ", "• "),
        *("(", ")", "[1]", "“", "”", '"', ":", "|", "```", "<p>", "</p>", "&amp;", "**", "# ", "²"),
        *("References", "Notes", "From: a@b.c", "To: x", "Subject:", "wrote:", "Kind regards,"),
        *("[04/03/2024, 10:00:13] A: ", "(Alder, 2010)", "x = 1;", "Name: A", "Dear Sir,", "12"),
        *("-----Original Message-----", "\\cite{a}", "Contents", "\u200e", "Page 2", "======"),
        PARAGRAPHS[0],
    ]
)


@settings(max_examples=600)
@given(st.lists(FRAGMENTS | st.text(max_size=3), max_size=25).map("".join))
def test_prose_and_apparatus_rebuild_any_text(text):
    document = marked(text)
    edges = [0, *(edge for span in document.apparatus for edge in span[:2]), len(text)]
    assert edges == sorted(edges)
    assert "".join(piece for piece, _ in pieces(text, document.apparatus)) == text
    prose, rebuilt, used = document.prose, "", 0
    for span in document.left_out:
        size = span.start - len(rebuilt)
        rebuilt += prose[used : used + size] + text[span.start : span.end]
        used += size + len(span.stand_in)
    assert rebuilt + prose[used:] == text
    assert prose.count(BETWEEN_MESSAGES) >= text.count(BETWEEN_MESSAGES)
