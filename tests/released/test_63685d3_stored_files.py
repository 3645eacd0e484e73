"""The cases of release 63685d3 open whole, and its model gives its ratio."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.released.reading import words

FILES = Path(__file__).with_name("63685d3")
KNOWN = "The author of the known texts"
# The analyst left the quotation out, kept a reference list, and used one text as it is.
LEFT_OUT = {
    "title page": {"passages": 1, "words": 13},
    "heading": {"passages": 1, "words": 1},
    "citation": {"passages": 1, "words": 4},
    "long quotation": {"passages": 1, "words": 82},
    "signature": {"passages": 1, "words": 3},
    "quoted reply": {"passages": 1, "words": 14},
}


def ratios(record):
    return {candidate["name"]: candidate["log10_lr"] for candidate in record["candidates"]}


@pytest.fixture
def repeat(command, tmp_path):
    """Repeat a case, and look for what its file holds in the record and the report."""

    def run(name):
        record = command("verify", "--case", FILES / name, "--json", "--report", "report.xlsx")
        report = words(tmp_path / "report.xlsx")
        with zipfile.ZipFile(FILES / name) as file:
            saved = json.loads(file.read("case.json"))
        assert record["stored_result"].items() >= saved["result"].items()
        parts = [saved["name"], saved["examiner"], saved["notes"]]
        parts += [part for _, *analysis in saved["history"] for part in analysis]
        candidates = [text for author in saved["candidates"] for text in author["texts"]]
        for text in (saved["questioned"], *saved["known"], *candidates):
            sha256 = text["original"].removeprefix("originals/")
            parts += [text["name"], sha256, *text["changes"], *text["unread"]]
        assert [part for part in parts if part not in report] == []
        return record, report

    return run


def test_a_case_with_every_field_opens_whole(repeat):
    record, report = repeat("every-field.posnoise")
    assert record["log10_lr"] == pytest.approx(record["stored_result"]["log10_lr"], abs=1e-4)
    assert ratios(record) == pytest.approx(
        {KNOWN: 0.76449, "Harding.txt": 0.09901, "Reagan.txt": -0.49746}, abs=1e-4
    )
    assert record["left_out"] == LEFT_OUT
    assert record["candidates"][0]["senders"] == ["Office <o@example.org>"]
    assert record["stored_result"]["sha256"]["model"] in report
    assert "Other presidents" in report


def test_a_case_without_a_model_is_judged_anew_beside_its_stored_result(repeat):
    record, _ = repeat("built-in.posnoise")
    assert record["left_out"] == LEFT_OUT
    assert ratios(record).keys() == {KNOWN, "Harding.txt", "Reagan.txt"}
    assert ratios(record)[KNOWN] == record["log10_lr"] > ratios(record)["Reagan.txt"]
    if record["log10_lr"] != pytest.approx(0.8181, abs=0.01):
        assert any("0.82" in warning for warning in record["warnings"])


def test_a_german_case_opens_whole(repeat):
    record, _ = repeat("german.posnoise")
    assert (record["language"], record["reason"]) == ("de", None)
    assert record["left_out"] == {"reference list": {"passages": 1, "words": 9}}


def test_a_population_model_gives_its_ratio(command, speeches):
    known = (f"cases/EN001/known0{number}.txt" for number in (1, 2))
    record = command(
        *("verify", "--questioned", "cases/EN001/unknown.txt", "--known", *known),
        *("--model", FILES / "population.npz", "--json"),
    )
    assert record["log10_lr"] == pytest.approx(0.23158, abs=1e-4)
    assert record["interval"] == pytest.approx([0.13321, 0.32344], abs=1e-4)
    assert record["bounds"] == pytest.approx([-1.27, 1.21])
