import os
import subprocess
import sys
from pathlib import Path

import pytest

TEXT = "The 2 dogs barked.\n"
MASKED = "The µ # Ø.\n"


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "list.txt").write_text("dogs")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], MASKED),
        (["--masking", "dv-sa"], "The # * *.\n"),
        (["--masking", "DV-MA", "--k", "10000"], "The # dogs ******.\n"),
        (["--word-list", "list.txt"], "The µ dogs Ø.\n"),
        (["list.txt", "--masking", "dv-sa"], "The # * *.\n*\n"),
    ],
)
def test_masked_text_goes_to_standard_output(posnoise, options, expected):
    assert posnoise("mask", "a.txt", *options) == (0, expected, "")


def test_an_option_without_effect_is_pointed_out(posnoise):
    status, out, error = posnoise("mask", "a.txt", "--k", "5")
    assert (status, out) == (0, MASKED)
    assert "--k has no effect" in error


def test_standard_input_is_masked_to_utf8_without_spacy_or_streamlit():
    script = (
        "import sys; from posnoise_core.cli.main import main;"
        "main(['mask', '-', '--masking', 'dv-sa']);"
        "assert not {'spacy', 'streamlit'} & set(sys.modules)"
    )
    out = subprocess.check_output(
        [sys.executable, "-c", script],
        input="“The dogs”".encode("cp1252"),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert out.decode() == "“The *”"


def test_a_folder_is_mirrored_with_its_truth_files_untouched(posnoise):
    truth = b"\xef\xbb\xbfEN001 Y\r\n"
    Path("corpus/EN001").mkdir(parents=True)
    for name in ("EN001/unknown.TXT", "truth about dogs.txt", "secret.png", ".DS_Store"):
        Path("corpus", name).write_text(TEXT)
    for name in ("Truth.txt", "contents.json", "authors.tsv"):
        Path("corpus", name).write_bytes(truth)

    for _ in range(2):  # the second run must not mask the first one's output
        status, out, error = posnoise("mask", "corpus", "--out", "corpus/masked")
    assert (status, out) == (0, "")
    assert "secret.png was not read" in error
    root = Path("corpus/masked")
    assert {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*.*")} == {
        "EN001/unknown.TXT": MASKED.encode(),
        "truth about dogs.txt": MASKED.encode(),
        "Truth.txt": truth,
        "contents.json": truth,
        "authors.tsv": truth,
    }


def test_several_folders_keep_their_names(posnoise):
    for name in ("x", "y"):
        Path(name).mkdir()
        Path(name, "a.txt").write_text(TEXT)
    assert posnoise("mask", "x", "y", "a.txt", "--out", "out")[0] == 0
    assert sorted(p.as_posix() for p in Path("out").rglob("*.txt")) == [
        "out/a.txt",
        "out/x/a.txt",
        "out/y/a.txt",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "absent.txt: there is no such file"),
        (["two\nlines.txt"], "two\\nlines.txt: there is no such file"),
        (["a.txt", "empty.txt"], "empty.txt: is empty"),
        (["a.txt", "empty.txt", "--out", "out"], "empty.txt: is empty"),
        (["a.txt", "--word-list", "empty.txt"], "empty.txt: is empty"),
        (["."], "empty.txt: is empty"),
        (["a.txt", "--out", "."], "a.txt: would be overwritten"),
        (["a.txt", "--out", "list.txt"], "list.txt: is a file"),
        (["a.txt", "--out", "list.txt/below"], "list.txt"),
        (["a.txt", "elsewhere/a.txt", "--out", "out"], "would replace a.txt"),
        (["-", "--out", "out"], "standard input"),
        (["a.txt", "--masking", "dv-sa", "--k", "10001"], "from 1 to 10,000"),
        (["a.txt", "--masking", "none"], "invalid choice"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(refused, arguments, message):
    Path("elsewhere").mkdir()
    Path("elsewhere/a.txt").write_text("Another.")
    assert message in refused("mask", *arguments)
    assert Path("a.txt").read_text() == TEXT
    assert not Path("out").exists()
