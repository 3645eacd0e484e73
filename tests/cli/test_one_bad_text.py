"""An unexpected error in one text is reported for that text, and the others go on."""

import json
from pathlib import Path

import pytest

from posnoise_core.analysis import preparation
from posnoise_core.corpora import examples
from posnoise_core.masking.tagging.tagger import Tagger
from tests.classes import write

POISON, FAULT = "Zzyzx", "could not be analysed, because of a fault in this program"
WRITERS = {"Wilson": 1913, "Reagan": 1984, "Truman": 1950}


def address(name, later=0, *, is_bad=False):
    text = examples.excerpt(f"{WRITERS[name] + later}-{name}-1", 900).text
    return text.replace(" the ", f" the {POISON} ", 1) if is_bad else text


def break_tagging(monkeypatch):
    tag = Tagger.__call__
    monkeypatch.setattr(Tagger, "__call__", lambda s, t: {}[t] if POISON in t else tag(s, t))


def break_the_search(monkeypatch):
    search = preparation.searched
    monkeypatch.setattr(
        preparation, "searched", lambda d, *a: {}[0] if POISON in d.text else search(d, *a)
    )


@pytest.fixture
def texts(tmp_path):
    write(tmp_path / "new", {f"{n}.txt": address(n, is_bad=n == "Reagan") for n in WRITERS})
    write(tmp_path / "old", {f"{n}.txt": address(n, 1) for n in WRITERS})
    for at, name in enumerate([*WRITERS, "Truman"]):
        known = address(name if at < 3 else "Wilson", 1)
        write(
            tmp_path / f"cases/{at}",
            {"unknown.txt": address(name, is_bad=at == 1), "known01.txt": known},
        )
    write(tmp_path / "cases", {"truth.txt": "0 Y\n1 Y\n2 Y\n3 N"})


@pytest.mark.usefixtures("texts")
@pytest.mark.parametrize("breaking", [break_tagging, break_the_search])
@pytest.mark.parametrize(
    "command",
    [
        "screen --new new --earlier old",
        "group new",
        "scan new",
        "verify --cases cases",
        "verify --cases cases --method coav",
        "verify --questioned old/Wilson.txt --candidates new",
    ],
)
def test_the_others_get_their_results(posnoise, monkeypatch, breaking, command):
    breaking(monkeypatch)
    rows = list(map(json.loads, posnoise(*command.split(), "--json")[1].splitlines()))
    if len(rows) == 1:
        rows = rows[0] if isinstance(rows[0], list) else rows[0]["candidates"]
    (failed,) = (row for row in rows if row["reason"])
    assert f"{FAULT} (KeyError)" in failed["reason"]
    assert "Reagan" in failed["reason"] or failed["case"] == "1"
    assert len(rows) >= 3


@pytest.mark.usefixtures("texts")
def test_so_does_masking_and_an_experiment(posnoise, monkeypatch):
    break_tagging(monkeypatch)
    Path("new/table.csv").write_text(f"text\nA dog.\nA {POISON}.")
    status, _, error = posnoise("mask", "new", "--out", "masked")
    assert (status, error.count(FAULT)) == (2, 2)
    assert sorted(path.name for path in Path("masked").iterdir()) == ["Truman.txt", "Wilson.txt"]
    status, out, error = posnoise("mask", "new/Reagan.txt", "new/Wilson.txt")
    assert (status, f"Reagan.txt: {FAULT}" in error, " Ø " in out) == (2, True, True)
    _, out, error = posnoise("evaluate", "cases", "--method=coav", "--masking=posnoise", "--json")
    assert (json.loads(out)[0]["not_assessed"], FAULT in error) == (1, True)
