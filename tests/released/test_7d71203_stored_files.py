"""What release 7d71203 stored still opens with its results, and its model gives its ratio."""

from pathlib import Path

import pypdf
import pytest

FILES = Path(__file__).with_name("7d71203")
KNOWN = "The author of the known texts"


def ratios(record):
    return {candidate["name"]: candidate["log10_lr"] for candidate in record["candidates"]}


def test_a_case_with_every_field_opens_whole(command, tmp_path):
    record = command("verify", "--case", FILES / "every-field.posnoise", "--json", "--report=r.pdf")
    assert record["stored_result"]["log10_lr"] == pytest.approx(-0.0587, abs=0.002)
    assert ratios(record) == pytest.approx(
        {KNOWN: 0.001, "Warren G. Harding": -0.46, "Ronald Reagan": -0.46}, abs=0.002
    )
    pages = pypdf.PdfReader(tmp_path / "r.pdf").pages
    report = " ".join(" ".join(page.extract_text() for page in pages).split())
    for part in (
        "Case 1914/3",
        "Received on paper. Typed up twice.",
        "Other presidents",
        "42218584ffacc4e707e2e0e7d8b8324965a7c865b023ddb2211c1f161dbf381f",
        "left out by the analyst: quoted reply (1, with 8 words)",
        "edited by the analyst, from 443 to 440 words",
        "pooled from 1915-2.txt",
    ):
        assert part in report


def test_a_case_is_judged_on_its_texts_as_they_were_reviewed(command):
    """The analyst left a heading and two reference lists in."""
    record = command("verify", "--case", FILES / "built-in.posnoise", "--json")
    assert ratios(record).keys() == {KNOWN, "Warren G. Harding", "Ronald Reagan"}
    assert ratios(record)[KNOWN] == record["log10_lr"] > ratios(record)["Ronald Reagan"]
    assert record["left_out"] == {}
    assert record["stored_result"]["log10_lr"] == pytest.approx(0.7494, abs=0.002)
    if record["log10_lr"] != pytest.approx(0.7494, abs=0.01):
        assert any("0.75" in warning for warning in record["warnings"])


def test_a_population_model_gives_its_ratio(command, speeches):
    known = (f"cases/EN001/known0{number}.txt" for number in (1, 2))
    record = command(
        *("verify", "--questioned", "cases/EN001/unknown.txt", "--known", *known),
        *("--model", FILES / "population.npz", "--json"),
    )
    assert record["log10_lr"] == pytest.approx(-0.3691, abs=0.002)
