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


def test_a_scan_follows_the_candidates_along_a_document(posnoise, tmp_path):
    known = {
        "Wilson": ("1913-Wilson-1", "1914-Wilson-1"),
        "Reagan": ("1982-Reagan-1", "1983-Reagan-1"),
    }
    write(tmp_path, {f"c/{n}/{a}.txt": excerpt(a, 1200).text for n in known for a in known[n]})
    halves = [excerpt(address, 1200).text for address in ("1915-Wilson-1", "1984-Reagan-1")]
    write(tmp_path, {"book.txt": "\n\n".join(halves)})
    command = "scan", "book.txt", "--candidates", "c", "--stretch", "600"
    stretches = json.loads(posnoise(*command, "--json")[1])["attributed"]
    assert [one["favourite"] for one in stretches] == ["Wilson", "Wilson", "Reagan", "Reagan"]
    assert [one["log10_lr_rivals"] > 0 for one in stretches[0]["candidates"]] == [False, True]
    printed = posnoise(*command, "--report", "r.xlsx", "--report", "r.pdf")[1]
    assert "points to Wilson in 2, to Reagan in 2 of 4" in printed.splitlines()[0]
    assert openpyxl.load_workbook("r.xlsx")["Among the candidates 1"].max_row == 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [((*CANDIDATES, "--stretch", "50"), "200 to 5,000"), (("--stretch", "500"), "needs known")],
)
def test_a_stretch_length_that_cannot_be_used_is_refused(posnoise, options, cause):
    status, _, error = posnoise("scan", "several/a.txt", *options)
    assert status == 2
    assert cause in error
