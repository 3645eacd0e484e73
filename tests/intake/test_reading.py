import unicodedata

import pytest

from posnoise_core.documents.typography import homogenise
from posnoise_core.errors import InputError
from posnoise_core.intake import reading

TEXT = "The café’s “soup” cost €4.\n\nWe left.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encoding_and_line_ends_do_not_change_the_text(encoding, line_end):
    assert reading.from_bytes("a.TXT", TEXT.replace("\n", line_end).encode(encoding)).text == TEXT


def test_decomposed_accents_and_stray_byte_order_marks_are_mended():
    saved = unicodedata.normalize("NFD", TEXT).replace("We", "\ufeffWe")
    assert reading.from_bytes("a.txt", saved.encode()).text == TEXT


def test_a_stray_control_character_is_not_taken_for_a_binary_file():
    assert reading.from_bytes("essay.txt", b"An essay\x03 goes on.").text == "An essay\x03 goes on."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b"\xef\xbb\xbf", "is empty"),
        ("a.txt", b"\xff\xfe", "is empty"),
        ("a.txt", b" \r\n\t", "is empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0", "is not text"),
        ("a.txt", "Hello".encode("utf-16-le"), "byte-order mark"),
        ("a.DOCX", b"PK", "is damaged"),
    ],
)
def test_unusable_files_are_refused_by_name_and_cause(name, content, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        reading.from_bytes(name, content)


def test_the_limit_holds():
    assert reading.from_text("a", "x" * reading.MAX_CHARACTERS)
    with pytest.raises(InputError, match="over the limit"):
        reading.from_text("a", "x" * (reading.MAX_CHARACTERS + 1))


def test_homogenising_removes_what_software_adds():
    assert homogenise(" “It’s late…”\n\n— he\u00a0said  ") == '"It\'s late..." -- he said'
