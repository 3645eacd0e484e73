"""One or several questioned texts against candidates, by the ratio and by published methods."""

import json
from pathlib import Path

import openpyxl
import pytest

from posnoise_core.corpora.examples import excerpt
from posnoise_core.teaching import manual, practice
from tests.classes import write

CANDIDATES = "--candidates", "choice/candidates.zip"
DISPUTED = "verify", "--questioned", "choice/disputed.docx"


@pytest.fixture(autouse=True)
def files(tmp_path):
    write(tmp_path, practice.practice_files())
    texts = {"a.txt": "1928-Coolidge-1", "b.txt": "1984-Reagan-1"}
    write(
        tmp_path / "several",
        {n: excerpt(a, 700).text for n, a in texts.items()} | {"c.txt": "Too short."},
    )


def test_the_guides_result_and_its_json(posnoise):
    guide, printed = (
        " ".join(manual.page("guides/choosing-between-writers").split()),
        posnoise(*DISPUTED, *CANDIDATES)[1],
    )
    headline, choice, *_ = printed.splitlines()
    assert headline.removesuffix(".") in guide
    assert choice.partition(" if ")[0] in guide
    record = json.loads(posnoise(*DISPUTED, *CANDIDATES, "--json")[1])
    assert [(c["name"], c["log10_lr_rivals"] > 0) for c in record["candidates"]] == [
        ("Coolidge", True),
        ("Hoover", False),
    ]
    assert sum(map(sum, record["confusion"]["counts"])) == 8
    assert all(m["known"] == m["candidates"]["Coolidge"] for m in record["markers"])
    assert 0 < len(record["markers"]) <= 40


def test_each_file_gets_the_line_that_it_gets_alone(posnoise):
    status, out, _ = posnoise(
        "verify", "--questioned", "several", *CANDIDATES, "--each", "--report", "r.xlsx"
    )
    lines = list(map(json.loads, out.splitlines()))
    assert (status, [Path(line.pop("file")).name for line in lines]) == (
        0,
        ["a.txt", "b.txt", "c.txt"],
    )
    assert lines[1] == json.loads(
        posnoise("verify", "--questioned", "several/b.txt", *CANDIDATES, "--json")[1]
    )
    assert lines[2]["reason"].startswith("Too little questioned text")
    book = openpyxl.load_workbook("r.xlsx")
    assert book["Questioned texts"].max_row == 4
    assert book["Distances"].max_row == book["Distances"].max_column - 1 == 11


def test_each_also_works_against_known_texts(posnoise):
    out = posnoise("verify", "--questioned", "several", "--known", "case/known*", "--each")[1]
    assert [json.loads(line)["reason"] is None for line in out.splitlines()] == [True, True, False]


@pytest.mark.parametrize("method", ["delta", "coav"])
def test_a_published_method_ranks_without_reference_texts(posnoise, method):
    options = "--method", method, "--json", "--report", "r.xlsx"
    first, second = json.loads(posnoise(*DISPUTED, *CANDIDATES, *options)[1])["candidates"]
    assert (first["name"], first["log10_lr"]) == ("Coolidge", None)
    assert first["score"] > second["score"]
    assert any(
        str(row[2]).startswith("In order: Coolidge")
        for row in openpyxl.load_workbook("r.xlsx")["Analyses"].values
    )
