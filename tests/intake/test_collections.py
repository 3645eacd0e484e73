"""Mailboxes, chats, tables and folders: whose words they hold."""

import io
import unicodedata

import openpyxl
import pytest

from posnoise_core.documents.apparatus.search import searched
from posnoise_core.errors import InputError
from posnoise_core.intake.texts import with_chats_split
from posnoise_core.intake.writers.authors import read_authors
from tests.english import ENGLISH
from tests.saving import as_mbox
from tests.uploads import corpus_of, read_upload


def by_sender(name, data):
    collection = with_chats_split(read_upload(name, data)[0])
    return {
        sender.label: " ".join(
            searched(collection.written_by([sender]).files()[0], ENGLISH).prose.split()
        )
        for sender in collection.by_writer
    }


@pytest.mark.parametrize(
    "stamp",
    [
        "[12/03/2024, 10:43:13] ",
        "\u200e[3/12/24, 9:43:13\u202fPM] ",
        "[12.03.24, 10:43:13] ",
        "[2024-03-12, 10:43:13] ",
        "[10:43, 12/03/2024] ",
        "12/03/2024, 10:43 - ",
        "3/12/24, 9:43 pm - ",
        "12/3/24 9:43 p.\xa0m. - ",
        "12-03-2024 10.43 - ",
        "12 Mar 2024, 10:43 - ",
        "[12/03/2024,\xa010:43:13]\xa0",
        "12.3.2024 klo 10.43 - ",
        "12/03/24, 9:43 in the evening - ",
        "[2024/3/5 下午9:10:05] ",
    ],
)
def test_a_whatsapp_export_is_split_by_sender(stamp):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        "Alder: Are you in?\nNote: I am.",
        "+44 7700 900000: No: not yet.",
        "Alder: <Media omitted>",
        "Birch left",
        "Alder: See you. <This message was edited>",
    ]
    chat = "".join(f"{stamp}{line}\r\n" for line in lines).encode()
    assert by_sender("chat.txt", chat) == {
        "Alder": "Are you in? Note: I am. See you.",
        "+44 7700 900000": "No: not yet.",
    }


def test_a_mailbox_is_split_by_address():
    mailbox = as_mbox(
        ("=?utf-8?q?Zo=C3=AB?= <z@example.org>", "One."),
        ("Z@example.org", "Two."),
        ("Zoë <other@example.org>", "Three."),
    )
    assert (
        by_sender("a.mbox", mailbox.replace(b"\n", b"\r"))
        == by_sender("a.mbox", mailbox)
        == {
            "Zoë <z@example.org>": "One. Two.",
            "Zoë <other@example.org>": "Three.",
        }
    )


@pytest.mark.parametrize("column", ["Student Name", "Sender E-mail", "From (address)", "author_id"])
def test_a_tables_sender_column_is_known(column):
    table = f"To email,{column},Message\nx,A,One.\ny,B,Two.\nz,A,Three.".encode()
    assert by_sender("a.csv", table) == {"A": "One. Three.", "B": "Two."}


@pytest.mark.parametrize(
    "text",
    [
        "9:15 Monday: We set out.\n\n14:00 Tuesday: We came back.",
        "Pro: it is cheap.\nCon: it is slow.\n" * 5,
    ],
)
def test_notes_are_no_chat(text):
    assert by_sender("a.txt", text.encode()) == {}


def test_a_line_that_opens_with_from_starts_no_message():
    body = "From what I can see here:\nhttp://example.org/x\nIt is fine."
    mailbox = as_mbox(("A", "Hm.")) + body.encode()
    assert by_sender("a.mbox", mailbox) == {"A": " ".join(f"Hm. {body}".split())}


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


BOOK = workbook(
    About=[["Exported on Monday"]],
    March=[["Author", "Text"], ["A", "One."], ["B", "Two."]],
    April=[["Text", "Author"], ["Three.", "a "]],
)


def test_every_sheet_is_read_or_named():
    assert by_sender("a.xlsx", BOOK) == {"A": "One. Three.", "B": "Two."}
    (warning,) = read_upload("a.xlsx", BOOK)[0].unread
    assert 'sheet "About" was not read' in warning


def authors(contents):
    warnings = []
    uploads = [(n, c if isinstance(c, bytes) else c.encode()) for n, c in contents.items()]
    found = read_authors(corpus_of(uploads, warnings.append))
    return {
        a.name: " ".join(" ".join(d.text for d in a.documents).split()) for a in found
    }, warnings


DECOMPOSED = unicodedata.normalize("NFD", "Zoë")


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        (
            {"Zoë_a.txt": "1", f"{DECOMPOSED}_b_c.txt": "2", "Ash_a.txt": "3"},
            {"Zoë": "2 1", "Ash": "3"},
        ),
        (
            {f"Red_{tree}_{n}.txt": n for tree in ("Oak", "Elm") for n in "12"},
            {"Red_Elm": "1 2", "Red_Oak": "1 2"},
        ),
        ({"essay_1.txt": "1", "essay_2.txt": "2"}, {"essay_1.txt": "1", "essay_2.txt": "2"}),
        (
            {"Red_Oak_a.txt": "1", "Red_Elm_a.txt": "2"},
            {"Red_Elm_a.txt": "2", "Red_Oak_a.txt": "1"},
        ),
        (
            {"2023_a": "1", "2023_b": "2", "2024_c": "3"},
            {"2023_a": "1", "2023_b": "2", "2024_c": "3"},
        ),
        ({"Oak_Spring.txt": "1", "Oak_Winter.txt": "2"}, {"Oak": "1 2"}),
        ({"A/a.txt": "1", "B/sms.csv": "id,text\n1,2\n2,3"}, {"A": "1", "B": "2 3"}),
        ({"A/a.txt": "1", "B.csv": "message\n2"}, {"A": "1", "B.csv": "2"}),
        ({"A/a.txt": "1", "B/in.mbox": as_mbox(("B", "2"), ("C", "3"))}, {"A": "1", "B": "2"}),
        ({"A/a.txt": "1", "B.mbox": as_mbox(("B", "2"))}, {"A": "1", "B.mbox": "2"}),
        ({"in.mbox": as_mbox(("B", "2"), ("C", "3"))}, {"B": "2", "C": "3"}),
    ],
)
def test_an_author_collection_loses_nobody(contents, expected):
    found, warnings = authors(contents)
    assert found == expected
    assert all("By their names" in warning for warning in warnings)
    assert bool(warnings) == (len(found) < len(contents))


def test_what_a_collection_passes_over_is_named():
    found, (warning,) = authors({"a.xlsx": BOOK})
    assert (found, "About" in warning) == ({"A": "One. Three.", "B": "Two."}, True)
    assert "README.md was not read" in authors({"A/a": "1", "B/b": "2", "README.md": "x"})[1][0]
    with pytest.raises(InputError, match="not plain whose messages are meant"):
        authors({"A/a.txt": "1", "B/in.mbox": as_mbox(("C", "2"), ("D", "3"))})
