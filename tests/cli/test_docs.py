import doctest
import re
from pathlib import Path

import posnoise_core
from posnoise_core import mask
from posnoise_core.masking.word_list import built_in_list
from tests.english import ENGLISH

DOCS = Path(__file__).parents[2] / "docs"
MASKING_PAGE = (DOCS / "masking.md").read_text("utf-8")


def test_the_manuals_examples_are_what_the_command_writes(posnoise):
    rows = dict(re.findall(r"^\| (?:TextDistortion )?([\w-]+) \| `(.+)` \|$", MASKING_PAGE, re.M))
    Path("example.txt").write_text(rows["Original"], "utf-8")
    for masking in ("POSNoise", "DV-SA", "DV-MA"):
        assert posnoise("mask", "example.txt", "--masking", masking)[1] == rows[masking]


def test_the_manual_gives_the_size_of_the_list():
    assert f"has {len(built_in_list(ENGLISH)):,} words and phrases" in MASKING_PAGE


def test_the_python_examples_run_and_use_every_name(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(
        str(DOCS / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert failed == 0 < tried
    imported = re.findall(
        r">>> from posnoise_core import (.+)", (DOCS / "python.md").read_text("utf-8")
    )
    assert sorted(", ".join(imported).split(", ")) == sorted(posnoise_core.__all__)


def test_the_command_line_example_runs(posnoise):
    page = (DOCS / "command-line.md").read_text("utf-8")
    ((text, expected),) = re.findall(r'\$ echo "(.+)" \| posnoise mask -\n(.+)', page)
    Path("example.txt").write_text(text, "utf-8")
    assert posnoise("mask", "example.txt")[1] == expected


def test_links_lead_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.rglob("*.md")):
        for path, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8").lower())
                slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
                assert anchor in slugs, (page.name, anchor)


def test_the_examples_in_other_languages_are_true():
    rows = re.findall(
        r"^\| ([^|`]+\.) \| `(.+)` \|$", (DOCS / "languages.md").read_text("utf-8"), re.M
    )
    assert [mask(text) for text, _ in rows] == [masked for _, masked in rows]
    assert len(rows) == 3
