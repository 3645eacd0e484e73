"""The answer key and the guides say what the pages show."""

import io
import json
import re
from pathlib import Path

import docx
import pytest
from streamlit.testing.v1 import AppTest

from posnoise_core.cli.main import main
from posnoise_core.paths import APP_FOLDER
from posnoise_core.reporting import word
from posnoise_core.teaching import lessons, manual, practice, seminar

KEY = [" ".join(text.split()) for text in manual.sections("seminar/answers").values()]


@pytest.fixture
def exercise(tagger):
    def opened(number):
        app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120).run()
        app.switch_page("pages/seminar.py").run()
        next(b for b in app.button if b.label == f"Open exercise {number}").click().run()
        assert not app.exception
        return app, KEY[number - 1]

    return opened


def verdict_of(app):
    return (
        f"{app.metric[0].value}: {re.search(r'[A-Z][a-z ]+', app.subheader[0].value)[0].lower()}."
    )


def test_what_masking_hides(exercise):
    app, key = exercise(1)
    assert f"keeps {app.metric[1].value}, and TextDistortion {app.metric[2].value}." in key
    house = app.switch_page("pages/residual_topics.py").run().dataframe[0].value.set_index("Word")
    assert house.loc["House", "POSNoise"] == "masks it"
    assert int(house.loc["House", "TextDistortion"].split()[-1]) <= 170


def test_what_still_leaks(exercise):
    app, key = exercise(2)
    shares = [c.value.split()[0] for c in app.caption if "of all words;" in c.value]
    assert f"{shares[2]} at k = 170, and {shares[5]} at k = 1,000" in key
    words = app.dataframe[0].value.set_index("Word")
    assert f'"tax", which occurs {words.loc["tax", "Count"]} times' in key
    assert f'"{words[words.POSNoise == "keeps it"].Count.idxmax()}": numbers' in key


@pytest.mark.parametrize("number", [3, 4, 5, 6])
def test_the_verdicts(exercise, number):
    app, key = exercise(number)
    assert f"** {verdict_of(app)}" in key
    if number == 3:
        shown = " ".join(text.value for text in app.text)
        assert f"In {re.search(r'like this one, ([0-9.%]+)', shown)[1]} of them" in key
    if number == 4:
        cells = (
            re.search(r"\w+ \(.+\)", cell)[0].lower() for cell in app.table[0].value.loc["COAV"]
        )
        assert "Unmasked: {}. Under POSNoise: {}.".format(*cells) in key


def test_flags_in_a_class(exercise):
    app, key = exercise(7)
    assert f"{app.metric[0].value} are flagged, and {app.metric[1].value} of them" in key
    app.switch_page("pages/learn.py").run().slider[2].set_value(12).run()
    assert f"** {app.metric[2].value}." in key


def test_a_flattering_benchmark(exercise):
    app, key = exercise(8)
    clean = app.metric[0].value
    app.switch_page("pages/learn.py").run().slider[0].set_value(100).run()
    assert f"{clean} at 0, and {app.metric[0].value} at 100" in key


def test_the_plan_fills_its_time_and_each_question_has_an_answer():
    assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", manual.page("seminar/plan")))) == 90
    asked, answered = (
        {
            heading: re.findall(r"\*\*([a-z])\.", text)
            for heading, text in manual.sections(name).items()
        }
        for name in ("seminar/worksheet", "seminar/answers")
    )
    assert asked == answered


@pytest.mark.parametrize("name", seminar.HANDOUTS)
def test_a_handout_has_every_word_and_no_markup(name):
    handout = docx.Document(io.BytesIO(word.to_bytes(manual.as_handout(f"seminar/{name}"))))
    text = " ".join(handout.element.body.xpath(".//w:t/text()"))
    assert re.findall(r"\w+", text) == re.findall(r"\w+", manual.page(f"seminar/{name}"))
    assert not re.search(r"\*\*|\]\(|\|", text)


def test_every_term_on_a_page_is_in_the_glossary():
    headers = (path.read_text("utf-8") for path in (APP_FOLDER / "pages").glob("*.py"))
    lists = re.findall(r'(?s)page_header\([^[]*?",\s*(\[.*?\])', "".join(headers))
    terms = {term for listed in lists for term in re.findall(r'"(.+?)"', listed)}
    assert len(terms) > 15
    assert set(map(manual.anchor, terms)) <= set(map(manual.anchor, manual.sections("glossary")))


def test_the_guides_figures_are_what_the_practice_files_give(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    for name, data in practice.practice_files().items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(data)
    case = "verify", "--questioned", "case/questioned.docx", "--known", "case/known*"
    printed = run(*case) + run(*case, "--reference", "case/other writers.zip")
    guide = manual.page("guides/worked-case")
    assert re.findall(r"ratio ([\d.]+)\)", printed) == re.findall(r"\*\*([\d.]+)\*\*", guide)
    sides = "--new", "class/new submissions.zip", "--earlier", "class/earlier work.zip"
    students = json.loads(run("screen", *sides, "--json"))
    assert ([s["student"] for s in students if s["flagged"]], len(students)) == (["Coolidge"], 14)
    assert lessons.expected_flags(200, 4, 0.05) == (3, 10, 1, 186)
