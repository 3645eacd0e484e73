"""Copies, prompts, rivals, and a class's file from term to term."""

import json
import zipfile
from pathlib import Path

import pytest

from posnoise_core.analysis.screen import scoring
from posnoise_core.corpora.examples import excerpt
from tests import classes
from tests.classes import PROMPT, write

TEXTS = dict(list(classes.texts().items())[:8])
# Wilson stands in for a mill that writes for students.
MILL = [excerpt(f"{year}-Wilson-1", 800).text for year in range(1913, 1921)]


@pytest.fixture
def screen(posnoise):
    def run(new, *options, folder="new"):
        write(Path(folder), {f"{name}.txt": text for name, text in new.items()})
        status, out, error = posnoise("screen", "--new", folder, *options, "--json")
        assert status == 0, error
        return {row["student"]: row for row in json.loads(out)}

    write(
        Path("old"), {f"{name}/{at}.txt": own[at] for name, own in TEXTS.items() for at in (1, 2)}
    )
    return run


def honest():
    return {name: own[0] for name, own in TEXTS.items()}


def flagged(rows):
    return sorted(name for name, row in rows.items() if row["flagged"])


def test_a_large_class_is_compared_in_sections_and_copies_are_sought_in_all(screen, monkeypatch):
    sizes, score_class = [], scoring.score_class
    monkeypatch.setattr(scoring, "SECTION_STUDENTS", 5)
    monkeypatch.setattr(
        scoring, "score_class", lambda own, *rest: sizes.append(len(own)) or score_class(own, *rest)
    )
    rows = screen(honest() | dict.fromkeys(["Adams", "Cleveland"], MILL[0]), "--earlier=old")
    assert sizes == [4, 4]
    assert all(row["score"] is not None for row in rows.values())
    assert rows["Adams"]["shares_with"] == ["Cleveland"]


def test_one_essay_that_many_hand_in_is_shared_and_no_prompt(screen, posnoise):
    copying = ["Adams", "Grant", "Monroe", "Polk"]
    new = {name: PROMPT + (MILL[0] if name in copying else text) for name, text in honest().items()}
    rows = screen(new, "--earlier=old")
    assert sorted(name for name, row in rows.items() if row["shares_with"]) == copying
    assert rows["Grant"]["shares_with"] == ["Adams", "Monroe", "Polk"]
    assert not any(row["reason"] for row in rows.values())
    first_line = posnoise("screen", "--new=new", "--earlier=old")[1].splitlines()[0]
    assert first_line.startswith("4 students' work is mostly one text: Adams; Grant; Monroe; Polk.")


def test_a_prompt_that_is_given_is_never_a_shared_text(screen):
    Path("prompt.txt").write_text(MILL[0])
    new = {name: f"{MILL[0]}\n\n{text[:2000]}" for name, text in list(honest().items())[:3]}
    assert screen(new, "--earlier=old")["Madison"]["shares_with"] == ["Jefferson", "Washington"]
    assert screen(new, "--earlier=old", "--prompt=prompt.txt")["Madison"]["shares_with"] == []


def test_those_who_fit_a_rival_are_flagged_with_its_name(screen, refused):
    write(Path("The mill"), {f"{at}.txt": text for at, text in enumerate(MILL[:2] + MILL[5:])})
    new = honest() | {"Adams": MILL[2], "Polk": MILL[3], "Monroe": MILL[4]}
    rows = screen(new, "--earlier=old", "--rival", "The mill")
    fitting = {
        name: row["flagged"] for name, row in rows.items() if row["fits_better"] == "The mill"
    }
    assert fitting == {"Adams": True, "Polk": True, "Monroe": True}
    Path("few.txt").write_text("Too few words.")
    assert "Add more samples" in refused("screen", "--new=new", "--earlier=old", "--rival=few.txt")


def test_a_flagged_essay_stays_out_of_the_baseline_until_it_is_confirmed(screen, posnoise):
    def book(*options):
        entries = json.loads(posnoise("screen", "--class=7b.posnoise", *options, "--json")[1])
        return {(e["student"], e["assignment"]): e for e in entries}

    first = honest() | {"Adams": MILL[1]}
    assert "Adams" in flagged(
        rows := screen(first, "--earlier=old", "--class=7b.posnoise", folder="spring")
    )
    assert screen(first, "--class=7b.posnoise", folder="spring")["Adams"]["score"] == pytest.approx(
        rows["Adams"]["score"]
    )
    assert [book()[name, "spring"]["is_baseline"] for name in ("Adams", "Madison")] == [False, True]

    years = {"Madison": 1811, "Grant": 1870, "Polk": 1845, "Monroe": 1820}
    second = {name: excerpt(f"{year}-{name}-1", 800).text for name, year in years.items()}
    second["Adams"] = MILL[2]
    again = screen(second, "--class=7b.posnoise", "--earlier=spring", folder="autumn")
    without = screen(second, "--class=7b.posnoise", folder="autumn")
    assert again["Adams"]["score"] == pytest.approx(without["Adams"]["score"])
    Path("d.csv").write_text(
        "Student;Assignment;Decision;Note\nadams;spring;Own;He showed drafts.\n"
    )
    assert book("--decisions=d.csv")["Adams", "spring"]["note"] == "He showed drafts."
    trusting = screen(second, "--class=7b.posnoise", folder="autumn")
    assert trusting["Adams"]["score"] > again["Adams"]["score"] + 0.5

    assert {student for student, _ in book("--delete-student=Adams")} == TEXTS.keys() - {"Adams"}
    with zipfile.ZipFile("7b.posnoise") as file:
        parts = [
            zipfile.ZipFile(file.open(name)) for name in file.namelist() if name.endswith(".zip")
        ]
        held = file.read("screen.json") + b"".join(p.read(n) for p in parts for n in p.namelist())
    assert b"Madison.txt" in held
    assert [
        mark
        for mark in (b"Adams/", b"Adams.txt", b'"Adams"', b"drafts.", MILL[1][:80].encode())
        if mark in held
    ] == []


def test_an_earlier_text_that_does_not_fit_is_named(screen):
    years = {"Madison": 1810, "Grant": 1869, "Polk": 1845, "Cleveland": 1885, "Monroe": 1817}
    more = {f"{n}/more.txt": excerpt(f"{year}-{n}-1", 800).text for n, year in years.items()}
    write(Path("old"), more | {"Madison/bought.txt": excerpt("1984-Reagan-1", 800).text})
    named = [
        w
        for row in screen(honest(), "--earlier=old").values()
        for w in row["warnings"]
        if "not fit" in w
    ]
    assert named == [
        "old/Madison/bought.txt does not fit this student's other earlier work. Check whose it is."
    ]
